// The part of opening a problem that needs compilers and runs. Every command opens its problem here.
#pragma once

#include <cstdint>
#include <vector>

#include "cases/inferred_spec.h"

namespace gauntlet {

// How much of a package must be made ready. Each includes those before it.
enum class Needs : std::uint8_t { inputs, answers, time_limit };

// Sets aside a package's programs that this machine cannot run, makes the tests that it leaves to its
// generators, and perhaps infers a spec.
void open_problem(Problem& problem, Executor& executor, Needs needs, Infer infer = Infer::never);

// A user's program, to be built and run as the package's judge would, if there is a package.
Solver as_submitted(Solver program, const Problem& problem, const Compiler& compiler);

// The submissions that promise to be right. Those that are skipped are named in the problem's notices.
std::vector<Solver> accepted_submissions(Problem& problem);

}  // namespace gauntlet
