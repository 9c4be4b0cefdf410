// Building C and C++: the headers that a source includes are part of its key, and <bits/stdc++.h> is
// precompiled. The object file is kept, so that the fast launchers can link it their own way.
#pragma once

#include "runner/build/recipe.h"

namespace gauntlet {

Build build_c_family(const Recipe& recipe, const BuildCache& cache, Sandbox& sandbox);

// One run of the compiler on the source, with more options.
RunResult compile_c_family(const Recipe& recipe, const std::string& output, std::vector<std::string> options,
                           const BuildCache& cache, Sandbox& sandbox);

}  // namespace gauntlet
