// Holding a package's tests to its validators and hashes, and its validators and checker to their own tests.
#pragma once

#include <string>
#include <string_view>

#include "judge/worker.h"
#include "problem/formats/package.h"

namespace gauntlet {

// Counts into `report`. A UserError lists all that is wrong.
void validate_package(Workers& workers, PackageReport& report);

std::string sha256_hex(std::string_view bytes);

}  // namespace gauntlet
