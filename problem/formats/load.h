// Other people's formats. Loading starts no process; open_problem does what needs one.
#pragma once

#include <vector>

#include "problem/formats/package.h"

namespace gauntlet {

// Kattis, Polygon or Library Checker.
bool is_package(const fs::path& folder);

Problem load_package(const fs::path& folder);

// A zip archive of a package, or of any other problem folder.
Problem load_archive(const fs::path& file);

// One loader a format. Each fills in a problem that has its name and folder.
void load_kattis(Problem& problem, Package& package);
void load_polygon(Problem& problem, Package& package);
void load_library_checker(Problem& problem, Package& package);

void add_submission(Source source, std::vector<Promise> promises, Problem& problem, Package& package);

}  // namespace gauntlet
