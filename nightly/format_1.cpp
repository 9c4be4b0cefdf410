#include "nightly/format_1.h"

#include <algorithm>

namespace gauntlet {
namespace {

using nlohmann::json;

void upgrade_finding(json& finding) {
    finding.update({{"weight", finding.at("declared") == true ? "declared" : "proven"},
                    {"flaky", false},
                    {"origin", ""},
                    {"doubt", ""},
                    {"pattern", ""},
                    {"guess", json::array()},
                    {"tokens", 0},
                    {"tokens_before", 0}});
    for (json& exhibit : finding.at("exhibits")) {
        constexpr std::string_view answer_of = "answer of ";
        const std::string label = exhibit.at("label");
        const bool is_answer = label.starts_with(answer_of);
        exhibit.update(
            {{"kind", is_answer ? "answer" : label},
             {"programs", is_answer ? json::array({label.substr(answer_of.size())}) : json::array()}});
    }
}

void upgrade_program(json& program) {
    json scores = json::object();
    for (json& score : program.at("scores")) {
        score.update({{"test_cases", score.at("compared")}, {"is_exhaustive", false}});
        scores[score.at("check").get<std::string>()] = score;
    }
    program["scores"] = scores;
    json& speed = program.at("speed");
    if (speed.is_null()) {
        speed = {{"runs", 0}, {"cpu", 0.0}, {"note", ""}, {"growth", ""}, {"ladder", json::array()}};
    } else {
        speed["runs"] = 1;
    }
}

}  // namespace

void upgrade_from_format_1(json& line) {
    if (line.contains("plan")) {
        for (json& problem : line["plan"].at("problems")) problem["data_fingerprint"] = "";
    }
    if (!line.contains("step")) return;
    json& result = line["step"].at("result");
    std::ranges::for_each(result.at("findings"), upgrade_finding);
    std::ranges::for_each(result.at("programs"), upgrade_program);
    json& notices = result["notices"] = json::array();
    const json kinds_by_status = {"warning", "not_as_declared", "not_done", "jury_fault"};
    for (const json& text : result.at("warnings"))
        notices.push_back({{"text", text}, {"kind", "warning"}, {"subject", ""}});
    for (const json& complaint : result.at("complaints"))
        notices.push_back({{"text", complaint.at("text")},
                           {"kind", kinds_by_status.at(complaint.at("standing").get<std::size_t>())},
                           {"subject", ""}});
}

}  // namespace gauntlet
