// The room that a run takes in its scratch folder, which is the warden's current one.
#pragma once

#include <cstdint>
#include <vector>

namespace gauntlet::warden {

// Its files, and those without a name that these processes hold open.
std::uint64_t scratch_bytes(const std::vector<int>& processes = {});

// So nearly full that a write may have failed.
bool is_disk_full();

}  // namespace gauntlet::warden
