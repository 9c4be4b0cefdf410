// The main function of a solver that uses the fast reader and writer.
#pragma once

#include <cstdio>

#include "reader.h"
#include "writer.h"

namespace contest {

// Returns false only after the reader has failed.
using FastSolver = bool (*)(Reader&, Writer&);

// Returns the exit status, and explains to `errors` one that is not 0.
inline int run_fast(FastSolver solve, Reader& in, Writer& out, std::FILE* errors) {
    if (!solve(in, out) || !in.finish()) {
        std::fprintf(errors, "error: %s\n", in.error());
        return 1;
    }
    if (!out.flush()) {
        std::fprintf(errors, "error: cannot write the output: %s\n", out.error());
        return 1;
    }
    return 0;
}

inline int fast_main(FastSolver solve) {
    Reader in;
    Writer out;
    return run_fast(solve, in, out, stderr);
}

}  // namespace contest
