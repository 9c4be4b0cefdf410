#include "problem/formats/problem_folder.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/places.h"
#include "base/text.h"
#include "problem/formats/archive.h"
#include "problem/formats/load.h"
#include "problem/formats/problem_toml.h"

namespace gauntlet {
namespace {

// Such as Input.spec or problem.toml.txt, which would otherwise leave a check out in silence.
void warn_of_near_misses(Problem& problem) {
    if (access(problem.folder.c_str(), R_OK) != 0) return;
    for (const fs::path& path : list_folder(problem.folder)) {
        const std::string name = lowered(path.filename().string());
        for (const std::string wanted : {"input.spec", "problem.toml", "samples", "tests"}) {
            if ((name == wanted || (name == wanted + ".txt" && wanted.find('.') != std::string::npos)) &&
                !fs::exists(problem.folder / wanted))
                problem.notices.add(
                    fmt::format("{} is not used; its name must be {}", display_path(path), wanted),
                    Notice::Kind::not_done);
        }
    }
}

}  // namespace

FileIo parse_file_io(const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos || text.find('/') != std::string::npos)
        throw UserError(fmt::format("'{}' is not two file names; write input.txt,output.txt", text));
    return {std::string(trimmed(text.substr(0, comma))), std::string(trimmed(text.substr(comma + 1)))};
}

std::uint64_t parse_stack_limit(const std::string& text) {
    const std::uint64_t bytes = parse_bytes(text);
    if (bytes < 256 * kibibyte)
        throw UserError(fmt::format("'{}' is too small for a program to start; write 256KiB or more", text));
    return bytes;
}

std::size_t parse_passes(const std::string& text) {
    constexpr std::int64_t most = 1000;
    const std::int64_t passes = parse_integer(text);
    if (passes < 2 || passes > most)
        throw UserError(fmt::format("'{}' is not a number of passes from 2 to {}", text, most));
    return passes;
}

bool is_problem_folder(const fs::path& folder) {
    return is_file(folder / "problem.toml") || is_file(folder / "input.spec") || is_package(folder) ||
           (is_folder(folder / "test") &&
            std::ranges::count(list_folder(folder / "test"), ".in", &fs::path::extension) > 0);
}

Problem load_problem_folder(const fs::path& folder) {
    if (is_package(folder)) return load_package(folder);
    Problem problem{.name = folder.filename(), .folder = folder};
    if (const fs::path file = folder / "input.spec"; is_file(file))
        problem.set_spec(InputSpec::parse(read_text(file), display_path(file)), folder);
    if (const fs::path file = folder / "problem.toml"; is_file(file)) read_problem_toml(file, problem);
    problem.tests = tests_of_folder(folder);
    for (const char* name : test_folders) {
        if (is_folder(folder / name)) problem.notices.add(notices_on_unused(folder / name, problem.tests));
    }
    warn_of_near_misses(problem);
    return problem;
}

std::vector<std::string> built_in_problems() {
    if (!is_folder(problems_folder()))
        throw MachineError("the built-in problems are missing from " + problems_folder().string());
    std::vector<std::string> names;
    for (const fs::path& folder : list_folder(problems_folder())) {
        if (is_file(folder / "problem.toml")) names.push_back(folder.filename());
    }
    return names;
}

Problem load_built_in_problem(const std::string& name) {
    Problem problem = load_problem_folder(fs::canonical(problems_folder() / name));
    problem.identity = "built-in problem " + name;
    problem.options = {{"-p"}, {name}};
    return problem;
}

Problem load_problem(const std::string& name_or_path) {
    const fs::path path = name_or_path;
    if (is_folder(path)) return load_problem_folder(absolute_path(path));
    for (const char* name : {"problem.toml", "problem.yaml", "problem.xml", "info.toml"}) {
        if (is_file(path) && path.filename() == name)
            return load_problem_folder(absolute_path(path).parent_path());
    }
    if (is_zip(path)) return load_archive(absolute_path(path));
    const std::vector<std::string> names = built_in_problems();
    if (std::ranges::count(names, name_or_path) == 0) {
        const std::string help = suggestion(name_or_path, names);
        throw UserError(
            fmt::format("'{}' is neither a problem folder, a zip archive nor a built-in problem{}",
                        name_or_path, help.empty() ? "; those are " + joined(names, ", ") : help));
    }
    return load_built_in_problem(name_or_path);
}

}  // namespace gauntlet
