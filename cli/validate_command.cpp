#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/problem_options.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "cli/usual_names.h"
#include "problem/formats/problem_folder.h"
#include "report/json/json.h"
#include "report/style.h"

namespace gauntlet {
namespace {

std::vector<Test> files_from(const Arguments& arguments, Problem& problem) {
    std::vector<Test> files;
    for (const std::string& typed : arguments.operands()) {
        if (is_folder(typed)) {
            std::ranges::move(tests_named(typed, problem.notices), std::back_inserter(files));
        } else {
            files.push_back({typed, typed == "-" ? "/dev/stdin" : typed});
        }
    }
    if (arguments.operands().empty()) files = problem.tests;
    if (files.empty()) throw UserError("there is no file to validate; name one, or - for standard input");
    return files;
}

Status run_validate(const Arguments& typed) {
    const Arguments arguments = with_usual_names(typed, Finds::jury);
    Session session(arguments, problem_from(arguments), Needs::inputs);
    Problem& problem = session.problem;
    if (!problem.spec && problem.validators.empty())
        refuse("there is nothing to validate against; give --input, --validator, or -p with an input.spec",
               problem.notices);
    problem.spec_is_guess = false;  // a draft too is asked, since that is how it gets corrected
    if (problem.spec) problem.spec = problem.bounded_spec();
    const std::vector<Test> files = files_from(arguments, problem);
    const bool strict = arguments.has("strict");
    const Programs programs(problem.for_inputs_only(), {}, *session.executor,
                            {.generators = false, .fast_tools = false});
    std::vector<std::optional<std::string>> reasons(files.size());
    Workers(programs).for_each(files.size(), [&](std::size_t index, const Worker& worker) {
        const fs::path& path = files[index].input;
        Case given = strict ? Case{read_file(path)} : read_case({"", path}, problem);
        given.settings = files[index].settings;
        reasons[index] = why_invalid(given, display_path(path), worker, strict);
    });
    warn_of(problem.notices);
    const Style style = Style::of_standard_output();
    Json results = Json::array();
    std::string text;
    std::size_t invalid = 0;
    Notices refusals;
    for (std::size_t index = 0; index < files.size(); ++index) {
        results.push_back({{"file", absolute_path(files[index].input).string()}, {"valid", !reasons[index]}});
        if (!reasons[index]) continue;
        ++invalid;
        refusals.add(*reasons[index], Notice::Kind::invalid_input, "invalid");
        results.back()["message"] = printable(*reasons[index]);
        text += printable(*reasons[index]) + "\n";
    }
    text += invalid == 0
                ? fmt::format("{}  {} valid\n", style.good("OK"), counted(files.size(), "file"))
                : fmt::format("{} of {} {}\n", invalid, counted(files.size(), "file"), style.bad("invalid"));
    print(arguments.has("json") ? json_document({{"results", results}}) : text);
    return refusals.status();
}

}  // namespace

CommandInfo validate_command() {
    return {"validate",
            "[FILE…]",
            "check inputs against the spec or the problem's validator",
            {"validate big.in --input input.spec", "validate -p coin-game",
             "validate tests --input input.spec --strict"},
            {{"Rules", {"problem", "input", "min", "max", "validator", "strict"}},
             {"Running", {"tests", "jobs", "lang", "std", "flags", "config"}}},
            run_validate};
}

}  // namespace gauntlet
