// Unpacking a zip archive that anybody may have made.
#pragma once

#include <cstdint>

#include "base/files.h"

namespace gauntlet {

bool is_zip(const fs::path& file);

// Fills the empty `folder`. A UserError if an entry or a link leads outside it, if an entry is neither file,
// folder nor link, or if the files hold more than `most_bytes` together.
void unpack_zip(const fs::path& file, const fs::path& folder, std::uint64_t most_bytes);

}  // namespace gauntlet
