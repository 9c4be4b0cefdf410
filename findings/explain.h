// Saying why a program failed. A hint that is wrong is worse than none.
#pragma once

#include "findings/failure.h"

namespace gauntlet {

// Gives the finding its cause, or a doubt about the reference.
void explain(const Failure& failure, bool may_run_checked_build, const Worker& worker, Finding& finding);

// Whether explain() would put the reference in doubt, if it found no other cause.
bool may_blame_reference(const Failure& failure, const Programs& programs, Finding finding);

// On so few and so small values, not even 1 << n leaves an int.
bool is_small_input(std::string_view text);

}  // namespace gauntlet
