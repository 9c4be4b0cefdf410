#include "problem/formats/problem_toml.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "base/toml_value.h"
#include "problem/formats/problem_folder.h"
#include "problem/formats/promise.h"
#include "problem/formats/scoring.h"
#include "runner/build/language.h"

namespace gauntlet {
namespace {

Expectation read_expectation(const TomlValue& value) {
    std::set<Verdict> verdicts;
    for (const TomlValue& item : value.items()) verdicts.insert(item.parsed(parse_verdict));
    if (verdicts.empty()) value.fail("the list of verdicts is empty");
    return Expectation::any_of(verdicts);
}

UpperBounds read_bounds(const TomlValue& table, const Problem& problem) {
    if (!problem.spec) table.fail("`up_to` names fields of the input spec, and this problem has none");
    UpperBounds bounds;
    for (const auto& entry : table.entries()) {
        entry.second.parsed([&](const std::string& typed) {
            bounds[entry.first] = parse_integer(typed);
            return problem.bounded_spec(bounds);
        });
    }
    return bounds;
}

Group read_group(const TomlValue& table, const Problem& problem) {
    table.allow_only({"name", "points", "up_to"});
    const std::optional<TomlValue> name = table.find("name");
    const std::optional<TomlValue> points = table.find("points");
    if (!name || !points) table.fail("a group needs a `name` and `points`");
    Group group{name->text()};
    // It becomes part of file names.
    if (group.name.empty() ||
        lowered(group.name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
        name->fail("a group's name may have only letters, digits, - and _");
    if (std::ranges::count(problem.groups, group.name, &Group::name) > 0)
        name->fail("this group is listed twice");
    group.points = finite_number(points->number_or_text()).value_or(-1);
    if (group.points < 0) points->fail("write a number from 0 up");
    if (const auto value = table.find("up_to")) group.up_to = read_bounds(*value, problem);
    return group;
}

// What `expect` says then holds outside those groups.
void read_passes(const TomlValue& list, const Problem& problem, Solver& solver) {
    if (!solver.up_to.empty()) list.fail("`passes` already says where this solver is right; remove `up_to`");
    std::vector<std::string> names;
    for (const Group& group : problem.groups) names.push_back(group.name);
    Passes passes{.elsewhere = solver.expect.sound() ? Expectation::any_of(any_verdict()) : solver.expect};
    for (const TomlValue& item : list.items()) {
        const auto group = std::ranges::find(problem.groups, item.text(), &Group::name);
        if (group == problem.groups.end())
            item.fail(
                fmt::format("no [[group]] is named '{}'{}", item.text(), suggestion(item.text(), names)));
        passes.groups.push_back(*group);
    }
    if (passes.groups.empty())
        list.fail("the list of groups is empty; declare a faulty solver with `expect`");
    const Group* widest = &passes.groups.front();
    for (const Group& group : passes.groups)
        widest = lies_within(group.up_to, widest->up_to) ? widest : &group;
    solver.up_to = widest->up_to;
    solver.expect = {};
    solver.passes = std::move(passes);
}

Solver read_solver(const TomlValue& table, const Problem& problem) {
    table.allow_only({"file", "reference", "slow", "up_to", "expect", "expect_sanitized", "passes"});
    const std::optional<TomlValue> file = table.find("file");
    if (!file) table.fail("a solver needs a `file`");
    Solver solver{file->parsed([&](const std::string& typed) { return source_at(typed, problem.folder); })};
    solver.source.name = replaced(solver.source.path.stem(), "_", "-");
    if (problem.find_solver(solver.source.name) != nullptr) solver.source.name = file->text();
    if (problem.find_solver(solver.source.name) != nullptr) file->fail("this solver is listed twice");
    if (const auto value = table.find("reference")) solver.reference = value->flag();
    if (const auto value = table.find("slow")) solver.slow = value->flag();
    if (const auto value = table.find("up_to")) solver.up_to = read_bounds(*value, problem);
    if (const auto value = table.find("expect")) solver.expect = read_expectation(*value);
    if (const auto value = table.find("expect_sanitized")) solver.expect_sanitized = read_expectation(*value);
    if (const auto value = table.find("passes")) read_passes(*value, problem, solver);
    if (solver.reference && !solver.expect.sound())
        table.find("expect")->fail("a reference cannot be expected to fail");
    return solver;
}

Generator read_generator(const TomlValue& value, const fs::path& folder) {
    const auto source = [&](const std::string& typed) { return jury_source_at(typed, folder); };
    if (!value.is_table()) return {value.parsed(source)};
    value.allow_only({"file", "args"});
    if (!value.find("file")) value.fail("a generator needs a `file`");
    Generator generator{value.find("file")->parsed(source)};
    if (const auto arguments = value.find("args")) generator.arguments = arguments->text();
    return generator;
}

std::vector<TomlValue> items_of(const TomlValue& table, std::string_view key) {
    const std::optional<TomlValue> list = table.find(key);
    return list ? list->items() : std::vector<TomlValue>();
}

void read_settings(const TomlValue& root, Problem& problem) {
    const auto program = [&](const std::string& typed) { return jury_program_at(typed, problem.folder); };
    if (const auto value = root.find("title")) problem.title = value->text();
    if (const auto value = root.find("time_limit")) problem.set_time_limit(value->parsed(parse_time_limit));
    if (const auto value = root.find("memory_limit")) problem.limits.memory = value->parsed(parse_bytes);
    if (const auto value = root.find("output_limit")) problem.limits.output = value->parsed(parse_bytes);
    if (const auto value = root.find("stack_limit")) problem.limits.stack = value->parsed(parse_stack_limit);
    if (const auto value = root.find("multi_pass")) problem.most_passes = value->parsed(parse_passes);
    if (const auto value = root.find("file_io")) problem.files = value->parsed(parse_file_io);
    if (const auto value = root.find("checker"))
        value->parsed([&](const std::string& typed) { problem.set_checker(typed, problem.folder); });
    if (const auto value = root.find("interactor")) problem.interactor = value->parsed(program);
    for (const TomlValue& item : items_of(root, "validator"))
        problem.validators.push_back(item.parsed(program));
    for (const TomlValue& item : items_of(root, "generators"))
        problem.generators.push_back(read_generator(item, problem.folder));
    for (const TomlValue& item : items_of(root, "group")) problem.groups.push_back(read_group(item, problem));
    for (const TomlValue& item : items_of(root, "solver"))
        problem.solvers.push_back(read_solver(item, problem));
}

void read_build_settings(const TomlValue& root, Problem& problem) {
    for (const TomlValue& item : items_of(root, "flags")) {
        for (const std::string& word : item.parsed(command_words)) {
            // Its folder would be looked for from wherever gauntlet is started.
            if (word.starts_with("-I")) item.fail("name folders of headers in `include`, not with -I");
            problem.flags.push_back(word);
        }
    }
    for (const TomlValue& item : items_of(root, "include")) {
        problem.include_folders.push_back(absolute_path(problem.folder / item.text()));
        if (!is_folder(problem.include_folders.back())) item.fail(item.text() + ": no such folder");
    }
    for (Solver& solver : problem.solvers) problem.add_build_settings(solver.source);
    for (Generator& generator : problem.generators) problem.add_build_settings(generator.source);
    for (JuryProgram& validator : problem.validators) problem.add_build_settings(validator.source);
    if (problem.checker) problem.add_build_settings(problem.checker->source);
    if (problem.interactor) problem.add_build_settings(problem.interactor->source);
}

}  // namespace

void read_problem_toml(const fs::path& file, Problem& problem) {
    const TomlValue root = TomlValue::parse(read_text(file), display_path(file));
    root.allow_only({"title", "time_limit", "memory_limit", "stack_limit", "output_limit", "file_io",
                     "checker", "multi_pass", "validator", "interactor", "generators", "solver", "group",
                     "flags", "include"});
    read_settings(root, problem);
    read_build_settings(root, problem);
}

}  // namespace gauntlet
