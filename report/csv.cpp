// The tables of `judge` and `time` as CSV.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "report/escaping.h"
#include "report/timing_words.h"
#include "report/wording.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

std::string points_cell(const ProblemResult& result, const ProgramResult& program) {
    const auto own = std::ranges::find(result.points, program.name, &ProgramScore::program);
    return own == result.points.end() ? "" : fmt::format("{}", own->total.score);
}

// The first test that it fails and why, or else why it has no verdicts.
std::string failure_cells(const ProblemResult& result, const ProgramResult& program) {
    const auto cells = [](const std::string& test, const std::string& message) {
        constexpr std::size_t longest_message = 200;
        return csv_cell(test) + "," + csv_cell(shortened(message, longest_message));
    };
    for (const Finding& finding : result.findings) {
        if (finding.program == program.name && finding.verdict == Verdict::ce)
            return cells("", finding.message);
    }
    for (const std::string& test : result.checks) {
        const Score* score = program.score(test);
        if (score != nullptr && score->verdict != Verdict::ac) return cells(test, score->message);
    }
    const auto notice = std::ranges::find(result.notices, program.name, &Notice::subject);
    return cells("", notice == result.notices.end() ? "" : notice->text);
}

// A row for each program, and after its sums a column for each test.
std::string verdicts_csv(const ProblemResult& result) {
    std::string text = "program,verdict,passed,tests,points,cpu_ms,memory_kb,failed_test,message";
    for (const std::string& test : result.checks) text += "," + csv_cell(test);
    for (const ProgramResult& program : result.programs) {
        const Score whole = result.overall(program);
        const bool has_run = whole.verdict != Verdict::ce && !program.scores.empty();
        text += fmt::format(
            "\n{},{},{},{},{},{},{}", csv_cell(program.name),
            result.is_undecided(program) ? "-" : name_of(whole.verdict), tests_passed(program),
            result.checks.size(), points_cell(result, program),
            has_run ? fmt::format("{:.3f},{}", milliseconds(whole.cpu), program.memory / kibibyte) : ",",
            failure_cells(result, program));
        for (const std::string& test : result.checks) {
            const Score* score = program.score(test);
            text += fmt::format(",{}", score == nullptr        ? ""
                                       : score->is_unchecked() ? "?"
                                                               : name_of(score->verdict));
        }
    }
    return text + "\n";
}

}  // namespace

std::string csv_text(const Outcome& outcome) {
    if (outcome.command == Outcome::Command::judge) return verdicts_csv(outcome.problem());
    const auto number = [](bool is_known, double value) {
        return is_known ? fmt::format("{:.3f}", value) : "";
    };
    std::string text =
        "program,verdict,runs,cpu_ms,wall_ms,memory_kb,ratio,ratio_low,ratio_high,exponent,growth,worst_"
        "input\n";
    for (const ProgramResult& program : outcome.problem().programs) {
        const Speed& speed = program.speed;
        const Estimate ratio = speed.ratio.value_or(Estimate());
        const bool is_timed = speed.runs > 0 && !speed.cut_short;
        const bool is_ranked = speed.ratio.has_value();
        text +=
            joined({csv_cell(program.name), timed_verdict_text(outcome.problem(), program),
                    std::to_string(speed.runs), number(is_timed, milliseconds(speed.cpu)),
                    number(is_timed, milliseconds(speed.wall)), std::to_string(program.memory / kibibyte),
                    number(is_ranked, ratio.value), number(is_ranked, ratio.low),
                    number(is_ranked, ratio.high), speed.growth ? number(true, speed.growth->exponent) : "",
                    growth_text(speed), csv_cell(speed.worst_input)},
                   ",") +
            "\n";
    }
    return text;
}

}  // namespace gauntlet
