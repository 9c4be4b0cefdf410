#include "cli/setup.h"

#include <fmt/core.h>
#include <sys/random.h>

#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/places.h"
#include "base/text.h"
#include "problem/formats/load.h"
#include "runner/linux/process_executor.h"

namespace gauntlet {
namespace {

LaunchMode parse_launch(const std::string& typed) {
    using enum LaunchMode;
    for (const LaunchMode mode : {automatic, plain, fork, snapshot}) {
        if (typed == name_of(mode)) return mode;
    }
    throw UserError(fmt::format("'{}' is not one of auto, plain, fork and snapshot", typed));
}

}  // namespace

std::optional<std::uint64_t> count_from(const Arguments& arguments, const std::string& option,
                                        std::uint64_t most) {
    return arguments.parsed(option, [&](const std::string& typed) {
        const std::int64_t count = parse_integer(typed);
        if (count < 1 || static_cast<std::uint64_t>(count) > most)
            throw UserError(fmt::format("'{}' is outside 1..{}", typed, most));
        return static_cast<std::uint64_t>(count);
    });
}

Languages languages_from(const Arguments& arguments) {
    Languages languages;
    if (is_file(user_config_file())) languages.read_config(user_config_file());
    arguments.each("config", [&](const std::string& typed) { languages.read_config(typed); });
    arguments.each("lang", [&](const std::string& typed) { languages.prefer(typed); });
    arguments.each("std", [&](const std::string& typed) { languages.set_standard(typed); });
    arguments.each("flags", [&](const std::string& typed) { languages.add_flags(typed); });
    if (is_folder(user_headers_folder()))
        languages.add_flags("-idirafter " + shell_quoted(user_headers_folder().string()));
    return languages;
}

std::size_t jobs_from(const Arguments& arguments) {
    constexpr std::uint64_t most_jobs = 1024;
    return count_from(arguments, "jobs", most_jobs).value_or(available_cores());
}

std::uint64_t seed_from(const Arguments& arguments) {
    // Short enough to retype, and exact as a JSON number.
    constexpr std::uint64_t fresh_seeds = 1'000'000'000'000;
    std::uint64_t fresh = 0;
    if (getrandom(&fresh, sizeof fresh, 0) != sizeof fresh) throw_errno("draw a seed");
    return arguments.parsed("seed", parse_unsigned).value_or(fresh % fresh_seeds);
}

fs::path out_folder_from(const Arguments& arguments) {
    // A package is never written into.
    if (!arguments.has("out") && is_package(fs::current_path()))
        return cache_folder() / "out" / hash_hex({fs::current_path().native()}).substr(0, 16);
    const fs::path folder = arguments.value("out").value_or(".gauntlet");
    if (is_file(folder)) throw UserError(fmt::format("--out: {} is a file, not a folder", folder.string()));
    return absolute_path(folder);
}

fs::path copies_folder_from(const Arguments& arguments) {
    return out_folder_from(arguments) / "copies";
}

fs::path problem_folder_from(const Arguments& arguments) {
    return absolute_path(arguments.value("problem").value_or("."));
}

std::unique_ptr<Executor> executor_from(const Arguments& arguments, const Problem& problem) {
    std::set<fs::path> hidden = {problem.folder, problems_folder(), out_folder_from(arguments)};
    for (const Solver& solver : problem.solvers) {
        // A solver such as /bin/cat is a tool that other programs may use too.
        const std::optional<fs::path> tool = find_on_path(solver.source.path.filename());
        std::error_code ignored;
        if (!is_within(solver.source.path, cache_folder()) &&
            !(tool && fs::equivalent(*tool, solver.source.path, ignored)))
            hidden.insert(solver.source.path);
    }
    for (const Test& test : problem.tests) {
        if (test.answer.empty()) continue;
        hidden.insert(fs::weakly_canonical(test.answer).parent_path());
        // The cache gains files while compilers run, and a folder with a hidden file in it is fixed as it
        // was.
        if (!is_within(test.answer, cache_folder())) hidden.insert(test.answer);
    }
    return make_process_executor(languages_from(arguments), jobs_from(arguments),
                                 arguments.parsed("launch", parse_launch).value_or(LaunchMode::automatic),
                                 {hidden.begin(), hidden.end()});
}

BuildOptions build_options_from(const Arguments& arguments) {
    if (arguments.has("sanitize") && arguments.has("no-checked-builds"))
        throw UserError("--sanitize cannot be used together with --no-checked-builds");
    return {arguments.has("sanitize"), !arguments.has("no-checked-builds")};
}

StressOptions stress_options_from(const Arguments& arguments) {
    constexpr std::uint64_t most_cases = 1'000'000'000'000'000;
    StressOptions options{
        {count_from(arguments, "cases", most_cases), arguments.parsed("for", parse_duration)},
        seed_from(arguments)};
    options.shrink_budget = arguments.parsed("shrink-for", parse_duration).value_or(options.shrink_budget);
    return options;
}

}  // namespace gauntlet
