// The tests and limits that the user's editor keeps for the programs on the command line.
#pragma once

#include "cli/arguments.h"
#include "problem/formats/editor_tests.h"
#include "problem/problem.h"

namespace gauntlet {

EditorTests editor_tests_from(const Arguments& arguments, Notices& notices);

// Adds the tests that editors keep for the named programs.
void add_editor_tests(const Arguments& arguments, Problem& problem);

// Takes the limits that cph has from the judge, unless the options or problem.toml give them.
void take_editor_limits(const Arguments& arguments, Problem& problem);

// The operands that are files.
std::vector<fs::path> program_files(const Arguments& arguments);

}  // namespace gauntlet
