// Finding problems, and reading gauntlet's own kind of problem folder.
#pragma once

#include <string>
#include <vector>

#include "problem/problem.h"
#include "problem/test_files.h"

namespace gauntlet {

std::vector<std::string> built_in_problems();
Problem load_built_in_problem(const std::string& name);

// A folder, a package or an archive, or else the name of a built-in problem. It starts no process;
// open_problem does what needs one.
Problem load_problem(const std::string& name_or_path);

// Whether it is a package, or has a problem.toml, an input.spec or oj's test/X.in.
bool is_problem_folder(const fs::path& folder);

// Every part is optional, so any folder will do.
Problem load_problem_folder(const fs::path& folder);

// "input.txt,output.txt"; either may be left out.
FileIo parse_file_io(const std::string& text);
std::uint64_t parse_stack_limit(const std::string& text);
std::size_t parse_passes(const std::string& text);

}  // namespace gauntlet
