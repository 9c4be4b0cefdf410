// The compiler's warnings that may explain a wrong answer.
#pragma once

#include "runner/build/compiler.h"

namespace gauntlet {

enum class WarningKind {
    narrowing,            // a conversion to a narrower type may change the value
    uninitialised,        // whenever the line runs
    maybe_uninitialised,  // on some path, which no input may take
};

struct CompilerWarning {
    WarningKind kind = WarningKind::narrowing;
    std::size_t line = 0;
    std::string text;  // the compiler's words

    bool operator==(const CompilerWarning&) const = default;
};

// Those in the source itself, by line. None but for C and C++. Each call compiles.
std::vector<CompilerWarning> compiler_warnings(const Compiler& compiler, const Source& source,
                                               Sandbox& sandbox);

}  // namespace gauntlet
