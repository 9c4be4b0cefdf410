// Filling what a program allocates with a pattern. The linker sends its calls through here (--wrap).
#pragma once

#include <cstddef>

namespace gauntlet::hardening {

// Returns `block`. What the libraries allocate for themselves is left alone.
void* with_pattern(const void* caller, void* block, std::size_t size, std::size_t kept = 0);

}  // namespace gauntlet::hardening
