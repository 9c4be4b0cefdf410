// Programs of other people's packages, which may need a tool that is missing, or a build script of their own.
#pragma once

#include <optional>
#include <string>

#include "runner/build/compiler.h"

namespace gauntlet {

// Nothing if this machine can run it.
std::optional<std::string> why_not_runnable(const Source& source, const Compiler& compiler);

// Runs the `build` script of a copy of `folder`, and puts what results into the empty folder `built`.
// A JuryError if that leaves no file named `run`.
void run_build_script(const std::string& name, const fs::path& folder, const fs::path& built);

}  // namespace gauntlet
