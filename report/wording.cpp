#include "report/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "report/audit_words.h"

namespace gauntlet {
namespace {

std::vector<Notice> notices_of(const Outcome& outcome, bool warnings) {
    std::vector<Notice> all(outcome.notices.begin(), outcome.notices.end());
    for (const ProblemResult& problem : outcome.problems) {
        for (const Notice& notice : problem.notices)
            all.push_back(
                {(outcome.problems.size() > 1 ? problem.name + ": " : "") + notice.text, notice.kind});
    }
    std::erase_if(all,
                  [&](const Notice& notice) { return (notice.kind == Notice::Kind::warning) != warnings; });
    return all;
}

}  // namespace

std::string headline(const Outcome& outcome) {
    if (outcome.command == Outcome::Command::audit) {
        if (std::string own = audit_headline(*outcome.problem().audit); !own.empty()) return own;
    }
    std::set<std::pair<std::string, std::string>> failed;
    for (const auto& [problem, finding] : findings_of(outcome, false)) {
        if (finding->status() != Status::failed) continue;
        for (const std::string& program : finding->programs()) failed.emplace(problem->name, program);
    }
    if (!failed.empty()) return counted(failed.size(), "program") + " failed";
    switch (outcome.status()) {
        case Status::passed: return "Nothing wrong was found";
        case Status::failed: return "The run failed";
        case Status::inconclusive: return "Inconclusive: this is not a pass";
        case Status::broken: return "A program of the jury, or the machine, failed";
        case Status::interrupted: break;
    }
    return "The run was interrupted";
}

std::string_view status_name(Status status) {
    constexpr std::string_view names[] = {"passed", "failed", "inconclusive", "broken"};
    return status == Status::interrupted ? "interrupted" : names[static_cast<int>(status)];
}

std::string date_text(std::int64_t time, const char* format) {
    const std::time_t seconds = time;
    std::tm parts{};
    char text[64];
    return {text,
            gmtime_r(&seconds, &parts) != nullptr ? std::strftime(text, sizeof text, format, &parts) : 0};
}

std::vector<Figure> figures_of(const Outcome& outcome) {
    std::vector<Figure> figures;
    const auto add = [&](std::uint64_t count, const std::string& noun, const char* rest = "") {
        figures.push_back({with_commas(count), noun + (count == 1 ? "" : "s") + rest});
    };
    // Stored inputs run first, and a failure on one of them leaves no generated input to count.
    if (outcome.cases() > 0 || outcome.count_findings(false) == 0)
        add(outcome.cases(), outcome.command == Outcome::Command::judge ? "test" : "input");
    if (outcome.command == Outcome::Command::stress && outcome.problem().coverage.stored > 0)
        add(outcome.problem().coverage.stored, "stored input");
    if (const std::uint64_t caught = outcome.count_findings(true); caught > 0)
        add(caught, "known bug", " caught");
    return figures;
}

std::vector<std::string> facts_of(const Outcome& outcome) {
    std::vector<std::string> facts;
    if (outcome.problems.size() > 1) facts.push_back(counted(outcome.problems.size(), "problem"));
    for (const Figure& figure : figures_of(outcome)) facts.push_back(figure.number + " " + figure.label);
    if (outcome.time > Seconds(0)) facts.push_back(format_duration(outcome.time));
    if (!outcome.shards.empty()) facts.push_back(outcome.shards);
    if (outcome.seed) facts.push_back(fmt::format("seed {}", *outcome.seed));
    return facts;
}

std::vector<std::string> facts_of(const Finding& finding) {
    std::vector<std::string> facts;
    if (finding.nights > 0 && !finding.is_declared())
        facts.push_back(finding.nights == 1 ? "new tonight" : counted(finding.nights, "night") + " in a row");
    if (!finding.origin.empty()) facts.push_back(finding.origin);
    if (finding.tokens_before > finding.tokens)
        facts.push_back(fmt::format("shrunk from {} to {}", counted(finding.tokens_before, "token"),
                                    with_commas(finding.tokens)));
    if (finding.tokens_before > 0 && finding.tokens_before <= finding.tokens)
        facts.emplace_back("values shrunk");
    if (finding.is_declared()) facts.emplace_back("as expected");
    if (finding.weight == Weight::guess) facts.emplace_back("a guess: this input may not be valid");
    if (finding.flaky)
        facts.emplace_back(finding.weight == Weight::unconfirmed ? "seen once, and not again"
                                                                 : "flaky: it does not fail every time");
    if (finding.sightings > 1) facts.push_back(fmt::format("seen {} times", finding.sightings));
    return facts;
}

std::string limits_text(const ProblemResult& problem) {
    if (problem.limits.time <= Seconds(0)) return "";
    return fmt::format("limits {} and {}", format_duration(problem.limits.time),
                       format_bytes(problem.limits.memory));
}

std::string role_text(const ProgramResult& program) {
    if (!program.expected.empty()) return "must get " + program.expected;
    return program.is_reference ? "reference" : "";
}

std::string score_text(const Score* score) {
    if (score == nullptr) return "";
    if (score->is_unchecked()) return score->cpu > Seconds(0) ? "ran" : "";
    return std::string(name_of(score->verdict)) + (score->declared ? " as expected" : "");
}

std::size_t tests_passed(const ProgramResult& program) {
    return std::ranges::count_if(program.scores, [](const auto& cell) {
        return cell.second.verdict == Verdict::ac && !cell.second.is_unchecked();
    });
}

std::vector<Notice> objections_of(const Outcome& outcome) {
    return notices_of(outcome, false);
}

std::vector<Notice> warnings_of(const Outcome& outcome) {
    return notices_of(outcome, true);
}

std::vector<PlacedFinding> findings_of(const Outcome& outcome, bool declared) {
    std::vector<PlacedFinding> found;
    for (const ProblemResult& problem : outcome.problems) {
        for (const Finding& finding : problem.findings) {
            if (declared ? finding.is_declared() : finding.is_news()) found.push_back({&problem, &finding});
        }
    }
    std::stable_partition(found.begin(), found.end(),
                          [](const PlacedFinding& one) { return one.finding->nights <= 1; });
    return found;
}

std::string verdict_text(const Finding& finding) {
    return std::string(name_of(finding.verdict)) +
           (finding.weight == Weight::guess || finding.weight == Weight::unconfirmed ? "?" : "");
}

}  // namespace gauntlet
