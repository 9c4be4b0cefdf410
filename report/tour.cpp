#include "report/tour.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/json.h"

namespace gauntlet {
namespace {

Verdict verdict_of(const Tour::Stop& stop, std::size_t program) {
    const Verdict compared = stop.compared.programs[program].verdict;
    return compared == Verdict::ac ? stop.largest.rows[program].verdict() : compared;
}

Seconds longest_run(const Row& row) {
    return row.slowest() == nullptr ? Seconds(0) : row.slowest()->cpu;
}

std::string note_on(const Row& row) {
    if (row.slow) return "not held to the time limit";
    return std::ranges::count(row.cells, false, &std::optional<Cell>::has_value) > 0 ? "within its own bounds"
                                                                                     : "";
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
    table.add_heading({"problem", "solver", "cases compared", "time", "memory", "verdict"}, style);
    for (const Tour::Stop& stop : tour.stops) {
        for (std::size_t program = 0; program < stop.largest.rows.size(); ++program) {
            const Row& row = stop.largest.rows[program];
            table.add({program == 0 ? one_line(stop.compared.problem) : "", one_line(row.program),
                       with_commas(stop.compared.programs[program].compared),
                       format_duration(longest_run(row)), format_bytes(row.peak_memory()),
                       style.verdict(verdict_of(stop, program)), style.dim(note_on(row))});
        }
        trouble += findings_text(stop.compared.findings, false, style) +
                   findings_text(stop.largest.findings, false, style) +
                   remarks_text(stop.compared.warnings, stop.compared.objections, style) +
                   remarks_text({}, stop.largest.objections, style);
    }
    const Limits& limits = tour.stops.front().largest.limits;
    std::string text =
        "\n" + table.text() +
        style.dim(fmt::format(
            "Time and memory are the worst over the largest inputs, against {} and {}; seed {}.",
            format_duration(limits.time), format_bytes(limits.memory), tour.stops.front().compared.seed)) +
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
        for (std::size_t program = 0; program < stop.largest.rows.size(); ++program) {
            const Row& row = stop.largest.rows[program];
            solvers.push_back({{"problem", stop.compared.problem},
                               {"program", row.program},
                               {"cases", stop.compared.programs[program].compared},
                               {"cpu_ms", milliseconds(longest_run(row))},
                               {"memory_kb", row.peak_memory() / kibibyte},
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
