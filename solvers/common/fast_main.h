// The main function of a solver that uses the fast reader and writer.
#pragma once

#include <cstdio>

#include "reader.h"
#include "writer.h"

namespace contest {

// Returns false only after the reader has failed.
using FastSolver = bool (*)(Reader&, Writer&);

inline int fast_main(FastSolver solve) {
    Reader in;
    Writer out;
    if (!solve(in, out) || !in.finish()) {
        std::fprintf(stderr, "error: %s\n", in.error());
        return 1;
    }
    if (!out.flush()) {
        std::fprintf(stderr, "error: cannot write the output: %s\n", out.error());
        return 1;
    }
    return 0;
}

}  // namespace contest
