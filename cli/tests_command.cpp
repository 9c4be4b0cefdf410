#include <fmt/core.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "suite/builder/build_tests.h"

namespace gauntlet {
namespace {

SetLayout parse_layout(const std::string& typed) {
    if (typed == "plain") return SetLayout::plain;
    if (typed == "kattis") return SetLayout::kattis;
    if (typed == "polygon") return SetLayout::polygon;
    throw UserError(fmt::format("'{}' is not one of plain, kattis and polygon", typed));
}

TestsOptions tests_options_from(const Arguments& arguments) {
    constexpr std::uint64_t most_tests = 1000;
    if (arguments.value("into").value_or("").empty())
        throw UserError("name the folder for the tests: gauntlet tests --into tests");
    const StressOptions usual = stress_options_from(arguments);
    TestsOptions options{.into = *arguments.value("into"), .seed = usual.seed, .budget = usual.budget};
    options.count = count_from(arguments, "count", most_tests).value_or(options.count);
    options.layout = arguments.parsed("layout", parse_layout).value_or(options.layout);
    return options;
}

Status run_tests(const Arguments& typed) {
    const Arguments arguments = with_usual_names(typed, Finds::jury);
    const TestsOptions options = tests_options_from(arguments);
    Session session(arguments, problem_from(arguments), Needs::time_limit, Infer::if_vouched);
    session.add_programs_to_problem(arguments);
    return show(build_tests(session.problem, *session.executor, session.options, session.store, options),
                arguments);
}

}  // namespace

CommandInfo tests_command() {
    return {"tests",
            "--into DIR [PROGRAM…]",
            "write a strong test set, with answers",
            {"tests --into tests --ref model.cpp --input input.spec",
             "tests -p duel --into duel --layout kattis", "tests -p package --into package --layout kattis"},
            {{"Tests", {"into", "count", "layout"}},
             input_options(),
             answer_options(),
             {"Search", {"cases", "for", "seed", "jobs", "launch", "out"}},
             limit_options(),
             compiler_options({"no-checked-builds"})},
            run_tests};
}

}  // namespace gauntlet
