// Holding a package's tests to its validators and hashes, and its validators and checker to their own tests.
#pragma once

#include "judge/jury.h"
#include "judge/packages/package.h"

namespace gauntlet {

// Counts into `report`. A UserError lists all that is wrong.
void audit_tests(Jury& jury, PackageReport& report);

std::string sha256_hex(std::string_view bytes);

}  // namespace gauntlet
