#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "cli/entry.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "judge/packages/check.h"
#include "judge/packages/prepare.h"

namespace gauntlet {
namespace {

Standing run_judge(const Arguments& arguments) {
    Problem problem = problem_from(arguments);
    const bool has_other_inputs =
        std::ranges::any_of(std::array{"case", "tests", "input", "gen"},
                            [&](const char* option) { return arguments.has(option); });
    const bool is_by_package = problem.package && !has_other_inputs;
    if (is_by_package && arguments.operands().empty() && !arguments.has("ref")) {
        Workshop workshop = workshop_from(arguments, problem);
        prepare_package(problem, workshop);
        const FindingStore store(out_folder_from(arguments), problem);
        return show(check_package(problem, workshop, jury_options_from(arguments), store), arguments);
    }
    const Entry entry = entry_from(arguments, std::move(problem));
    const std::uint64_t seed = seed_from(arguments);
    std::vector<PlannedTest> tests = chosen_tests(arguments, entry.problem);
    const bool only_stored = !tests.empty();
    const FindingStore store(out_folder_from(arguments), entry.problem);
    const bool generates = !only_stored && !is_by_package && entry.problem.generates();
    if (!only_stored) {
        tests = stored_tests(entry.problem);
        std::ranges::move(saved_findings(store), std::back_inserter(tests));
    }
    if (tests.empty() && !generates)
        refuse_for_lack(entry.problem, "there are no tests; give --tests, --case, --input, --gen or -p");

    JuryOptions options = jury_options_from(arguments);
    options.generates = generates;
    Workshop workshop = workshop_from(arguments, entry.problem);
    Jury jury(entry.problem, entry.programs, workshop, options);
    if (generates) {
        std::ranges::move(small_tests(jury, seed), std::back_inserter(tests));
        std::ranges::move(full_size_tests(jury, seed), std::back_inserter(tests));
    }
    Scoreboard board = judge_all(jury, tests, store);
    if (generates) board.seed = seed;
    if (is_by_package) review_by_package(jury, board);
    return show(board, arguments);
}

}  // namespace

CommandInfo judge_command() {
    return {"judge",
            "[PROGRAM…]",
            "one verdict for each program and test: samples, saved findings, edge and largest cases",
            {"judge -p duel mine.cpp theirs.py", "judge sol.cpp --tests tests --time-limit 2s",
             "judge sol.cpp --ref brute.py --case big.in", "judge -p package.zip"},
            {input_options(),
             answer_options(),
             {"Running", {"seed", "jobs", "launch", "out"}},
             report_options(),
             limit_options(),
             build_options()},
            run_judge};
}

}  // namespace gauntlet
