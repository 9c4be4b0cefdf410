#include "report/audit_words.h"

#include <fmt/core.h>

#include "base/text.h"

namespace gauntlet {

std::string audit_headline(const AuditReport& report) {
    if (const std::size_t escaped = report.count(AuditedMutant::Fate::escaped); escaped > 0)
        return fmt::format("{} {} the tests", counted(escaped, "wrong program"),
                           escaped == 1 ? "passes" : "pass");
    if (!report.checker.findings.empty()) return "The checker has a bug";
    return report.validator.findings.empty() ? "" : "The validator and the spec disagree";
}

std::string location_text(const AuditReport& report, const AuditedMutant& mutant) {
    return fmt::format("{}:{}", report.model, mutant.line);
}

std::string change_text(const AuditedMutant& mutant) {
    const auto flat = [](const Passage& lines) { return joined(split_words(lines.text()), " "); };
    return fmt::format("{} → {}", flat(mutant.original), flat(mutant.changed));
}

std::string_view name_of(Unreached::Kind kind) {
    constexpr std::string_view names[] = {"bound", "edge case", "lines"};
    return names[static_cast<int>(kind)];
}

std::string near_limit_text(const NearLimit& near, Seconds limit) {
    return fmt::format("{} {} {} on {}, {:.0f}% of the limit; {}", near.program,
                       near.is_meant_to_pass ? "needs" : "needs only", format_duration(near.time), near.test,
                       100 * (near.time / limit),
                       near.is_meant_to_pass ? "a slower judge may fail it"
                       : near.time < limit   ? "it is meant to be too slow"
                                             : "a faster judge may pass it");
}

std::vector<Finding> other_findings(const ProblemResult& result) {
    const AuditReport& report = *result.audit;
    std::set<std::size_t> own(report.checker.findings.begin(), report.checker.findings.end());
    own.insert(report.validator.findings.begin(), report.validator.findings.end());
    for (const AuditedMutant& mutant : report.mutants) {
        if (mutant.fate == AuditedMutant::Fate::escaped) own.insert(mutant.finding);
    }
    std::vector<Finding> others;
    for (std::size_t at = 0; at < result.findings.size(); ++at) {
        if (!own.contains(at)) others.push_back(result.findings[at]);
    }
    return others;
}

}  // namespace gauntlet
