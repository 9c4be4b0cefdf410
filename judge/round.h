// One input, and what became of the programs that ran on it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/input.h"
#include "judge/comparison.h"
#include "judge/test_settings.h"
#include "judge/verdict.h"

namespace gauntlet {

struct Case {
    std::string text;
    std::vector<FieldRange> ranges;     // empty without a spec
    std::optional<std::string> answer;  // a stored one
    std::shared_ptr<const TestSettings> settings;

    std::vector<std::string> program_arguments() const {
        return settings ? settings->program_arguments : std::vector<std::string>();
    }
};

struct Judgement {
    Verdict verdict = Verdict::ac;
    bool compared = false;   // AC without this only says that the run ended well
    bool sanitized = false;  // it failed in its checked build, whose standard error the run has
    RunResult run;
    std::string message;
    std::optional<Difference> difference;
    std::string transcript;
    std::size_t answer_group = 0;  // of those that DIFFER
    Feedback feedback;
};

// A reference, generator, validator, checker or interactor has failed.
struct JuryFault {
    std::string program;
    std::string message;
    std::optional<std::size_t> reference;  // its place among the entrants, if it was one
    std::string errors;
    bool was_fresh = true;               // as in RunResult
    std::optional<std::size_t> checked;  // the entrant that a checker or interactor was ruling on
};

struct SlowReference {
    std::size_t entrant = 0;
    Seconds wasted{0};
};

struct Round {
    std::vector<std::optional<Judgement>> runs;  // by entrant
    std::optional<std::size_t> answered_by;
    std::vector<SlowReference> too_slow;  // they ran out of time or memory
    std::optional<JuryFault> fault;

    const std::string* answer(const Case& given) const {
        if (given.answer) return &*given.answer;
        return answered_by ? &runs[*answered_by]->run.output : nullptr;
    }

    bool failed(std::size_t entrant) const { return runs[entrant] && runs[entrant]->verdict != Verdict::ac; }
};

}  // namespace gauntlet
