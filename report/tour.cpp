#include "report/tour.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/json.h"
#include "report/timing.h"

namespace gauntlet {
namespace {

const ProgramOutcome& compared(const Tour::Stop& stop, const ProgramTiming& program) {
    return *std::ranges::find(stop.compared.programs, program.program, &ProgramOutcome::program);
}

Verdict verdict_of(const Tour::Stop& stop, const ProgramTiming& program) {
    const Verdict verdict = compared(stop, program).verdict;
    return verdict == Verdict::ac ? program.verdict : verdict;
}

std::string note_on(const ProgramTiming& program, const Style& style) {
    if (program.bounded) return style.dim("within its own bounds");
    return ratio_text(program) + (program.slow ? style.dim(", not held to the limit") : "");
}

}  // namespace

Standing Tour::standing() const {
    Standing all = caught ? caught->standing : Standing::passed;
    for (const Stop& stop : stops) all = worse(all, worse(stop.compared.standing, stop.largest.standing));
    return all;
}

std::string terminal_text(const Tour& tour, const Style& style) {
    std::string trouble;
    Table table("llrrrll");
    table.add_heading({"problem", "solver", "cases compared", "time", "memory", "verdict", "ratio"}, style);
    for (const Tour::Stop& stop : tour.stops) {
        for (const ProgramTiming& program : stop.largest.programs) {
            table.add({&program == stop.largest.programs.data() ? one_line(stop.compared.problem) : "",
                       one_line(program.program), with_commas(compared(stop, program).compared),
                       cpu_text(program), format_bytes(program.memory),
                       style.verdict(verdict_of(stop, program)), note_on(program, style)});
        }
        trouble += findings_text(stop.compared.findings, false, style) +
                   findings_text(stop.largest.findings, false, style) +
                   remarks_text(stop.compared.warnings, stop.compared.objections, style) +
                   remarks_text({}, stop.largest.objections, style);
    }
    const Limits& limits = tour.stops.front().largest.limits;
    std::string text =
        "\n" + table.text() +
        style.dim(fmt::format("Median CPU time on the largest inputs, against {} and {}; seed {}.",
                              format_duration(limits.time), format_bytes(limits.memory),
                              tour.stops.front().compared.seed)) +
        "\n\n" + trouble;
    if (!tour.caught) return text;
    return text +
           fmt::format("A submission to {} that is known to be faulty:\n\n", one_line(tour.caught->problem)) +
           findings_text(tour.caught->findings, true, style) +
           remarks_text({}, tour.caught->objections, style);
}

std::string json_text(const Tour& tour) {
    Json solvers = Json::array();
    Json findings = Json::array();
    const auto add = [&](const std::vector<Finding>& found) {
        for (const Finding& finding : found) findings.push_back(json_of(finding));
    };
    for (const Tour::Stop& stop : tour.stops) {
        for (const ProgramTiming& program : stop.largest.programs) {
            solvers.push_back({{"problem", stop.compared.problem},
                               {"program", program.program},
                               {"cases", compared(stop, program).compared},
                               {"cpu_ms", milliseconds(program.cpu)},
                               {"ratio", program.ratio ? Json(program.ratio->value) : Json()},
                               {"memory_kb", program.memory / kibibyte},
                               {"verdict", name_of(verdict_of(stop, program))}});
        }
        add(stop.compared.findings);
        add(stop.largest.findings);
    }
    if (tour.caught) add(tour.caught->findings);
    return json_document({{"seed", tour.stops.front().compared.seed},
                          {"solvers", solvers},
                          {"findings", findings},
                          {"status", static_cast<int>(tour.standing())}});
}

}  // namespace gauntlet
