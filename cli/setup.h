// The options that are about this run and this machine, not about the problem.
#pragma once

#include <cstdint>
#include <memory>

#include "cli/arguments.h"
#include "stress/stress.h"

namespace gauntlet {

Languages languages_from(const Arguments& arguments);
std::optional<std::uint64_t> count_from(const Arguments& arguments, const std::string& option,
                                        std::uint64_t most);  // from 1
std::size_t jobs_from(const Arguments& arguments);
std::uint64_t seed_from(const Arguments& arguments);  // a fresh one at each call, unless --seed is given
fs::path out_folder_from(const Arguments& arguments);
fs::path copies_folder_from(const Arguments& arguments);   // for tests that have no file of their own
fs::path problem_folder_from(const Arguments& arguments);  // not a folder if -p names a built-in problem

// With the problem's folder, its tests and the findings hidden from programs.
std::unique_ptr<Executor> executor_from(const Arguments& arguments, const Problem& problem);

BuildOptions build_options_from(const Arguments& arguments);
StressOptions stress_options_from(const Arguments& arguments);

}  // namespace gauntlet
