#include "cli/usual_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "base/progress.h"
#include "base/text.h"
#include "cli/session.h"
#include "cli/setup.h"
#include "problem/formats/load.h"
#include "problem/formats/problem_folder.h"
#include "problem/formats/submissions.h"
#include "report/style.h"

namespace gauntlet {
namespace {

struct Role {
    std::string option;  // empty for the program
    std::string title;
    std::vector<std::string> stems;
};

const std::vector<Role> usual_roles = {
    {"", "the program", {"sol", "solution", "main", "a"}},
    {"ref", "the reference", {"brute", "bruteforce", "brute_force", "naive", "slow"}},
    {"gen", "the generator", {"gen", "generator"}},
    {"checker", "the checker", {"check", "checker"}},
    {"validator", "the validator", {"validator"}},
    {"interactor", "the interactor", {"interactor"}}};

using FilesByRole = std::map<std::string, std::vector<std::string>>;

// The files that the options or problem.toml have given a role.
std::vector<fs::path> files_with_a_role(const Arguments& arguments, const Problem& problem) {
    std::vector<fs::path> files = jury_files(problem);
    // Among several operands, as in `judge *.py`, check.py is still the checker.
    if (const std::vector<std::string>& typed = arguments.operands(); typed.size() == 1)
        files.insert(files.end(), {typed.front(), typed.front().substr(0, typed.front().rfind('@'))});
    for (const Role& role : usual_roles) {
        const std::string typed = arguments.value(role.option).value_or("");
        // As in testlib:check.py@pypy.
        const std::string rest = typed.substr(typed.find(':') + 1);
        files.insert(files.end(), {typed, rest, rest.substr(0, rest.rfind('@'))});
    }
    return files;
}

// A file such as check.sh or check.py is often the loop that gauntlet replaces.
bool may_be_loop(const std::string& file) {
    const std::string text = read_text(file);
    return file.ends_with(".sh") ||
           std::ranges::any_of(std::array{"system(", "popen", "subprocess", "ProcessBuilder"},
                               [&](const char* sign) { return text.find(sign) != std::string::npos; });
}

// Returns a line on each.
std::string drop_loops(std::vector<std::string>& checkers) {
    std::string warnings;
    std::erase_if(checkers, [&](const std::string& file) {
        if (!may_be_loop(file)) return false;
        warnings += fmt::format(
            "\ngauntlet: warning: {} is not used, since it looks like a script that runs tests; if it is a "
            "checker, name it with --checker",
            one_line(file));
        return true;
    });
    return warnings;
}

// As a, B or c2.
bool is_contest_letter(const fs::path& file) {
    const std::string stem = file.stem();
    return stem.size() == 1 || (stem.size() == 2 && std::isdigit(static_cast<unsigned char>(stem[1])) != 0);
}

FilesByRole files_by_role(const fs::path& folder, const Arguments& arguments, const Problem& problem) {
    const Languages languages = languages_from(arguments);
    const std::vector<fs::path> taken = files_with_a_role(arguments, problem);
    FilesByRole files;
    std::vector<std::string> others;
    for (const fs::path& path : list_folder(folder)) {
        const std::string stem = lowered(path.stem().string());
        const auto is_same = [&](const fs::path& other) {
            std::error_code ignored;
            return fs::equivalent(other, path, ignored);
        };
        if (stem.starts_with('.') || !is_named_as_source(path, languages) || !fs::is_regular_file(path) ||
            std::ranges::any_of(taken, is_same))
            continue;
        const auto role = std::ranges::find_if(
            usual_roles, [&](const Role& one) { return std::ranges::count(one.stems, stem) > 0; });
        if (path.extension() == ".sh" && role == usual_roles.end()) continue;
        (role == usual_roles.end() ? others : files[role->option]).push_back(display_path(path));
    }
    // Beside b.cpp, a.cpp is only the first problem of a contest.
    std::vector<std::string>& programs = files[""];
    if (programs.empty()) {
        programs = others;
    } else if (std::ranges::all_of(programs, is_contest_letter)) {
        std::ranges::copy_if(others, std::back_inserter(programs), is_contest_letter);
    }
    return files;
}

bool takes_only_stored_tests(const Arguments& arguments) {
    return arguments.as_typed().front() != "stress" && (arguments.has("tests") || arguments.has("case"));
}

bool is_open(const Role& role, const Arguments& arguments, const Problem& problem) {
    if (role.option == "gen" && (arguments.has("input") || takes_only_stored_tests(arguments))) return false;
    const std::map<std::string, bool> is_in_settings = {{"gen", !problem.generators.empty()},
                                                        {"checker", problem.checker.has_value()},
                                                        {"validator", !problem.validators.empty()},
                                                        {"interactor", problem.interactor.has_value()}};
    return (role.option.empty() || arguments.takes(role.option)) && !arguments.has(role.option) &&
           !(is_in_settings.contains(role.option) && is_in_settings.at(role.option));
}

// The folder of the problem that the command is about, if there is one. Elsewhere, as among a contest's
// solutions, check.py may belong to another problem.
std::optional<fs::path> own_folder(const Arguments& arguments) {
    if (arguments.has("problem") || is_file("problem.toml")) return problem_folder_from(arguments);
    const std::string spec = arguments.value("input").value_or("input.spec");
    if (fs::path(spec).filename() != "input.spec" || !is_file(spec)) return std::nullopt;
    return absolute_path(spec).parent_path();
}

FilesByRole files_to_add(const fs::path& folder, const Arguments& arguments, const Problem& problem,
                         bool picks_program) {
    FilesByRole files = files_by_role(folder, arguments, problem);
    if (!picks_program) {
        // Beside the programs that the user names, only what a right verdict needs is added.
        for (const char* option : {"", "ref", "gen"}) files.erase(option);
    } else if (files[""].empty()) {
        return {};
    }
    for (const Role& role : usual_roles) {
        if (!is_open(role, arguments, problem) || files[role.option].empty()) files.erase(role.option);
    }
    return files;
}

// Returns how they were typed.
std::vector<std::string> remove_from_operands(const std::string& file, Arguments& arguments) {
    std::vector<std::string> same;
    std::error_code ignored;
    std::ranges::copy_if(arguments.operands(), std::back_inserter(same),
                         [&](const std::string& typed) { return fs::equivalent(typed, file, ignored); });
    for (const std::string& typed : same) arguments.remove_operand(typed);
    return same;
}

}  // namespace

Arguments with_usual_names(Arguments arguments, Finds finds) {
    const bool picks_program = finds == Finds::all && arguments.operands().empty();
    const fs::path folder =
        picks_program ? problem_folder_from(arguments) : own_folder(arguments).value_or("");
    if (!is_folder(folder) || is_package(folder)) return arguments;
    const Problem problem = load_problem_folder(folder);
    if (!problem.solvers.empty()) return arguments;
    FilesByRole files = files_to_add(folder, arguments, problem, picks_program);
    if (files.empty()) return arguments;
    std::vector<std::string> rest(arguments.as_typed().begin() + 1, arguments.as_typed().end());

    const Arguments typed = arguments;
    std::string command = "gauntlet " + typed.as_typed().front();
    const auto add = [&](const std::string& option, const std::string& value) {
        option.empty() ? arguments.add_operand(value) : arguments.set(option, {value});
        command += (option.empty()        ? " "
                    : option == "problem" ? " -p "
                                          : " --" + option + " ") +
                   shell_quoted(value);
    };
    std::string doubts;
    std::string warnings;
    for (const Role& role : usual_roles) {
        std::vector<std::string>& fitting = files[role.option];
        if (role.option == "checker") warnings = drop_loops(fitting);
        if (fitting.empty()) continue;
        for (const std::string& operand : remove_from_operands(fitting.front(), arguments))
            std::erase(rest, operand);
        add(role.option, fitting.front());
        if (fitting.size() > 1)
            doubts += fmt::format("{} could be {}; ", role.title, joined(fitting, " or "));
    }
    // Beside a generator, a spec that is only a guess would add nothing that can be proven.
    if (picks_program && problem.spec && problem.generators.empty() && !typed.has("input") &&
        !typed.has("gen") && !takes_only_stored_tests(typed) &&
        !(arguments.has("gen") && problem.spec_is_guess))
        add("input", display_path(folder / "input.spec"));
    // Those two options would otherwise leave out the folder's tests.
    if (!typed.has("problem") && !is_file("problem.toml") && !typed.has("input") && !typed.has("gen") &&
        (arguments.has("input") || arguments.has("gen")))
        add("problem", ".");
    for (const std::string& word : rest) command += " " + shell_quoted(word);
    if (!doubts.empty()) throw UserError(doubts + "choose one, for example:\n  " + command);
    tell(command + warnings);
    return arguments;
}

}  // namespace gauntlet
