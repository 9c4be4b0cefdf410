#include "cli/new_tests.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "cli/own_tests.h"
#include "cli/setup.h"
#include "problem/formats/load.h"
#include "problem/formats/problem_folder.h"
#include "problem/test_files.h"
#include "problem/test_writing.h"

namespace gauntlet {
namespace {

// Where new tests go, and those that are there.
struct TestShelf {
    explicit TestShelf(const Arguments& arguments)
        : folder(arguments.has("tests") ? absolute_path(*arguments.value("tests"))
                                        : problem_folder_from(arguments) / "tests"),
          programs(program_files(arguments)),
          is_of_one_problem(arguments.has("tests") || arguments.has("problem") ||
                            is_problem_folder(folder.parent_path())) {
        Notices told_before;
        if (!arguments.has("tests")) own = editor_tests_from(arguments, told_before);
        all = arguments.has("tests") ? tests_in(folder, "") : tests_of_folder(folder.parent_path());
        drop_tests_of_others(programs, all);
        all.insert(all.end(), own.tests.begin(), own.tests.end());
    }

    bool holds(const std::string& input) const {
        return std::ranges::any_of(all, [&](const Test& test) {
            return !test.answer.empty() && trimmed(read_text(test.input)) == trimmed(input);
        });
    }

    fs::path add(const std::string& input, const std::string& answer) const {
        if (own.cph) {
            own.cph->append({input, answer});
            return own.cph->path;
        }
        std::vector<Test> models = all;
        std::erase_if(models, [&](const Test& test) { return !other_owner(programs, test).empty(); });
        // In a contest's folder, tests/ would count for every program.
        if (models.empty() && !is_of_one_problem && !programs.empty()) {
            const std::string start = fs::path(programs.front()).replace_extension();
            models.push_back({"", start + "_0.in", start + "_0.ans"});
        }
        return add_test(models, folder, input, answer).input;
    }

    fs::path folder;
    std::vector<fs::path> programs;
    bool is_of_one_problem;
    EditorTests own;
    std::vector<Test> all;
};

// Empty if it may be added.
std::string why_no_test(const Finding& finding, const ProblemResult& result) {
    if (finding.weight == Weight::guess) return "its input is only a guess";
    if (finding.weight != Weight::proven || finding.saved.empty()) return "its failure is not proven";
    if (std::ranges::count(result.findings, Verdict::je, &Finding::verdict) > 0)
        return "the reference or another helper program failed";
    if (!finding.answer) return "no reference gave a reliable answer";
    return "";
}

}  // namespace

void require_place_for_tests(const Arguments& arguments) {
    const fs::path folder = problem_folder_from(arguments);
    if (!arguments.has("tests") && (!is_folder(folder) || is_package(folder)))
        throw UserError(
            "--add-test does not write into a package or a built-in problem; give a folder with --tests");
}

void add_findings_as_tests(const Arguments& arguments, ProblemResult& result) {
    for (Finding& finding : result.findings) {
        if (!finding.is_news() || finding.verdict == Verdict::ce) continue;
        const auto tell_why_not = [&](const std::string& why, Notice::Kind kind) {
            result.notices.add(fmt::format("no test was added for the {} of {}: {}", name_of(finding.verdict),
                                           finding.program, why),
                               kind);
        };
        try {
            const TestShelf shelf(arguments);
            const std::string input = finding.saved.empty() ? "" : read_text(finding.saved);
            if (!finding.saved.empty() && shelf.holds(input)) continue;
            if (const std::string why = why_no_test(finding, result); !why.empty()) {
                tell_why_not(why, Notice::Kind::warning);
            } else {
                finding.added_test = shelf.add(input, *finding.answer);
            }
        } catch (const UserError& error) {
            tell_why_not(error.what(), Notice::Kind::not_done);
        } catch (const MachineError& error) {
            tell_why_not(error.what(), Notice::Kind::machine_fault);
        }
    }
}

}  // namespace gauntlet
