#include <cmath>
#include <nlohmann/json.hpp>

#include "report/json.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

// JSON has no infinity.
double rounded(double value) {
    return std::abs(value) < 1e9 ? std::round(value * 1e4) / 1e4 : std::min(value, 1e300);
}

double in_ms(Seconds time) {
    return rounded(milliseconds(time));
}

Json if_known(bool is_known, Json value) {
    return is_known ? std::move(value) : Json();
}

Json json_of(const ProgramTiming& program, const Limits& limits) {
    const bool is_timed = program.runs > 0;
    const bool is_ranked = program.ratio.has_value();
    const Estimate ratio = program.ratio.value_or(Estimate());
    Json json = {{"program", program.program},
                 {"verdict", name_of(program.verdict)},
                 {"cpu_ms", if_known(is_timed, in_ms(program.cpu))},
                 {"wall_ms", if_known(is_timed, in_ms(program.wall))},
                 {"memory_kb", program.memory / kibibyte},
                 {"of_limit", if_known(is_timed, rounded(program.cpu / limits.time))},
                 {"runs", program.runs},
                 {"worst_input", if_known(is_timed, program.worst_input)},
                 {"cut_short", program.cut_short},
                 {"checked", program.checked},
                 {"bounded", program.bounded},
                 {"ratio", if_known(is_ranked, rounded(ratio.value))},
                 {"ratio_low", if_known(is_ranked, rounded(ratio.low))},
                 {"ratio_high", if_known(is_ranked, rounded(ratio.high))},
                 {"clearly_slower", program.clearly_slower},
                 {"exponent", program.growth ? Json(rounded(program.growth->exponent)) : Json()},
                 {"growth", if_known(program.growth.has_value(), growth_text(program))},
                 {"ladder", Json::array()}};
    for (const Rung& rung : program.ladder)
        json["ladder"].push_back({{"size", rung.size}, {"cpu_ms", in_ms(rung.cpu)}});
    if (program.growth && program.growth->prediction) {
        json["predicted_ms"] = in_ms(program.growth->prediction->time);
        json["passes_up_to"] = program.growth->prediction->passes_up_to;
    }
    if (const std::optional<Shares>& shares = program.shares) {
        json.update({{"start_up_ms", in_ms(shares->start_up)},
                     {"reading_ms", in_ms(shares->reading)},
                     {"writing_ms", in_ms(shares->writing)},
                     {"cures", shares->cures}});
    }
    if (const std::optional<BaselineCheck>& check = program.baseline) {
        json["baseline"] = {{"cpu_ms", in_ms(check->cpu)},
                            {"ratio", rounded(check->ratio.value)},
                            {"ratio_low", rounded(check->ratio.low)},
                            {"ratio_high", rounded(check->ratio.high)},
                            {"slower", check->slower}};
    }
    return json;
}

template <class Outcome>
std::string document(Json json, const Outcome& outcome) {
    json["findings"] = gauntlet::json_of(outcome.findings);
    return json_result(std::move(json), outcome.warnings, outcome.objections, outcome.standing);
}

}  // namespace

std::string json_text(const TimingOutcome& outcome) {
    Json programs = Json::array();
    for (const ProgramTiming& program : outcome.programs)
        programs.push_back(json_of(program, outcome.limits));
    return document({{"seed", outcome.seed},
                     {"seconds", outcome.time.count()},
                     {"inputs", outcome.inputs},
                     {"size_field", if_known(outcome.full_size > 0, outcome.size_name)},
                     {"full_size", if_known(outcome.full_size > 0, outcome.full_size)},
                     {"programs", programs}},
                    outcome);
}

std::string json_text(const HackOutcome& outcome) {
    Json programs = Json::array();
    for (const ProgramHack& program : outcome.programs) {
        const bool has_usual = program.usual > Seconds(0);
        programs.push_back({{"program", program.program},
                            {"verdict", name_of(program.verdict)},
                            {"inputs", program.inputs},
                            {"random_ms", if_known(has_usual, in_ms(program.usual))},
                            {"slowest_ms", in_ms(program.slowest)},
                            {"slowdown", has_usual ? Json(rounded(program.slowest / program.usual)) : Json()},
                            {"cut_short", program.cut_short},
                            {"recipe", program.recipe},
                            {"input", if_known(!program.saved.empty(), program.saved.string())}});
    }
    return document({{"seed", outcome.seed},
                     {"cases", outcome.cases},
                     {"seconds", outcome.time.count()},
                     {"programs", programs}},
                    outcome);
}

}  // namespace gauntlet
