// Runs solvers on a text, inside a test.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <memory>
#include <sstream>
#include <vector>

#include "../common/fast_main.h"
#include "../common/stream_main.h"
#include "memory_file.h"

namespace contest {

inline std::vector<Isa> available_isas() {
    if (best_isa() == Isa::portable) return {Isa::portable};
    return {Isa::portable, best_isa()};
}

struct Run {
    int status;
    std::string output;
    std::string errors;

    bool operator==(const Run&) const = default;
};

inline Run run_with(Isa isa, FastSolver solve, std::string_view input) {
    const MemoryFile in(input);
    const MemoryFile out;
    const MemoryFile errors;
    Reader reader(in.rewound(), isa);
    Writer writer(out.rewound());
    std::FILE* const error_stream = fdopen(dup(errors.rewound()), "w");
    const int status = run_fast(solve, reader, writer, error_stream);
    std::fclose(error_stream);
    return {status, out.text(), errors.text()};
}

// Runs on every instruction set that this machine has, and expects the same of each.
inline Run run(FastSolver solve, std::string_view input) {
    Run portable = run_with(Isa::portable, solve, input);
    if (best_isa() != Isa::portable) {
        EXPECT_TRUE(run_with(best_isa(), solve, input) == portable)
            << "the paths differ on " << input.substr(0, 200);
    }
    return portable;
}

inline std::string answer(FastSolver solve, std::string_view input) {
    const Run result = run(solve, input);
    EXPECT_EQ(result.status, 0) << result.errors;
    return result.output;
}

inline std::string answer(StreamSolver solve, const std::string& input) {
    std::istringstream in(input);
    std::ostringstream out;
    solve(in, out);
    return out.str();
}

// What a solver says about an input that it must refuse.
inline std::string complaint(FastSolver solve, std::string_view input) {
    const Run result = run(solve, input);
    EXPECT_EQ(result.status, 1) << "on " << input.substr(0, 200);
    return result.errors;
}

inline std::string source_file(const std::string& path) {
    std::ifstream file(GAUNTLET_SOURCE_DIR "/" + path);
    EXPECT_TRUE(file.is_open()) << path;
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

// Each solver must print solvers/SAMPLE.out, byte for byte, for solvers/SAMPLE.in.
template <class... Solvers>
void expect_sample(const std::string& sample, Solvers... solvers) {
    const std::string input = source_file("solvers/" + sample + ".in");
    const std::vector<std::string> answers{answer(solvers, input)...};
    EXPECT_THAT(answers, testing::Each(source_file("solvers/" + sample + ".out"))) << sample;
}

// 64-bit FNV-1a, to hold an output to a published table that is not kept here.
inline std::uint64_t fingerprint(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
    return hash;
}

}  // namespace contest
