#include "cli/problem_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "cli/setup.h"
#include "judge/cases.h"
#include "judge/packages/check.h"
#include "judge/packages/prepare.h"
#include "judge/problem_folder.h"

namespace gauntlet {
namespace {

// Every spec has a blank in it, and hardly any file name that someone mistypes.
bool names_file(const std::string& typed) {
    return is_file(typed) || is_folder(typed) || typed.find_first_of(" \t\n[") == std::string::npos;
}

bool names_problem(const Arguments& arguments, const Problem& problem) {
    return arguments.has("problem") || is_file("problem.toml") || problem.package;
}

void read_spec(const std::string& typed, Problem& problem) {
    if (names_file(typed)) {
        problem.set_spec(InputSpec::parse(read_text(typed), typed), absolute_path(typed).parent_path());
    } else {
        problem.set_spec(InputSpec::parse(clean_text(typed), "--input"), fs::current_path());
    }
    problem.generators.clear();
}

void read_max(const std::string& typed, Problem& problem) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos) throw UserError(fmt::format("'{}' is not NAME=V; write n=8", typed));
    if (!problem.spec) throw UserError("there is no input spec whose field it could bound; give --input");
    problem.lowered[std::string(trimmed(typed.substr(0, equals)))] = parse_integer(typed.substr(equals + 1));
    problem.bounded_spec();
}

void read_inputs(const Arguments& arguments, Problem& problem) {
    const fs::path here = fs::current_path();
    arguments.each("input", [&](const std::string& typed) { read_spec(typed, problem); });
    arguments.each("gen", [&](const std::string& typed) {
        problem.generators = {{jury_source_at(typed, here)}};
        problem.spec_generates = arguments.has("input");
    });
    arguments.each("gen-args", [&](const std::string& typed) {
        if (!arguments.has("gen")) throw UserError("there is no generator; give --gen");
        generator_arguments(typed, 0);
        problem.generators.front().arguments = typed;
    });
    arguments.each("max", [&](const std::string& typed) { read_max(typed, problem); });
    arguments.each("validator", [&](const std::string& typed) {
        std::erase_if(problem.validators, [](const JuryProgram& validator) { return !validator.filters; });
        problem.validators.push_back(jury_program_at(typed, here));
    });
    arguments.each("tests", [&](const std::string& typed) {
        problem.tests = tests_in(typed, "");
        if (problem.tests.empty()) throw UserError(fmt::format("{} holds no file named X.in", typed));
    });
    arguments.each("case", [&](const std::string& typed) {
        if (!is_file(typed)) throw UserError(typed + ": no such file");
        // One of a package's own tests keeps its answer and its settings.
        const auto own = std::ranges::find(problem.tests, absolute_path(typed), &Test::input);
        problem.tests.push_back(
            problem.package && own != problem.tests.end() ? *own : test_at(typed, fs::path(typed).stem()));
    });
}

void read_rules(const Arguments& arguments, Problem& problem) {
    const fs::path here = fs::current_path();
    Limits& limits = problem.limits;
    limits.time = arguments.parsed("time-limit", parse_time_limit).value_or(limits.time);
    problem.time_limit_is_open &= !arguments.has("time-limit");
    limits.memory = arguments.parsed("memory-limit", parse_bytes).value_or(limits.memory);
    limits.output = arguments.parsed("output-limit", parse_bytes).value_or(limits.output);
    if (limits.memory < mebibyte)
        throw UserError("no program starts in less than 1MiB; raise the memory limit");
    problem.files = arguments.parsed("file-io", parse_file_io).value_or(problem.files);
    arguments.each("checker", [&](const std::string& typed) { problem.set_checker(typed, here); });
    arguments.each("interactor",
                   [&](const std::string& typed) { problem.interactor = jury_program_at(typed, here); });
}

// The file in an option's value becomes a path of its own, so that it can be written from any folder.
CommandWord word_for(const std::string& typed) {
    for (const std::size_t start : {std::size_t{0}, typed.find(':') + 1}) {
        for (const std::size_t end : {typed.size(), typed.rfind('@')}) {
            if (end > typed.size() || end <= start) continue;
            const std::string path = typed.substr(start, end - start);
            if (is_file(path) || is_folder(path))
                return {typed.substr(0, start), absolute_path(path), typed.substr(end)};
        }
    }
    return {typed};
}

void note_for_replay(const Arguments& arguments, const Problem& as_loaded, Problem& problem) {
    const auto add = [&](const std::string& option, bool may_be_path) {
        for (const std::string& typed : arguments.values(option)) {
            const bool is_path = may_be_path && !(option == "checker" && !problem.checker);
            problem.options.insert(problem.options.end(),
                                   {{"--" + option}, is_path ? word_for(typed) : CommandWord{typed}});
        }
    };
    if (problem.options.empty() && names_problem(arguments, problem))
        problem.options = {{"-p"}, {"", problem.folder}};
    for (const char* option : {"ref", "checker", "interactor", "config"}) add(option, true);
    // A replay must not be held to rules that this run had replaced.
    if (as_loaded.spec) add("input", true);
    if (!as_loaded.validators.empty()) add("validator", true);
    for (const char* option : {"file-io", "time-limit", "memory-limit", "output-limit", "lang", "std"})
        add(option, false);
    for (const std::string& flags : arguments.values("flags")) {
        const std::string words = replaced(flags, "-I ", "-I");
        for (const std::string& word : command_words(words)) {
            const bool is_folder_flag = word.starts_with("-I") && is_folder(word.substr(2));
            problem.options.push_back(is_folder_flag
                                          ? CommandWord{"--flags=-I'", absolute_path(word.substr(2)), "'"}
                                          : CommandWord{"--flags=" + shell_quoted(word)});
        }
    }
    if (arguments.has("sanitize")) problem.options.push_back({"--sanitize"});
}

