// The wording that the formats of `time` share.
#include <fmt/core.h>

#include <cmath>

#include "base/text.h"
#include "report/plot_scale.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

std::string factor(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

double two_digits(std::uint64_t number) {
    std::uint64_t unit = 1;
    while (number / unit >= 100) unit *= 10;
    return static_cast<double>(number - number % unit);
}

std::string roughly(Seconds time) {
    constexpr double year = 365.25 * 24 * 3600;
    if (time.count() > 1000 * year) return "over 1,000 years";
    return "about " + (time.count() > 2 * year ? fmt::format("{:.0f} years", time.count() / year)
                                               : format_duration(time));
}

std::string interval_text(const Estimate& ratio) {
    return fmt::format("{}× ({} to {})", factor(ratio.value), factor(ratio.low), factor(ratio.high));
}

std::string baseline_text(const ProgramTiming& program) {
    return program.baseline ? replaced(interval_text(program.baseline->ratio), "×", "× its baseline") : "";
}

std::string prediction_text(const ProgramTiming& program, const TimingOutcome& outcome) {
    if (!program.growth || !program.growth->prediction) return "";
    const Prediction& prediction = *program.growth->prediction;
    return fmt::format("{} at {} = {}; passes up to {} ≈ {}", roughly(prediction.time), outcome.size_name,
                       size_label(static_cast<double>(outcome.full_size)), outcome.size_name,
                       size_label(two_digits(prediction.passes_up_to)));
}

}  // namespace

std::string cpu_text(const ProgramTiming& program) {
    if (program.runs == 0) return "";
    const bool needs_a_digit = program.cpu > Seconds(0.00995) && program.cpu < Seconds(0.09995);
    return (program.cut_short ? "> " : "") + (needs_a_digit
                                                  ? fmt::format("{:.1f} ms", milliseconds(program.cpu))
                                                  : format_duration(program.cpu));
}

std::string margin_text(const ProgramTiming& program, const Limits& limits) {
    if (program.runs == 0 || program.verdict != Verdict::ac) return "";
    const double percent = 100 * program.cpu / limits.time;
    return percent < 1 ? "< 1%" : fmt::format("{:.0f}%", percent);
}

std::string ratio_text(const ProgramTiming& program) {
    if (!program.ratio) return "";
    return program.ratio->high == 1 ? "fastest" : interval_text(*program.ratio);
}

std::string growth_text(const ProgramTiming& program) {
    return program.growth ? program.growth->text() : "";
}

std::string conclusion_text(const TimingOutcome& outcome) {
    if (outcome.programs.size() < 2 || !outcome.programs[1].ratio) return "";
    std::vector<std::string> level;
    for (const ProgramTiming& program : outcome.programs) {
        if (program.ratio && !program.clearly_slower) level.push_back(program.program);
    }
    const std::string last = level.back();
    level.pop_back();
    if (!level.empty())
        return fmt::format("no clear difference between {} and {}", joined(level, ", "), last);
    return fmt::format("{} is the fastest; {} takes {} times as long", last, outcome.programs[1].program,
                       factor(outcome.programs[1].ratio->value));
}

std::vector<std::string> notes_on(const ProgramTiming& program, const TimingOutcome& outcome) {
    std::vector<std::string> notes = program.shares ? program.shares->cures : std::vector<std::string>();
    notes.insert(notes.begin(), {prediction_text(program, outcome), baseline_text(program)});
    std::erase(notes, "");
    return notes;
}

}  // namespace gauntlet
