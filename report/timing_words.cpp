#include "report/timing_words.h"

#include <fmt/core.h>

#include "base/text.h"
#include "report/plot_scale.h"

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

std::string prediction_text(const Speed& speed, const ProblemResult& result) {
    if (!speed.growth || !speed.growth->prediction) return "";
    const Prediction& prediction = *speed.growth->prediction;
    return fmt::format("{} at {} = {}; passes up to {} ≈ {}", roughly(prediction.time), result.size_name,
                       size_label(static_cast<double>(result.full_size)), result.size_name,
                       size_label(two_digits(prediction.passes_up_to)));
}

}  // namespace

std::string timed_verdict_text(const ProblemResult& result, const ProgramResult& program) {
    return result.is_in_doubt(program) ? "-" : std::string(name_of(result.overall(program).verdict));
}

std::string cpu_text(const Speed& speed) {
    if (speed.runs == 0) return "";
    const bool needs_a_digit = speed.cpu > Seconds(0.00995) && speed.cpu < Seconds(0.09995);
    return (speed.cut_short ? "> " : "") +
           (needs_a_digit ? fmt::format("{:.1f} ms", milliseconds(speed.cpu)) : format_duration(speed.cpu));
}

std::string margin_text(const ProgramResult& program, const Limits& limits) {
    if (program.speed.runs == 0 || !program.failures().empty()) return "";
    const double percent = 100 * program.speed.cpu / limits.time;
    return percent < 1 ? "< 1%" : fmt::format("{:.0f}%", percent);
}

std::string ratio_text(const Speed& speed) {
    if (!speed.ratio) return "";
    return speed.ratio->high == 1 ? "fastest" : interval_text(*speed.ratio);
}

std::string growth_text(const Speed& speed) {
    return speed.growth ? speed.growth->text() : "";
}

std::string conclusion_text(const ProblemResult& result) {
    if (result.programs.size() < 2 || !result.programs[1].speed.ratio) return "";
    std::vector<std::string> level;
    for (const ProgramResult& program : result.programs) {
        if (program.speed.ratio && !program.speed.clearly_slower) level.push_back(program.name);
    }
    const std::string last = level.back();
    level.pop_back();
    if (!level.empty())
        return fmt::format("no clear difference between {} and {}", joined(level, ", "), last);
    return fmt::format("{} is the fastest; {} takes {} times as long", last, result.programs[1].name,
                       factor(result.programs[1].speed.ratio->value));
}

std::vector<std::string> notes_on(const Speed& speed, const ProblemResult& result) {
    std::vector<std::string> notes = speed.shares ? speed.shares->cures : std::vector<std::string>();
    notes.insert(
        notes.begin(),
        {prediction_text(speed, result),
         speed.baseline ? replaced(interval_text(speed.baseline->ratio), "×", "× its baseline") : ""});
    std::erase(notes, "");
    return notes;
}

}  // namespace gauntlet