std::string identity_of_inputs(const Arguments& arguments, const Problem& problem) {
    if (arguments.has("input"))
        return "spec " + joined(split_words(replaced(problem.spec->text(), ";", " ")), " ");
    const Generator& generator = problem.generators.front();
    return fmt::format("generator {} {}", hash_hex({read_text(generator.source.path)}), generator.arguments);
}

}  // namespace

Problem problem_from(const Arguments& arguments) {
    const Problem as_loaded = load_problem(arguments.value("problem").value_or("."));
    Problem problem = as_loaded;
    // The current folder may hold the tests of quite another problem than the one that the options describe.
    const bool is_ad_hoc =
        !names_problem(arguments, problem) && (arguments.has("input") || arguments.has("gen"));
    if (is_ad_hoc) problem.tests.clear();
    read_inputs(arguments, problem);
    read_rules(arguments, problem);
    if (is_ad_hoc) problem.identity = identity_of_inputs(arguments, problem);
    if (!names_problem(arguments, problem)) problem.name.clear();
    if (!names_problem(arguments, problem) && !is_ad_hoc && !problem.spec &&
        (arguments.has("tests") || arguments.has("case")))
        problem.identity =
            "tests at " +
            display_path(arguments.value(arguments.has("tests") ? "tests" : "case").value_or(""));
    note_for_replay(arguments, as_loaded, problem);
    return problem;
}

Solver program_named(const std::string& typed, const Problem& problem) {
    if (const Solver* own = problem.find_solver(typed); own != nullptr && !is_file(typed)) return *own;
    for (const Skipped& skipped : problem.package ? problem.package->skipped : std::vector<Skipped>()) {
        if (skipped.program == typed && !is_file(typed))
            throw UserError(typed + " is skipped: " + skipped.reason);
    }
    try {
        Solver program{source_at(typed, fs::current_path())};
        // By its path a solver is anyone's submission, which must pass; but what it can answer stays the
        // same.
        for (const Solver& own : problem.solvers) {
            if (!fs::equivalent(own.source.path, program.source.path)) continue;
            program.up_to = own.up_to;
            program.slow = own.slow;
        }
        return program;
    } catch (const UserError&) {
        if (problem.solvers.empty() || typed.find_first_of("./") != std::string::npos) throw;
        std::vector<std::string> names;
        for (const Solver& solver : problem.solvers) names.push_back(solver.source.name);
        throw UserError(fmt::format("'{}' is neither a file nor a solver of {}; those are {}", typed,
                                    problem.name, joined(names, ", ")));
    }
}

Entry entry_from(const Arguments& arguments) {
    return entry_from(arguments, problem_from(arguments));
}

Entry entry_from(const Arguments& arguments, Problem given) {
    Entry entry{std::move(given)};
    Problem& problem = entry.problem;
    if (problem.package) {
        Workshop workshop = workshop_from(arguments, problem);
        prepare_package(problem, workshop);
        settle_time_limit(problem, workshop);
    }
    arguments.each("ref", [&](const std::string& typed) {
        Solver reference = program_named(typed, problem);
        reference.reference = true;
        reference.expect = {};
        reference.is_witness = !arguments.operands().empty();
        std::erase_if(problem.solvers,
                      [&](const Solver& solver) { return solver.source.name == reference.source.name; });
        for (Solver& solver : problem.solvers) solver.reference = false;
        problem.solvers.push_back(reference);
    });
    for (const std::string& typed : arguments.operands()) {
        Solver program = program_named(typed, problem);
        if (arguments.has("ref") && fs::equivalent(program.source.path, problem.solvers.back().source.path))
            problem.notes.push_back(typed + " is also the reference, so it is only compared with itself");
        for (const Solver& other : entry.programs) {
            if (fs::equivalent(other.source.path, program.source.path) &&
                other.source.language == program.source.language && other.source.name != typed)
                problem.notes.push_back(fmt::format("{} and {} are one file", other.source.name, typed));
        }
        entry.programs.push_back(std::move(program));
    }
    const bool has_own = problem.solvers.size() > (arguments.has("ref") ? 1U : 0U);
    if (entry.programs.empty() && has_own)
        entry.programs = problem.package ? accepted_submissions(problem, problem.notes) : problem.solvers;
    if (entry.programs.empty())
        throw UserError(
            "there is no program to run; name a file, or a problem with solvers: gauntlet stress -p "
            "coin-game");
    return entry;
}

}  // namespace gauntlet
