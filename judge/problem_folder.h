// Finding problems, and reading gauntlet's own kind of problem folder.
#pragma once

#include <string>
#include <vector>

#include "judge/problem.h"

namespace gauntlet {

std::vector<std::string> built_in_problems();
Problem load_built_in_problem(const std::string& name);

// A folder, a package or an archive, or else the name of a built-in problem. A package then needs
// prepare_package and settle_time_limit.
Problem load_problem(const std::string& name_or_path);

// Whether it is a package, or has a problem.toml, an input.spec or oj's test/X.in.
bool is_problem_folder(const fs::path& folder);

// Every part is optional, so any folder will do.
Problem load_problem_folder(const fs::path& folder);

// Each X.in in the folder and below it. Names are `prefix` and the path from the folder, without ".in".
std::vector<Test> tests_in(const fs::path& folder, const std::string& prefix);

// Those in a problem folder's samples/, tests/ and test/.
std::vector<Test> tests_of_folder(const fs::path& folder);

// With X.out or X.ans, if one lies beside it.
Test test_at(const fs::path& input, std::string name);

// "input.txt,output.txt"; either may be left out.
FileIo parse_file_io(const std::string& text);

}  // namespace gauntlet
