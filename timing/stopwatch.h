// Timed runs: fresh processes, one at a time, all on one core.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/finding_store.h"
#include "timing/io_habits.h"
#include "timing/race.h"

namespace gauntlet::timing {

// A program's first run on an input, which the referee has accepted.
struct Heat {
    std::string name;
    std::shared_ptr<const Case> given;  // with the answer, if there is one
    Lap lap;
    std::uint64_t output_hash = 0;
    TextShape output;
};

struct Mishap {
    Failure failure;
    std::string input_name;
    fs::path file;  // if the input is a stored one
    bool flaky = false;
};

// What is known of one judged program.
struct Contender {
    std::size_t entrant = 0;
    std::vector<Heat> heats;  // the first is the one to time it on; the others might be worse
    bool checked = false;
    bool bounded = false;
    std::uint64_t memory = 0;
    std::optional<Mishap> mishap;
};

class Stopwatch {
public:
    explicit Stopwatch(Jury& jury);
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch();

    Jury& jury() const { return jury_; }
    Referee& referee() const { return jury_.referee(0); }

    // One run, stopped after `time`. Its output is not checked.
    Judgement run(std::size_t entrant, const Case& given, Seconds time) const;

    // Runs a heat again. Nothing, and a mishap, if the program fails this time.
    std::optional<Lap> repeat(Contender& contender, const Heat& heat) const;

    Failure failure_of(std::size_t entrant, const Case& given, Judgement judgement) const;

    // A play in which a run may go on until a timeout is beyond doubt.
    Play play_of(Lineup lineup) const;

private:
    Jury& jury_;
};

// Says why each failed, and saves its input.
std::vector<Finding> findings_of(const std::vector<Mishap>& mishaps, Jury& jury, const FindingStore& store);

}  // namespace gauntlet::timing
