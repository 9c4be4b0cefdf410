// Registers a solver with Google Benchmark. It is timed from its input file to its output file.
#pragma once

#include <benchmark/benchmark.h>
#include <ext/stdio_filebuf.h>

#include "../common/fast_main.h"
#include "../common/stream_main.h"
#include "memory_file.h"

namespace contest {

using InputOfSize = std::string (*)(int size);

// From `smallest` to `largest`, growing by `factor`. Google Benchmark has no curve for exponential growth.
struct Sizes {
    int smallest;
    int largest;
    int factor = 10;
    bool exponential = false;
};

template <class Solve>
auto* register_solver(const std::string& name, InputOfSize make_input, Sizes sizes, Solve solve) {
    auto* const registered = benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        const MemoryFile input(make_input(static_cast<int>(state.range(0))));
        const MemoryFile output;
        while (state.KeepRunning()) {
            if (!solve(input.rewound(), output.rewound())) state.SkipWithError("the solver failed");
        }
        state.SetComplexityN(state.range(0));
    });
    for (int size = sizes.smallest; size < sizes.largest; size *= sizes.factor) registered->Arg(size);
    if (!sizes.exponential) registered->Complexity();
    return registered->Arg(sizes.largest)->Unit(benchmark::kMicrosecond);
}

// The buffers are of the kind that unsynced cin and cout have.
inline bool add_benchmark(const std::string& name, StreamSolver solve, InputOfSize make_input, Sizes sizes) {
    return register_solver(name, make_input, sizes, [=](int input, int output) {
        __gnu_cxx::stdio_filebuf<char> from(dup(input), std::ios::in);
        __gnu_cxx::stdio_filebuf<char> to(dup(output), std::ios::out);
        std::istream in(&from);
        std::ostream out(&to);
        solve(in, out);
        return out.flush().good();
    });
}

// Adds NAME, as it runs on this machine, and NAME-portable.
inline bool add_benchmark(const std::string& name, FastSolver solve, InputOfSize make_input, Sizes sizes) {
    const auto on = [solve](Isa isa) {
        return [=](int input, int output) {
            Reader in(input, isa);
            Writer out(output);
            return run_fast(solve, in, out, stderr) == 0;
        };
    };
    return register_solver(name + "-portable", make_input, sizes, on(Isa::portable)) &&
           register_solver(name, make_input, sizes, on(best_isa()));
}

}  // namespace contest
