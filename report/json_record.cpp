#include <nlohmann/json.hpp>

#include "base/text.h"
#include "report/json.h"
#include "report/wording.h"
#include "report/writers.h"

namespace gauntlet {
namespace {

Json json_of_finding(const FindingRecord& finding, const std::string& problem) {
    Json json = {{"problem", problem},
                 {"program", finding.program},
                 {"verdict", name_of(finding.verdict)},
                 {"input", finding.saved.empty() ? Json() : Json(finding.saved.string())},
                 {"replay", finding.replay.empty() ? Json() : Json(finding.replay_command(true))},
                 {"message", finding.message},
                 {"declared", finding.declared},
                 {"check", finding.check},
                 {"sightings", finding.sightings}};
    if (!finding.location.empty()) json["location"] = finding.location;
    if (finding.nights > 0) json["nights"] = finding.nights;
    return json;
}

Json json_of_program(const ProgramRecord& program) {
    Json checks = Json::object();
    for (const Score& score : program.scores)
        checks[score.check] = {{"verdict", score.is_unchecked() ? Json() : Json(name_of(score.verdict))},
                               {"declared", score.declared},
                               {"compared", score.compared}};
    Json json = {{"program", program.name}, {"checks", checks}};
    if (program.speed)
        json.update({{"cpu_ms", milliseconds(program.speed->cpu)}, {"growth", program.speed->growth}});
    return json;
}

std::vector<std::string> texts_of(const std::vector<Remark>& remarks) {
    std::vector<std::string> texts(remarks.size());
    std::ranges::transform(remarks, texts.begin(), &Remark::text);
    return texts;
}

}  // namespace

std::string json_text(const Record& record) {
    Json findings = Json::array();
    for (const bool declared : {false, true}) {
        for (const auto& [problem, finding] : findings_of(record, declared))
            findings.push_back(json_of_finding(*finding, problem->name));
    }
    Json problems = Json::array();
    for (const ProblemRecord& problem : record.problems) {
        Json programs = Json::array();
        for (const ProgramRecord& program : problem.programs) programs.push_back(json_of_program(program));
        problems.push_back({{"problem", problem.name},
                            {"cases", problem.cases},
                            {"programs", programs},
                            {"status", static_cast<int>(problem.standing())}});
    }
    const Json json = {{"seed", record.seed ? Json(*record.seed) : Json()},
                       {"cases", record.cases()},
                       {"seconds", record.time.count()},
                       {"findings", findings},
                       {"problems", problems}};
    return json_result(json, texts_of(warnings_of(record)), texts_of(complaints_of(record)),
                       record.standing());
}

}  // namespace gauntlet
