// The bounds that code.ld sets.
#pragma once

namespace gauntlet::hardening {

[[gnu::visibility("hidden")]] extern const char code_begin[] asm("gauntlet_code_begin");
[[gnu::visibility("hidden")]] extern const char own_code_begin[] asm("gauntlet_own_code_begin");
[[gnu::visibility("hidden")]] extern const char code_end[] asm("gauntlet_code_end");

}  // namespace gauntlet::hardening
