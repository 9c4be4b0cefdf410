// The fast reader beside the usual ways to read integers. Each reads the same file of 10^6 numbers into an
// array, system calls included, and what it read is checked.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <iostream>

#include "solvers/common/reader.h"
#include "solvers/testing/memory_file.h"
#include "solvers/testing/random.h"

namespace {

using Values = std::vector<std::int64_t>;
constexpr int count = 1000000;

void with_scanf(int file, Values& values) {
    std::FILE* const stream = fdopen(dup(file), "r");
    for (std::int64_t& value : values) {
        if (std::fscanf(stream, "%" SCNd64, &value) != 1) break;
    }
    std::fclose(stream);
}

void with_cin(int file, Values& values) {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    dup2(file, STDIN_FILENO);
    std::cin.clear();
    for (std::int64_t& value : values) std::cin >> value;
    std::cin >> std::ws;
}

// Through a buffer like the fast reader's, which is faster than reading the whole file first.
void with_from_chars(int file, Values& values) {
    constexpr std::ptrdiff_t longest_token = 64;
    char buffer[contest::Reader::capacity];
    const char* at = buffer;
    char* end = buffer;
    for (std::int64_t& value : values) {
        if (end - at < longest_token) {
            const std::size_t kept = end - at;
            std::memmove(buffer, at, kept);
            at = buffer;
            end = buffer + kept + contest::checked(read(file, buffer + kept, sizeof buffer - kept), "read");
        }
        while (at < end && *at <= ' ') ++at;
        at = std::from_chars(at, end, value).ptr;
    }
}

void with_fread(int file, Values& values) {
    std::FILE* const stream = fdopen(dup(file), "r");
    char buffer[contest::Reader::capacity];
    const char* at = buffer;
    const char* end = buffer;
    const auto next = [&]() -> int {
        if (at == end) {
            at = buffer;
            end = buffer + std::fread(buffer, 1, sizeof buffer, stream);
        }
        return at == end ? EOF : *at++;
    };
    for (std::int64_t& value : values) {
        int c = next();
        while (c != EOF && c < '-') c = next();
        const bool negative = c == '-';
        std::int64_t magnitude = 0;
        for (c = negative ? next() : c; c >= '0'; c = next()) magnitude = 10 * magnitude + (c - '0');
        value = negative ? -magnitude : magnitude;
    }
    std::fclose(stream);
}

template <bool Portable>
void with_reader(int file, Values& values) {
    contest::Reader in(file, Portable ? contest::Isa::portable : contest::best_isa());
    if (!in.read(values.data(), values.size())) values.clear();
}

Values uniform(std::int64_t low, std::int64_t high) {
    contest::Random random(1);
    Values values(count);
    for (std::int64_t& value : values) value = random.between(low, high);
    return values;
}

struct Workload {
    const char* name;
    Values (*make)();
    const char* separator;
};

constexpr Workload workloads[] = {
    {"permutation", [] { return contest::Random(1).permutation(count); }, " "},
    {"nine-digit", [] { return uniform(100000000, 999999999); }, " "},
    {"up-to-10^9", [] { return uniform(1, 1000000000); }, " "},
    {"signed-crlf", [] { return uniform(-1000000000, 1000000000); }, "\r\n"},
    {"eighteen-digit", [] { return uniform(100000000000000000, 999999999999999999); }, " "},
};

struct Method {
    const char* name;
    void (*read)(int file, Values& values);
};

constexpr Method methods[] = {
    {"scanf", with_scanf},
    {"cin", with_cin},
    {"fread", with_fread},
    {"from_chars", with_from_chars},
    {"reader-portable", with_reader<true>},
    {"reader", with_reader<false>},
};

double cpu_seconds(const Method& method, const contest::MemoryFile& file, Values& values) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    const double start = now();
    method.read(file.rewound(), values);
    return now() - start;
}

// A shared machine changes speed from second to second, so each run is paired with one of from_chars.
void measure(benchmark::State& state, const Workload& workload, const Method& method) {
    const Values expected = workload.make();
    std::string text;
    for (const std::int64_t value : expected) text += std::to_string(value) + workload.separator;
    const contest::MemoryFile file(text);
    Values values(count);
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        state.PauseTiming();
        // Both runs start from a cleared array, so the check below sees only what the method read.
        std::fill(values.begin(), values.end(), 0);
        const double baseline = cpu_seconds({"", with_from_chars}, file, values);
        std::fill(values.begin(), values.end(), 0);
        state.ResumeTiming();
        ratios.push_back(baseline / cpu_seconds(method, file, values));
    }
    std::sort(ratios.begin(), ratios.end());
    state.counters["speedup"] = ratios[ratios.size() / 2];
    if (values != expected) state.SkipWithError("the numbers were misread");
}

const bool added = [] {
    for (const Workload& workload : workloads) {
        for (const Method& method : methods) {
            const std::string name = std::string(workload.name) + '/' + method.name;
            benchmark::RegisterBenchmark(name.c_str(), measure, workload, method)
                ->Unit(benchmark::kMicrosecond);
        }
    }
    return true;
}();

}  // namespace
