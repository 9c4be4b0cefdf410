#include "nightly/record.h"

#include <algorithm>
#include <set>

#include "judge/finding.h"

namespace gauntlet {
namespace {

// A generator may earn a differently worded warning in every step.
constexpr std::size_t most_remarks = 40;

template <class Item>
void add_new(std::vector<Item>& items, const std::vector<Item>& more, std::size_t most = SIZE_MAX) {
    for (const Item& item : more) {
        if (items.size() < most && std::ranges::find(items, item) == items.end()) items.push_back(item);
    }
}

void add_finding(std::vector<FindingRecord>& findings, const FindingRecord& finding) {
    const auto known = std::ranges::find_if(
        findings, [&](const FindingRecord& other) { return other.has_cause_of(finding); });
    if (known == findings.end()) {
        findings.push_back(finding);
        return;
    }
    const std::uint64_t sightings = known->sightings + finding.sightings;
    if (std::pair(finding.saved.empty(), finding.input_bytes) <
        std::pair(known->saved.empty(), known->input_bytes))
        *known = finding;
    known->sightings = sightings;
}

}  // namespace

bool FindingRecord::has_cause_of(const FindingRecord& other) const {
    return program == other.program && verdict == other.verdict && declared == other.declared &&
           (location == other.location || location.empty() || other.location.empty());
}

std::string FindingRecord::replay_command(bool whole_paths) const {
    if (replay.empty()) return "";
    std::vector<CommandWord> words = replay;
    if (!saved.empty()) words.insert(words.end(), {{"--case"}, {"", saved}});
    return command_text(words, whole_paths);
}

const Score* ProgramRecord::score(const std::string& check) const {
    const auto found = std::ranges::find(scores, check, &Score::check);
    return found == scores.end() ? nullptr : &*found;
}

void ProgramRecord::add(const Score& more) {
    const auto known = std::ranges::find(scores, more.check, &Score::check);
    if (known == scores.end()) {
        scores.push_back(more);
        return;
    }
    if (known->verdict == Verdict::ac || (more.is_failure() && !known->is_failure())) {
        known->verdict = more.verdict;
        known->declared = more.declared;
    }
    known->compared += more.compared;
    known->slowest = std::max(known->slowest, more.slowest);
}

Seconds ProgramRecord::slowest() const {
    Seconds most{0};
    for (const Score& one : scores) most = std::max(most, one.slowest);
    return most;
}

std::uint64_t ProgramRecord::compared() const {
    std::uint64_t sum = 0;
    for (const Score& one : scores) sum += one.compared;
    return sum;
}

ProgramRecord& ProblemRecord::program(const std::string& program_name) {
    const auto known = std::ranges::find(programs, program_name, &ProgramRecord::name);
    return known != programs.end() ? *known : programs.emplace_back(ProgramRecord{program_name});
}

void ProblemRecord::add(const ProblemRecord& more) {
    if (title.empty()) title = more.title;
    if (size_name.empty()) size_name = more.size_name;
    time_limit = std::max(time_limit, more.time_limit);
    memory_limit = std::max(memory_limit, more.memory_limit);
    cases += more.cases;
    add_new(checks, more.checks);
    for (const ProgramRecord& other : more.programs) {
        ProgramRecord& own = program(other.name);
        if (own.expected.empty()) own.expected = other.expected;
        if (other.speed) own.speed = other.speed;
        own.is_reference |= other.is_reference;
        own.memory = std::max(own.memory, other.memory);
        for (const Score& score : other.scores) own.add(score);
    }
    for (const FindingRecord& finding : more.findings) add_finding(findings, finding);
    add_new(complaints, more.complaints);
    add_new(warnings, more.warnings, most_remarks);
}

Standing ProblemRecord::standing() const {
    Standing standing = Standing::passed;
    for (const Complaint& complaint : complaints) standing = worse(standing, complaint.standing);
    for (const FindingRecord& finding : findings) {
        if (!finding.declared)
            standing = worse(standing, finding.verdict == Verdict::je ? Standing::broken : Standing::failed);
    }
    return standing;
}

NightSummary NightSummary::of(const Record& record) {
    NightSummary night{record.started, record.standing(), record.cases(), record.count_findings(false)};
    for (const ProblemRecord& problem : record.problems) {
        for (const ProgramRecord& program : problem.programs) {
            if (program.speed && program.speed->cpu > Seconds(0))
                night.times.push_back({problem.name, program.name, program.speed->cpu});
        }
    }
    return night;
}

Standing Record::standing() const {
    Standing standing = Standing::passed;
    for (const Complaint& complaint : complaints) standing = worse(standing, complaint.standing);
    for (const ProblemRecord& problem : problems) standing = worse(standing, problem.standing());
    return standing;
}

std::uint64_t Record::cases() const {
    std::uint64_t sum = 0;
    for (const ProblemRecord& problem : problems) sum += problem.cases;
    return sum;
}

std::uint64_t Record::count_findings(bool declared) const {
    std::uint64_t sum = 0;
    for (const ProblemRecord& problem : problems) {
        // A known fault is one, in however many places it shows.
        std::set<std::string> caught;
        for (const FindingRecord& finding : problem.findings) {
            if (finding.declared == declared && (!declared || caught.insert(finding.program).second)) ++sum;
        }
    }
    return sum;
}

}  // namespace gauntlet
