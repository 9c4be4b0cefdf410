#include "report/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/package.h"

namespace gauntlet {
namespace {

constexpr int format_version = 1;
constexpr std::size_t longest_text = 4096;

std::string brief(std::string_view text) {
    return printable(shortened(text, longest_text));
}

double rounded_milliseconds(Seconds time) {
    return std::round(milliseconds(time) * 1000) / 1000;
}

Json json_of(const std::optional<FieldRange>& range) {
    return range ? Json::array({range->low, range->high}) : Json();
}

Json coverage_of(const StressOutcome& outcome) {
    Json fields = Json::array();
    for (const FieldCoverage& field : outcome.fields)
        fields.push_back({{"name", field.bounds.name},
                          {"bounds", json_of(field.bounds)},
                          {"compared", json_of(field.compared)},
                          {"run", json_of(field.run)}});
    return {{"partly_compared", outcome.coverage.partial}, {"only_run", outcome.coverage.uncompared},
            {"stored", outcome.stored_compared},           {"exhaustive", outcome.every_input_within},
            {"slow_references", outcome.slow_references},  {"fields", fields}};
}

}  // namespace

std::string json_document(const Json& fields) {
    Json document = {{"format", format_version}};
    document.update(fields);
    return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::string json_result(Json fields, const std::vector<std::string>& warnings,
                        const std::vector<std::string>& objections, Standing standing) {
    fields.update(
        {{"warnings", warnings}, {"objections", objections}, {"status", static_cast<int>(standing)}});
    if (standing == Standing::unproven) fields["error"] = objections.front();
    return json_document(fields);
}

Json json_of(const Finding& finding) {
    Json json = {{"program", finding.program},
                 {"verdict", name_of(finding.verdict)},
                 {"input", finding.saved.empty() ? Json() : Json(finding.saved.string())},
                 {"replay", finding.replay.empty() ? Json() : Json(command_text(finding.replay, true))},
                 {"message", brief(finding.message)},
                 {"declared", finding.declared},
                 {"flaky", finding.flaky},
                 {"group", finding.group}};
    if (!finding.diagnosis.file.empty()) json["location"] = finding.diagnosis.location();
    if (!finding.diagnosis.cause.empty()) json["cause"] = brief(finding.diagnosis.cause);
    if (finding.input) json["tokens"] = token_count(*finding.input);
    if (finding.unsaved) json["input_text"] = *finding.input;
    if (finding.expected) json["expected"] = brief(*finding.expected);
    if (finding.output) json["got"] = brief(*finding.output);
    for (const AnswerGroup& group : finding.answers)
        json["answers"].push_back({{"programs", group.programs}, {"output", brief(group.output)}});
    if (!finding.errors.empty()) json["stderr"] = brief(finding.errors);
    if (!finding.transcript.empty()) json["transcript"] = printable(finding.transcript);
    if (!finding.remarks.empty()) json["notes"] = finding.remarks;
    return json;
}

Json json_of(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) list.push_back(json_of(finding));
    return list;
}

std::string json_text(const StressOutcome& outcome) {
    Json programs = Json::array();
    for (const ProgramOutcome& program : outcome.programs) {
        programs.push_back({{"program", program.program},
                            {"verdict", program.is_undecided ? Json() : Json(name_of(program.verdict))},
                            {"expected", program.expect.text()},
                            {"compared", program.compared},
                            {"launch", program.launch}});
    }
    const Json json = {{"seed", outcome.seed},
                       {"cases", outcome.coverage.complete},
                       {"seconds", outcome.time.count()},
                       {"findings", json_of(outcome.findings)},
                       {"programs", programs},
                       {"coverage", coverage_of(outcome)},
                       {"undefined_behaviour", json_of(outcome.suspicions)}};
    return json_result(json, outcome.warnings, outcome.objections, outcome.standing);
}

std::string json_text(const Scoreboard& board) {
    Json results = Json::array();
    Json unchecked = Json::array();
    for (const Row& row : board.rows) {
        for (std::size_t test = 0; test < board.tests.size(); ++test) {
            const std::optional<Cell>& cell = row.cells[test];
            if (!cell) continue;
            Json result = {{"program", row.program},
                           {"test", board.tests[test]},
                           {"verdict", name_of(cell->verdict)},
                           {"cpu_ms", rounded_milliseconds(cell->cpu)},
                           {"wall_ms", rounded_milliseconds(cell->wall)},
                           {"memory_kb", cell->memory / kibibyte}};
            if (!cell->message.empty()) result["message"] = brief(cell->message);
            if (cell->unchecked) result.erase("verdict");
            (cell->unchecked ? unchecked : results).push_back(std::move(result));
        }
    }
    Json json = {{"results", results},
                 {"unchecked", unchecked},
                 {"findings", json_of(board.findings)},
                 {"time_limit_ms", rounded_milliseconds(board.limits.time)}};
    if (board.package) json["package"] = json_of(*board.package);
    if (board.seed) json["seed"] = *board.seed;
    return json_result(json, board.warnings, board.objections, board.standing);
}

std::string json_error(std::string_view message) {
    return json_document({{"error", printable(message)}});
}

}  // namespace gauntlet
