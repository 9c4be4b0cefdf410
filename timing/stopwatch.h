// Timed runs: fresh processes, one at a time, all on one core.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cases/tests.h"
#include "findings/ledger.h"
#include "timing/io_habits.h"
#include "timing/rounds.h"

namespace gauntlet::timing {

// An input, and a program's first run on it.
struct TimedInput {
    std::shared_ptr<const Case> given;  // with the answer, if there is one
    std::string edge;                   // the edge case, if it is one that comes in all sizes
    Measurement first;
    std::uint64_t output_hash = 0;
    TextShape output;
};

struct TimedProgram {
    std::size_t index = 0;           // among the Programs
    std::vector<TimedInput> inputs;  // the first is the one to time it on; the others might be worse
    bool checked = false;
    std::uint64_t memory = 0;
    std::optional<Failure> failure;
    Speed speed;
    Seconds quickest{0};  // of its runs on its worst input
};

class Stopwatch {
public:
    explicit Stopwatch(Worker& worker) : worker_(worker) {}

    Worker& worker() const { return worker_; }
    const Programs& programs() const { return worker_.programs; }

    // One run, stopped after `time`. Its output is not checked.
    Run run(std::size_t program, const Case& given, Seconds time) const;

    // Runs an input again. Nothing, and a failure, if the program fails this time.
    std::optional<Measurement> repeat(TimedProgram& program, const TimedInput& input) const;

    // For a run that did not pass through the oracles. Nothing if the input is outside the problem.
    std::optional<Failure> failure_of(std::size_t program, const Case& given, Run run, bool is_flaky) const;

    // A run may go on until a timeout is beyond doubt.
    Rules rules_for(Lineup lineup, std::vector<Patience> patience) const;

private:
    Worker& worker_;
};

}  // namespace gauntlet::timing
