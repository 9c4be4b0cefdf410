#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "cli/commands.h"
#include "judge/new_problem.h"
#include "judge/problem_folder.h"
#include "report/json.h"
#include "report/style.h"

namespace gauntlet {
namespace {

Sample sample_of(const Test& test) {
    return {test.input.stem(), read_text(test.input),
            test.answer.empty() ? std::nullopt : std::optional(read_text(test.answer))};
}

NewProblem draft_from(const Arguments& arguments) {
    NewProblem draft;
    std::optional<std::string> folder = arguments.value("problem");
    for (const std::string& typed : arguments.operands()) {
        const fs::path extension = fs::path(typed).extension();
        if (is_file(typed)) {
            if (extension != ".out" && extension != ".ans")
                draft.samples.push_back(sample_of(test_at(typed, "")));
        } else if (extension == ".in" || extension == ".txt") {
            throw UserError(typed + ": no such file");
        } else if (folder) {
            throw UserError(
                fmt::format("'{}' is no sample file, and the folder is already '{}'", typed, *folder));
        } else {
            folder = typed;
        }
    }
    arguments.each("tests", [&](const std::string& typed) {
        for (const Test& test : tests_in(typed, "")) draft.samples.push_back(sample_of(test));
    });
    draft.folder = absolute_path(folder.value_or("."));
    draft.title = draft.folder.filename();
    draft.limits.time = arguments.parsed("time-limit", parse_duration).value_or(draft.limits.time);
    draft.limits.memory = arguments.parsed("memory-limit", parse_bytes).value_or(draft.limits.memory);
    return draft;
}

Standing run(const Arguments& arguments) {
    const NewProblem draft = draft_from(arguments);
    const StartedProblem started = start_problem(draft);
    std::vector<std::string> written(started.written.begin(), started.written.end());
    if (arguments.has("json")) {
        print(
            json_document({{"folder", draft.folder.string()}, {"written", written}, {"spec", started.spec}}));
        return Standing::passed;
    }
    std::string text;
    for (const fs::path& path : started.written)
        text += fmt::format("wrote {}\n", one_line(display_path(path)));
    for (const fs::path& path : started.kept) text += fmt::format("kept  {}\n", one_line(display_path(path)));
    const std::string folder = display_path(draft.folder);
    print(
        fmt::format("{}\n{}\nHold input.spec against the statement, above all its bounds. Then:\n  gauntlet "
                    "stress {}sol.cpp --ref brute.cpp\n",
                    text, printable(started.spec), folder == "." ? "" : "-p " + shell_quoted(folder) + " "));
    return Standing::passed;
}

}  // namespace

CommandInfo init_command() {
    return {"init",
            "[FOLDER] [SAMPLE…]",
            "start a problem folder, with a spec drafted from sample inputs",
            {"init my-problem tests/1.in tests/2.in", "init other-problem --tests tests --time-limit 2s"},
            {{"The problem", {"problem", "tests", "time-limit", "memory-limit"}}},
            run};
}

}  // namespace gauntlet
