// What a hardened build needs beyond its flags: the runtime in runner/linux/hardening.
#pragma once

#include <string>
#include <vector>

#include "runner/build/toolchain.h"

namespace gauntlet {

struct Hardening {
    std::vector<std::string> compile_options;
    std::vector<std::string> link_options;  // they come after program.o
    std::vector<fs::path> files;
};

// Empty where there is no runtime for this machine.
Hardening hardening_for(const Toolchain& toolchain, bool is_cpp, Sandbox& sandbox);

}  // namespace gauntlet
