#include "nightly/outcomes.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"

namespace gauntlet {
namespace {

std::vector<Exhibit> exhibits_of(const Finding& finding) {
    std::vector<Exhibit> exhibits;
    const auto add_output = [&](const char* label, const std::string& text, std::size_t Difference::*offset) {
        exhibits.push_back({label, finding.difference ? passage_around(text, *finding.difference.*offset)
                                                      : opening_of(text)});
    };
    const auto add_message = [&](const char* label, const std::string& text) {
        if (!text.empty()) exhibits.push_back({label, {.after = abridged(text), .bytes = text.size()}});
    };
    if (finding.input) exhibits.push_back({"input", opening_of(*finding.input)});
    if (finding.expected) add_output("expected", *finding.expected, &Difference::expected_offset);
    if (finding.output) add_output("got", *finding.output, &Difference::got_offset);
    for (const AnswerGroup& group : finding.answers)
        exhibits.push_back({"answer of " + printable(joined(group.programs, ", ")),
                            passage_around(group.output, group.differs_at)});
    add_message("transcript", finding.transcript);
    add_message("stderr", finding.errors);
    if (finding.verdict == Verdict::ce) add_message("compiler", finding.message);
    return exhibits;
}

std::vector<std::string> notes_of(const Finding& finding) {
    std::vector<std::string> notes;
    if (!finding.origin.empty()) notes.push_back(printable(finding.origin));
    if (finding.input && finding.tokens_before_shrinking > token_count(*finding.input))
        notes.push_back(fmt::format("shrunk from {} to {}", counted(finding.tokens_before_shrinking, "token"),
                                    with_commas(token_count(*finding.input))));
    if (finding.flaky) notes.emplace_back("flaky: it does not fail every time");
    for (const std::string& remark : finding.remarks) notes.push_back(abridged(remark));
    return notes;
}

std::string declaration(const Expectation& expect) {
    return expect.sound() ? "" : expect.text();
}

void add_warnings(const std::vector<std::string>& warnings, ProblemRecord& problem) {
    for (const std::string& warning : warnings) problem.warnings.push_back(abridged(warning));
}

// The column in which the scoreboard shows that finding.
std::string test_of(const Finding& finding, const Scoreboard& board) {
    const auto test = std::ranges::find_if(
        board.tests, [&](const std::string& name) { return finding.origin == "on " + name; });
    return test == board.tests.end() ? "" : printable(*test);
}

template <class Outcome>
void add_findings(const Outcome& outcome, const std::string& check, ProblemRecord& problem) {
    for (const Finding& finding : outcome.findings) problem.findings.push_back(record_of(finding, check));
    add_warnings(outcome.warnings, problem);
}

std::optional<SpeedRecord> speed_of(const ProgramTiming& program) {
    if (program.runs == 0 && program.ladder.empty()) return std::nullopt;
    SpeedRecord speed{program.cpu};
    std::vector<std::string> notes;
    if (program.ratio && program.clearly_slower)
        notes.push_back(fmt::format("{:.2f}× the fastest ({:.2f} to {:.2f})", program.ratio->value,
                                    program.ratio->low, program.ratio->high));
    if (program.bounded) notes.emplace_back("within its own bounds");
    if (program.baseline) notes.push_back(fmt::format("{:.2f}× its baseline", program.baseline->ratio.value));
    speed.note = joined(notes, "; ");
    if (program.growth) speed.growth = program.growth->text();
    speed.ladder = program.ladder;
    return speed;
}

Record command_record(std::string command, ProblemRecord problem, const std::vector<std::string>& objections,
                      Standing standing) {
    for (const std::string& objection : objections)
        problem.complaints.push_back({standing, abridged(objection)});
    Record record{
        .command = std::move(command), .started = std::time(nullptr), .problems = {std::move(problem)}};
    if (worse(record.standing(), standing) != record.standing())
        record.complaints.push_back({standing, standing == Standing::interrupted
                                                   ? "the run was interrupted"
                                                   : "the run did not pass; see its own output"});
    return record;
}

}  // namespace

FindingRecord record_of(const Finding& finding, const std::string& check) {
    FindingRecord record{
        .program = printable(finding.program),
        .verdict = finding.verdict,
        .check = check,
        .declared = finding.declared,
        .message = finding.verdict == Verdict::ce ? "it does not compile" : abridged(finding.message),
        .notes = notes_of(finding),
        .exhibits = exhibits_of(finding),
        .input_bytes = finding.input ? finding.input->size() : 0,
        .saved = finding.saved,
        .replay = finding.replay};
    if (!finding.diagnosis.cause.empty()) record.hint = abridged(finding.diagnosis.text());
    if (!finding.diagnosis.file.empty()) record.location = printable(finding.diagnosis.location());
    if (record.replay.size() > 2 && record.replay.end()[-2].text == "--case")
        record.replay.resize(record.replay.size() - 2);
    return record;
}

ProblemRecord scores_of(const StressOutcome& outcome, const std::string& check) {
    ProblemRecord problem{.name = printable(outcome.problem), .checks = {check}};
    for (const ProgramOutcome& program : outcome.programs) {
        problem.programs.push_back(
            {printable(program.program),
             declaration(program.expect),
             program.is_reference,
             {{check, program.verdict, program.expect.allowed.contains(program.verdict), program.compared}}});
    }
    add_findings(outcome, check, problem);
    for (const Finding& suspicion : outcome.suspicions)
        problem.warnings.push_back(
            abridged(fmt::format("{} has undefined behaviour, though no answer was wrong: {}",
                                 suspicion.program, suspicion.diagnosis.text())));
    return problem;
}

ProblemRecord scores_of(const Scoreboard& board, const std::string& check) {
    ProblemRecord problem{.name = printable(board.problem),
                          .time_limit = board.limits.time,
                          .memory_limit = board.limits.memory};
    const auto column = [&](std::size_t test) {
        return check.empty() ? printable(board.tests[test]) : check;
    };
    for (std::size_t test = 0; test < (check.empty() ? board.tests.size() : 1); ++test)
        problem.checks.push_back(column(test));
    for (const Row& row : board.rows) {
        ProgramRecord program{
            .name = printable(row.program), .expected = declaration(row.expect), .memory = row.peak_memory()};
        if (!row.compiled && !check.empty())
            program.add({check, Verdict::ce, row.expect.allowed.contains(Verdict::ce)});
        for (std::size_t test = 0; test < board.tests.size(); ++test) {
            if (const std::optional<Cell>& cell = row.cells[test])
                program.add({column(test), cell->verdict, row.expect.allowed.contains(cell->verdict),
                             cell->unchecked || !row.compiled ? 0U : 1U, cell->cpu});
        }
        problem.programs.push_back(std::move(program));
    }
    for (const Finding& finding : board.findings)
        problem.findings.push_back(record_of(finding, check.empty() ? test_of(finding, board) : check));
    add_warnings(board.warnings, problem);
    return problem;
}

ProblemRecord scores_of(const TimingOutcome& outcome, const std::string& check) {
    ProblemRecord problem{.name = printable(outcome.problem),
                          .time_limit = outcome.limits.time,
                          .memory_limit = outcome.limits.memory,
                          .size_name = printable(outcome.size_name),
                          .checks = {check}};
    for (const ProgramTiming& program : outcome.programs) {
        problem.programs.push_back(
            {.name = printable(program.program),
             .scores = {{check, program.verdict, program.declared, program.checked ? 1U : 0U, program.cpu}},
             .memory = program.memory,
             .speed = speed_of(program)});
    }
    add_findings(outcome, check, problem);
    return problem;
}

ProblemRecord scores_of(const HackOutcome& outcome, const std::string& check) {
    ProblemRecord problem{.name = printable(outcome.problem), .checks = {check}};
    for (const ProgramHack& program : outcome.programs)
        problem.program(printable(program.program)).add({check, program.verdict, false, 0, program.slowest});
    add_findings(outcome, check, problem);
    return problem;
}

Record record_of(const StressOutcome& outcome) {
    ProblemRecord problem = scores_of(outcome, "stress");
    problem.cases = outcome.coverage.complete;
    Record record = command_record("stress", std::move(problem), outcome.objections, outcome.standing);
    record.seed = outcome.seed;
    record.time = outcome.time;
    return record;
}

Record record_of(const Scoreboard& board) {
    ProblemRecord problem = scores_of(board, "");
    problem.cases = board.tests.size();
    Record record = command_record("judge", std::move(problem), board.objections, board.standing);
    record.seed = board.seed;
    return record;
}

Record record_of(const TimingOutcome& outcome) {
    ProblemRecord problem = scores_of(outcome, "timing");
    problem.cases = outcome.inputs;
    Record record = command_record("time", std::move(problem), outcome.objections, outcome.standing);
    record.seed = outcome.seed;
    record.time = outcome.time;
    return record;
}

}  // namespace gauntlet
