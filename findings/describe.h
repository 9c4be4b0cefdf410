// From a failure to what the user is shown of it. Nothing is run here.
#pragma once

#include "findings/failure.h"

namespace gauntlet {

Finding describe(const Failure& failure, const Programs& programs);

Finding describe_compile_error(std::size_t program, const Programs& programs);

}  // namespace gauntlet
