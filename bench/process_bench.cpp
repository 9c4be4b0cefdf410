// Whole processes side by side, from start to exit, on the largest inputs. Prints a Markdown table.
//
// The two runs of a comparison take turns on one core, so that a noisy machine slows both alike.
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cstdio>
#include <functional>

#include "solvers/coin-game/inputs.h"
#include "solvers/duel/inputs.h"
#include "solvers/testing/memory_file.h"
#include "solvers/wythoff-winner/inputs.h"

namespace {

using contest::checked;
using contest::MemoryFile;

rusage wait_for(pid_t child, const std::string& name) {
    int status = 0;
    rusage usage{};
    checked(wait4(child, &status, 0, &usage), "wait4");
    if (status != 0) throw std::runtime_error(name + " failed");
    return usage;
}

// A child inherits our peak memory as its own, so all that needs much of it is done in another child.
void in_a_child(const std::string& name, const std::function<bool()>& work) {
    const pid_t child = checked(fork(), "fork");
    if (child == 0) _exit(work() ? 0 : 1);
    wait_for(child, name);
}

struct Input : MemoryFile {
    explicit Input(const std::function<std::string()>& make) {
        in_a_child("making an input", [&] {
            append(make());
            return true;
        });
    }
};

struct Contender {
    std::string program;
    const Input& input;
    MemoryFile output{};
    std::vector<double> cpu_ms{};
    long peak_kib = 0;

    void run() {
        checked(ftruncate(output.rewound(), 0), "ftruncate");
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input.rewound(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output.rewound(), STDOUT_FILENO);
        std::string path = SOLVER_PROGRAMS "/" + program;
        char* const arguments[] = {path.data(), nullptr};
        pid_t child = 0;
        const int error = posix_spawn(&child, path.c_str(), &actions, nullptr, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw std::system_error(error, std::generic_category(), path);
        const rusage usage = wait_for(child, program);
        const auto in_ms = [](timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; };
        cpu_ms.push_back(in_ms(usage.ru_utime) + in_ms(usage.ru_stime));
        peak_kib = std::max(peak_kib, usage.ru_maxrss);
    }
};

double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

void compare(const std::string& work, const char* target, int rounds, Contender first, Contender second) {
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        first.run();
        second.run();
        ratios.push_back(first.cpu_ms.back() / second.cpu_ms.back());
    }
    if (&first.input == &second.input) {
        in_a_child("comparing the outputs on " + work,
                   [&] { return first.output.text() == second.output.text(); });
    }
    std::printf("| %s | %.1f | %.1f | **%.2f** | %.2f to %.2f | %s | %.1f | %d |\n", work.c_str(),
                quantile(first.cpu_ms, 0.5), quantile(second.cpu_ms, 0.5), quantile(ratios, 0.5),
                quantile(ratios, 0.25), quantile(ratios, 0.75), target,
                static_cast<double>(second.peak_kib) / 1024, rounds);
}

void stay_on_this_core() {
    cpu_set_t cores{};
    CPU_SET(checked(sched_getcpu(), "sched_getcpu"), &cores);
    checked(sched_setaffinity(0, sizeof cores, &cores), "sched_setaffinity");
}

void compare_all() {
    stay_on_this_core();
    std::puts("| A against B | A, ms | B, ms | A / B | Middle half | Target | B, peak MiB | Rounds |");
    std::puts("|---|--:|--:|--:|--:|--:|--:|--:|");
    const Input coins([] { return coin_game::random_input(coin_game::max_cases * coin_game::max_coins); });
    compare("coin-game, 10^6 coins: `linear`, `simd`", "≥ 10", 41, {"coin-game/linear", coins},
            {"coin-game/simd", coins});
    const Input shuffled([] { return duel::random_input(duel::max_size); });
    compare("duel, random n = 10^6: `linear`, `simd`", "≥ 6", 41, {"duel/linear", shuffled},
            {"duel/simd", shuffled});
    const Input queries([] { return wythoff_winner::near_losing_input(wythoff_winner::max_queries); });
    compare("wythoff-winner, 10^6 queries: `closed-form`, `simd`", "≥ 5", 21,
            {"wythoff-winner/closed_form", queries}, {"wythoff-winner/simd", queries});
    const Input terms([] { return "10000\n"; });
    compare("wythoff-diagonal, 10,000 terms: `bitset`, `simd`", "≥ 4", 5, {"wythoff-diagonal/bitset", terms},
            {"wythoff-diagonal/simd", terms});
    for (const duel::Shape& shape : duel::edge_shapes) {
        const Input edge([&] { return duel::shaped_input(shape, duel::max_size); });
        compare("duel `simd`: " + std::string(shape.name) + ", random", "≤ 2", 41, {"duel/simd", edge},
                {"duel/simd", shuffled});
    }
}

}  // namespace

int main() {
    try {
        compare_all();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
