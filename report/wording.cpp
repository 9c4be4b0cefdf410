#include "report/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "base/text.h"

namespace gauntlet {
namespace {

std::string prefix_of(const ProblemRecord& problem, const Record& record) {
    return record.problems.size() > 1 ? problem.name + ": " : "";
}

void add_labelled(std::string_view label, std::string_view text, std::string& lines) {
    for (const std::string_view line : split_lines(text))
        lines += fmt::format("  {:<11} {}\n", std::exchange(label, ""), line);
}

}  // namespace

std::string headline(const Record& record) {
    std::set<std::pair<std::string, std::string>> failed;
    for (const auto& [problem, finding] : findings_of(record, false)) {
        if (finding->verdict != Verdict::je) failed.emplace(problem->name, finding->program);
    }
    if (!failed.empty()) return counted(failed.size(), "program") + " failed";
    switch (record.standing()) {
        case Standing::passed: return "Nothing wrong was found";
        case Standing::failed: return "The run failed";
        case Standing::unproven: return "Not a pass: the run is incomplete";
        case Standing::broken: return "The jury or the machine failed";
        case Standing::interrupted: break;
    }
    return "The run was interrupted";
}

std::string_view standing_name(Standing standing) {
    constexpr std::string_view names[] = {"passed", "failed", "incomplete", "broken"};
    return standing == Standing::interrupted ? "interrupted" : names[static_cast<int>(standing)];
}

std::string date_text(std::int64_t time, const char* format) {
    const std::time_t seconds = time;
    std::tm parts{};
    char text[64];
    return {text,
            gmtime_r(&seconds, &parts) != nullptr ? std::strftime(text, sizeof text, format, &parts) : 0};
}

std::vector<std::string> facts_of(const Record& record) {
    std::vector<std::string> facts;
    if (record.problems.size() > 1) facts.push_back(counted(record.problems.size(), "problem"));
    facts.push_back(counted(record.cases(), record.command == "judge" ? "test" : "case"));
    if (const std::uint64_t caught = record.count_findings(true); caught > 0)
        facts.push_back(counted(caught, "known fault") + " caught");
    if (record.time > Seconds(0)) facts.push_back(format_duration(record.time));
    if (!record.shards.empty()) facts.push_back(record.shards);
    if (record.seed) facts.push_back(fmt::format("seed {}", *record.seed));
    return facts;
}

std::vector<std::string> facts_of(const FindingRecord& finding) {
    std::vector<std::string> facts;
    if (finding.nights > 0 && !finding.declared)
        facts.push_back(finding.nights == 1 ? "new tonight" : counted(finding.nights, "night") + " in a row");
    facts.insert(facts.end(), finding.notes.begin(), finding.notes.end());
    if (finding.sightings > 1) facts.push_back(fmt::format("seen {} times", finding.sightings));
    return facts;
}

std::string limits_text(const ProblemRecord& problem) {
    if (problem.time_limit <= Seconds(0)) return "";
    return fmt::format("limits {} and {}", format_duration(problem.time_limit),
                       format_bytes(problem.memory_limit));
}

std::string role_text(const ProgramRecord& program) {
    if (!program.expected.empty()) return "declares " + program.expected;
    return program.is_reference ? "reference" : "";
}

std::string score_text(const Score* score) {
    if (score == nullptr) return "";
    if (score->is_unchecked()) return score->slowest > Seconds(0) ? "ran" : "";
    return std::string(name_of(score->verdict)) + (score->declared ? " as declared" : "");
}

std::vector<Remark> complaints_of(const Record& record) {
    std::vector<Remark> remarks;
    remarks.reserve(record.complaints.size());
    for (const Complaint& complaint : record.complaints)
        remarks.push_back({complaint.text, complaint.standing});
    for (const ProblemRecord& problem : record.problems) {
        for (const Complaint& complaint : problem.complaints)
            remarks.push_back({prefix_of(problem, record) + complaint.text, complaint.standing});
    }
    return remarks;
}

std::vector<Remark> warnings_of(const Record& record) {
    std::vector<Remark> remarks;
    remarks.reserve(record.warnings.size());
    for (const std::string& warning : record.warnings) remarks.push_back({warning});
    for (const ProblemRecord& problem : record.problems) {
        for (const std::string& warning : problem.warnings)
            remarks.push_back({prefix_of(problem, record) + warning});
    }
    return remarks;
}

std::vector<PlacedFinding> findings_of(const Record& record, bool declared) {
    std::vector<PlacedFinding> found;
    for (const ProblemRecord& problem : record.problems) {
        for (const FindingRecord& finding : problem.findings) {
            if (finding.declared == declared) found.push_back({&problem, &finding});
        }
    }
    std::stable_partition(found.begin(), found.end(),
                          [](const PlacedFinding& one) { return one.finding->nights <= 1; });
    return found;
}

std::string details_text(const FindingRecord& finding) {
    std::string lines;
    for (const auto& [label, passage] : finding.exhibits) {
        const std::string place =
            passage.first_line > 1 ? fmt::format("(from line {})\n", passage.first_line) : "";
        add_labelled(label, passage.bytes == 0 ? "(nothing)" : place + passage.text(), lines);
    }
    add_labelled("why", finding.message, lines);
    add_labelled("hint", finding.hint, lines);
    add_labelled("replay", finding.replay_command(), lines);
    return printable(lines);
}

}  // namespace gauntlet
