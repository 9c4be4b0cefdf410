// The fields of `time`, `hack` and the tour.
#include <cmath>

#include "report/json/json.h"
#include "report/timing_words.h"

namespace gauntlet {
namespace {

double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

Json timing_of(const ProgramResult& program, const ProblemResult& result) {
    const Speed& speed = program.speed;
    const bool is_timed = speed.runs > 0;
    const bool is_ranked = speed.ratio.has_value();
    const Estimate ratio = speed.ratio.value_or(Estimate());
    Json json = {{"program", program.name},
                 {"verdict", name_of(result.overall(program).verdict)},
                 {"cpu_ms", if_known(is_timed, in_ms(speed.cpu))},
                 {"wall_ms", if_known(is_timed, in_ms(speed.wall))},
                 {"memory_kb", program.memory / kibibyte},
                 {"of_limit", if_known(is_timed, rounded(speed.cpu / result.limits.time))},
                 {"runs", speed.runs},
                 {"worst_input", if_known(is_timed, speed.worst_input)},
                 {"cut_short", speed.cut_short},
                 {"checked", program.compared() > 0},
                 {"bounded", speed.bounded},
                 {"ratio", if_known(is_ranked, rounded(ratio.value))},
                 {"ratio_low", if_known(is_ranked, rounded(ratio.low))},
                 {"ratio_high", if_known(is_ranked, rounded(ratio.high))},
                 {"clearly_slower", speed.clearly_slower},
                 {"exponent", speed.growth ? Json(rounded(speed.growth->exponent)) : Json()},
                 {"growth", if_known(speed.growth.has_value(), growth_text(speed))},
                 {"ladder", Json::array()}};
    for (const Rung& rung : speed.ladder)
        json["ladder"].push_back({{"size", rung.size}, {"cpu_ms", in_ms(rung.cpu)}});
    if (speed.growth && speed.growth->prediction)
        json.update({{"predicted_ms", in_ms(speed.growth->prediction->time)},
                     {"passes_up_to", speed.growth->prediction->passes_up_to}});
    if (const std::optional<Shares>& shares = speed.shares)
        json.update({{"start_up_ms", in_ms(shares->start_up)},
                     {"reading_ms", in_ms(shares->reading)},
                     {"writing_ms", in_ms(shares->writing)},
                     {"cures", shares->cures}});
    if (const std::optional<BaselineCheck>& check = speed.baseline) {
        json["baseline"] = {{"cpu_ms", in_ms(check->cpu)},
                            {"ratio", rounded(check->ratio.value)},
                            {"ratio_low", rounded(check->ratio.low)},
                            {"ratio_high", rounded(check->ratio.high)},
                            {"slower", check->slower}};
    }
    return json;
}

}  // namespace

Json time_fields(const ProblemResult& result) {
    Json programs = Json::array();
    for (const ProgramResult& program : result.programs) programs.push_back(timing_of(program, result));
    return {{"inputs", result.cases},
            {"size_field", if_known(result.full_size > 0, result.size_name)},
            {"full_size", if_known(result.full_size > 0, result.full_size)},
            {"programs", programs}};
}

Json hack_fields(const ProblemResult& result) {
    Json programs = Json::array();
    for (const ProgramResult& program : result.programs) {
        const SlowestInput& input = program.slowest_input;
        const bool has_usual = input.usual > Seconds(0);
        programs.push_back({{"program", program.name},
                            {"verdict", name_of(result.overall(program).verdict)},
                            {"inputs", input.inputs},
                            {"random_ms", if_known(has_usual, in_ms(input.usual))},
                            {"slowest_ms", in_ms(input.time)},
                            {"slowdown", has_usual ? Json(rounded(input.time / input.usual)) : Json()},
                            {"cut_short", input.cut_short},
                            {"recipe", input.recipe},
                            {"input", if_known(!input.saved.empty(), input.saved.string())}});
    }
    return {{"programs", programs}};
}

Json tour_fields(const Outcome& outcome) {
    Json solvers = Json::array();
    for (const ProblemResult& problem : outcome.problems) {
        for (const ProgramResult& program : problem.programs) {
            if (!program.expected.empty()) continue;
            solvers.push_back({{"problem", problem.name},
                               {"program", program.name},
                               {"cases", program.compared()},
                               {"cpu_ms", in_ms(program.speed.cpu)},
                               {"ratio", program.speed.ratio ? Json(program.speed.ratio->value) : Json()},
                               {"memory_kb", program.memory / kibibyte},
                               {"verdict", name_of(problem.overall(program).verdict)}});
        }
    }
    return {{"solvers", solvers}};
}

}  // namespace gauntlet
