// A failure with all that the user needs in order to understand it and to see it again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/diagnosis.h"
#include "judge/referee.h"

namespace gauntlet {

struct AnswerGroup {
    std::vector<std::string> programs;
    std::string output;
    std::size_t differs_at = 0;
};

struct Finding {
    std::string program;
    Verdict verdict = Verdict::ac;
    bool declared = false;  // the program says that it fails in this way
    bool flaky = false;
    Ending ending = Ending::exited;
    std::string message;
    std::string origin;  // the test's name, or how far the search had come
    std::vector<std::string> remarks;

    std::optional<std::string> input;  // none for a compile error
    std::optional<std::string> expected;
    std::optional<std::string> output;
    std::optional<Difference> difference;
    std::vector<AnswerGroup> answers;  // for DIFFER
    std::string errors;
    std::string transcript;
    Diagnosis diagnosis;

    std::size_t tokens_before_shrinking = 0;  // 0 if it was not shrunk
    std::size_t group = 0;                    // findings with one cause have one number

    fs::path saved;
    bool unsaved = false;  // the machine let us down
    std::vector<CommandWord> replay;
};

// Who failed on which input, as a fresh play has shown. With round.fault, it is the jury.
struct Failure {
    std::size_t entrant = 0;
    Lineup lineup;  // what it takes to see it again
    Case given;
    Round round;

    static Failure of(std::size_t entrant, const Lineup& played, Case given, Round round);
    Verdict verdict() const { return round.fault ? Verdict::je : round.runs[entrant]->verdict; }
};

// The command that judges those programs again, but for its --case.
std::vector<CommandWord> replay_of(const Lineup& lineup, const Jury& jury);

// One for each judged program that did not compile.
std::vector<Finding> compile_errors(const Jury& jury);

// Runs checked builds where that can say why; the workers must be idle. A wrong answer becomes the
// reference's JE if only the reference has undefined behaviour on that input.
std::vector<Finding> explain(const std::vector<Failure>& failures, Jury& jury);

Finding finding_of(const JuryFault& fault);

// Numbers the findings' groups from 1, and puts the members of each together.
void group_by_cause(std::vector<Finding>& findings);

Standing standing_of(const std::vector<Finding>& findings);

// A command that a shell can run. With `whole_paths`, from any folder.
std::string command_text(const std::vector<CommandWord>& words, bool whole_paths);

}  // namespace gauntlet
