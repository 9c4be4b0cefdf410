#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/problem_options.h"
#include "cli/setup.h"
#include "judge/packages/prepare.h"
#include "judge/problem_folder.h"
#include "report/json.h"
#include "report/style.h"

namespace gauntlet {
namespace {

std::vector<Test> files_from(const Arguments& arguments, Problem& problem) {
    std::vector<Test> files;
    for (const std::string& typed : arguments.operands()) {
        if (is_folder(typed)) {
            std::ranges::move(tests_named(typed, problem.notes), std::back_inserter(files));
        } else {
            files.push_back({typed, typed == "-" ? "/dev/stdin" : typed});
        }
    }
    if (arguments.operands().empty()) files = problem.tests;
    if (files.empty()) throw UserError("there is no file to validate; name one, or - for standard input");
    return files;
}

Standing run_validate(const Arguments& arguments) {
    Problem problem = problem_from(arguments);
    Workshop workshop = workshop_from(arguments, problem);
    prepare_inputs(problem, workshop);
    if (!problem.spec && problem.validators.empty())
        refuse_for_lack(
            problem,
            "there is nothing to validate against; give --input, --validator, or -p with an input.spec");
    if (problem.spec) problem.spec = problem.bounded_spec();
    const std::vector<Test> files = files_from(arguments, problem);
    const bool strict = arguments.has("strict");
    Jury jury(problem.for_inputs_only(), {}, workshop, {.launch = LaunchMode::plain, .generates = false});
    std::vector<std::optional<std::string>> reasons(files.size());
    parallel_for(files.size(), workshop.workers(), [&](std::size_t index, std::size_t worker) {
        const fs::path& path = files[index].input;
        Case given = strict ? Case{read_file(path)} : read_case({"", path}, problem);
        given.settings = files[index].settings;
        reasons[index] = why_invalid(given, display_path(path), jury.referee(worker), strict);
    });

    for (const std::string& note : problem.notes) tell("gauntlet: warning: " + note);
    const Style style = Style::of_standard_output();
    Json results = Json::array();
    std::string text;
    std::size_t invalid = 0;
    for (std::size_t index = 0; index < files.size(); ++index) {
        results.push_back({{"file", absolute_path(files[index].input).string()}, {"valid", !reasons[index]}});
        if (!reasons[index]) continue;
        ++invalid;
        results.back()["message"] = printable(*reasons[index]);
        text += printable(*reasons[index]) + "\n";
    }
    text += invalid == 0
                ? fmt::format("{}  {} valid\n", style.good("OK"), counted(files.size(), "file"))
                : fmt::format("{} of {} {}\n", invalid, counted(files.size(), "file"), style.bad("invalid"));
    print(arguments.has("json") ? json_document({{"results", results}}) : text);
    return invalid == 0 ? Standing::passed : Standing::failed;
}

}  // namespace

CommandInfo validate_command() {
    return {"validate",
            "[FILE…]",
            "check inputs against the spec or the problem's validator",
            {"validate big.in --input input.spec", "validate -p coin-game",
             "validate tests --input input.spec --strict"},
            {{"Rules", {"problem", "input", "max", "validator", "strict"}},
             {"Running", {"tests", "jobs", "lang", "std", "flags", "config"}}},
            run_validate};
}

}  // namespace gauntlet
