// What came of a night, of one of its steps, or of one command: the one record that journals store and
// that the HTML, Markdown and JUnit reports are written from. Its size does not grow with inputs or cases.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/problem.h"
#include "nightly/passage.h"
#include "timing/timing.h"

namespace gauntlet {

// A text that belongs to a finding: "input", "expected", "got", "stderr".
struct Exhibit {
    std::string label;
    Passage passage;
};

struct FindingRecord {
    std::string program;
    Verdict verdict = Verdict::ac;
    std::string check;  // the column of the verdict table in which it showed
    bool declared = false;
    std::string message;
    std::string hint;
    std::string location;
    std::vector<std::string> notes;
    std::vector<Exhibit> exhibits;
    std::uint64_t input_bytes = 0;
    fs::path saved;
    std::vector<CommandWord> replay;  // without its --case
    std::uint64_t sightings = 1;
    std::uint64_t nights = 0;  // in a row, this one included; 0 without earlier nights

    bool has_cause_of(const FindingRecord& other) const;
    std::string replay_command(bool whole_paths = false) const;  // empty if there is none
};

// One program in one column of the verdict table: a test, or an activity of a night.
struct Score {
    std::string check;
    Verdict verdict = Verdict::ac;
    bool declared = false;
    std::uint64_t compared = 0;  // AC with 0 only says that the runs ended well
    Seconds slowest{0};          // 0 unless fresh processes were measured

    bool is_failure() const { return verdict != Verdict::ac && !declared; }
    bool is_unchecked() const { return verdict == Verdict::ac && compared == 0; }
};

struct SpeedRecord {
    Seconds cpu{0};    // the median on its worst input
    std::string note;  // how it compares with the fastest, and with its baseline
    std::string growth;
    std::vector<Rung> ladder;
};

struct ProgramRecord {
    std::string name;
    std::string expected;  // empty for a program that must pass
    bool is_reference = false;
    std::vector<Score> scores;
    std::uint64_t memory = 0;
    std::optional<SpeedRecord> speed;

    const Score* score(const std::string& check) const;
    void add(const Score& more);
    Seconds slowest() const;
    std::uint64_t compared() const;
};

// Why this is no pass, where no finding says so.
struct Complaint {
    Standing standing = Standing::failed;
    std::string text;

    bool operator==(const Complaint&) const = default;
};

struct ProblemRecord {
    std::string name;
    std::string title;
    Seconds time_limit{0};
    std::uint64_t memory_limit = 0;
    std::string size_name;  // what grows along the ladders
    std::uint64_t cases = 0;
    std::vector<std::string> checks;
    std::vector<ProgramRecord> programs;
    std::vector<FindingRecord> findings;
    std::vector<Complaint> complaints;
    std::vector<std::string> warnings;

    ProgramRecord& program(const std::string& program_name);  // added if need be

    // Sums the counts and keeps the worse verdicts. Of findings with one cause, the shortest input stays.
    void add(const ProblemRecord& more);

    Standing standing() const;
};

struct Record;

// A night in the trend.
struct NightSummary {
    struct Time {
        std::string problem;
        std::string program;
        Seconds cpu{0};
    };

    std::int64_t started = 0;
    Standing standing = Standing::passed;
    std::uint64_t cases = 0;
    std::uint64_t failures = 0;
    std::vector<Time> times;

    static NightSummary of(const Record& record);
};

struct Record {
    std::string command;
    std::optional<std::uint64_t> seed;
    std::int64_t started = 0;  // seconds since 1970
    Seconds time{0};
    std::string shards;  // "shard 2 of 4", "4 shards"; empty for a run on one machine
    std::vector<ProblemRecord> problems;
    std::vector<Complaint> complaints;
    std::vector<std::string> warnings;
    std::vector<NightSummary> trend;  // oldest first, and this night last; empty without earlier ones

    Standing standing() const;
    std::uint64_t cases() const;
    std::uint64_t count_findings(bool declared) const;
};

}  // namespace gauntlet
