#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "nightly/agenda.h"
#include "nightly/merge.h"
#include "nightly/night_format.h"
#include "nightly/shard.h"

namespace gauntlet {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

NightPlan plan_of(Budget budget, std::size_t problems = 1, std::uint64_t shards = 1) {
    NightPlan plan{.seed = 7, .shards = shards, .budget = budget};
    for (std::size_t at = 0; at < problems; ++at)
        plan.problems.push_back(
            {"p" + std::to_string(at), "/nowhere/p" + std::to_string(at), "print", "key"});
    return plan;
}

// Takes every step, each using exactly what it was given.
ShardLog simulated(const NightPlan& plan, std::uint64_t shard = 1) {
    ShardLog log{.shard = shard};
    while (const std::optional<Assignment> next = next_assignment(plan, log)) {
        NightStep step{.problem = next->problem,
                       .activity = next->activity,
                       .spent = next->budget.time.value_or(Seconds(1)),
                       .first_number = next->first_number,
                       .numbers = next->budget.cases.value_or(1000)};
        if (next->activity == Activity::stress) step.result.cases = step.numbers;
        log.steps.push_back(step);
    }
    return log;
}

NightStep stress_step(std::uint64_t cases, const std::vector<Finding>& findings = {}) {
    return {.activity = Activity::stress,
            .spent = Seconds(1),
            .result = {.cases = cases,
                       .checks = {"stress"},
                       .programs = {{.name = "fast",
                                     .scores = {{"stress", {.compared = cases, .test_cases = 100 * cases}}}}},
                       .findings = findings}};
}

// A shard's folder with one step; with `input`, that step has a finding.
fs::path store_night(const fs::path& out, const NightPlan& plan, std::uint64_t shard,
                     const std::string& input = "") {
    Journal journal(out);
    StoredNight stored = new_night(out, plan, shard);
    journal.write(stored);
    const fs::path file = out / "findings" / stored.night.plan.problems[0].key / "wa-1.in";
    const Finding finding{
        .program = "fast", .verdict = Verdict::wa, .input_bytes = input.size(), .saved = file};
    if (!input.empty()) write_file(file, input);
    journal.append(input.empty() ? stress_step(10) : stress_step(10, {finding}));
    journal.end();
    return out;
}

std::vector<std::string> notices_in(const Outcome& outcome, Notice::Kind kind = Notice::Kind::not_done) {
    std::vector<std::string> texts;
    for (const Notice& notice : outcome.notices) {
        if (notice.kind == kind) texts.push_back(notice.text);
    }
    return texts;
}

TEST(Agenda, SharesALongNightAmongProblemsAndActivities) {
    const ShardLog log = simulated(plan_of({.time = Seconds(7200)}, 4));
    EXPECT_NEAR(log.spent().count(), 7200, 0.3);
    std::map<Activity, double> by_activity;
    std::map<std::size_t, double> by_problem;
    for (const NightStep& step : log.steps) {
        EXPECT_LE(step.spent.count(), 60);
        by_activity[step.activity] += step.spent.count() / 7200;
        by_problem[step.problem] += step.spent.count() / 7200;
    }
    EXPECT_EQ(by_activity.size(), std::size(all_activities));
    EXPECT_NEAR(by_activity[Activity::stress], 0.54, 0.04);
    EXPECT_NEAR(by_activity[Activity::hack], 0.16, 0.04);
    for (const auto& [problem, share] : by_problem) EXPECT_NEAR(share, 0.25, 0.02);
    for (std::size_t at = 0; at < 4; ++at) EXPECT_EQ(log.steps[at].activity, Activity::replay);
}

TEST(Agenda, AShortNightStillTestsEveryProblemAndSaysWhatItLeftOut) {
    const NightPlan plan = plan_of({.time = Seconds(0.1)}, 3);
    const ShardLog log = simulated(plan);
    EXPECT_EQ(log.steps.size(), 3 * 6);
    EXPECT_EQ(never_started(plan, log), "hack");
}

TEST(Agenda, ShardsSplitTheCasesExactlyAndNeverReuseANumber) {
    for (const std::uint64_t cases : {1, 2, 1000, 100'003}) {
        std::uint64_t sum = 0;
        std::size_t timings = 0;
        for (std::uint64_t shard = 1; shard <= 3; ++shard) {
            std::uint64_t next_number = 0;
            for (const NightStep& step : simulated(plan_of({.cases = cases}, 1, 3), shard).steps) {
                timings += step.activity == Activity::timing ? 1 : 0;
                if (step.activity != Activity::stress) continue;
                EXPECT_EQ(step.first_number, next_number);
                next_number += step.numbers;
                sum += step.result.cases;
            }
        }
        EXPECT_EQ(sum, cases);
        EXPECT_EQ(timings, 1);
    }
}

TEST(NightFormat, EveryPrefixOfAJournalIsAnUnfinishedRunOrAnError) {
    const Finding finding{.program = "fast",
                          .verdict = Verdict::differ,
                          .weight = Weight::declared,
                          .exhibits = {{Exhibit::Kind::input, Passage::of("1\n\"2\"\n")}},
                          .saved = "/out/findings/key/wa-1.in"};
    const Night night{plan_of({.cases = 5}),
                      {{1, "id", 99, {stress_step(2, {finding}), stress_step(3)}, true}}};
    const std::string text = night_text(night, "/out");
    const Night moved = parse_night(text, "journal", "/moved");
    EXPECT_EQ(night_text(moved, "/moved"), text);
    EXPECT_EQ(moved.logs[0].steps[0].result.findings[0].saved, "/moved/findings/key/wa-1.in");
    EXPECT_EQ(outcome_of(moved).status(), Status::passed);

    for (std::size_t size = 0; size < text.size();
         size += text[size] == '\n' ? 1 : std::min<std::size_t>(37, text.find('\n', size) - size)) {
        const std::string prefix = text.substr(0, size);
        const auto lines = std::ranges::count(prefix, '\n');
        if (lines < 2) {
            EXPECT_THROW(parse_night(prefix, "journal", "/out"), UserError);
            continue;
        }
        const Outcome outcome = outcome_of(parse_night(prefix, "journal", "/out"));
        EXPECT_EQ(outcome.status(), Status::inconclusive);
        EXPECT_EQ(outcome.cases(), lines == 2 ? 0 : lines == 3 ? 2 : 5);
    }
}

TEST(NightFormat, DamageAndOtherFormatsAreRefusedWithTheirLine) {
    const std::string text =
        night_text({plan_of({.cases = 5}), {{1, "id", 99, {stress_step(5)}, true}}}, "/out");
    const auto refused = [&](const std::string& from, const std::string& to, const std::string& message) {
        EXPECT_THAT([&] { parse_night(replaced(text, from, to), "j", "/out"); },
                    ThrowsMessage<UserError>(HasSubstr(message)));
    };
    refused(R"("format":2)", R"("format":3)", "j:1: the run is stored in format 3");
    refused(R"("shards":1)", R"("shards":0)", "j:1: the plan is damaged");
    refused(R"("key":"key")", R"("key":"../x")", "j:1: the plan is damaged");
    refused(R"("shard":1)", R"("shard":2)", "j:2: the shard is in the wrong place");
    refused(R"("problem":0)", R"("problem":1)", "j:3: the step belongs to no problem");
    refused(R"("AC")", R"("OK")", "j:3: 'OK' is not a verdict");
    refused(R"({"step")", "{step", "j:3: the line is damaged");
}

TEST(Journal, AWriteThatFailsHalfwayLeavesItWhole) {
    const TemporaryFolder out;
    Journal journal(out.path());
    StoredNight stored = new_night(out.path(), plan_of({.cases = 9}), 1);
    journal.write(stored);
    const std::string before = read_file(stored.file);

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{before.size() + 50, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    bool has_failed = false;
    try {
        journal.append(stress_step(4));
    } catch (const MachineError&) {
        has_failed = true;
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(has_failed);
    EXPECT_EQ(read_file(stored.file), before);
    journal.append(stress_step(5));
    EXPECT_EQ(outcome_of(night_at(out.path()).night).cases(), 5);
}

TEST(Archive, KeepsAHundredNightsAndKnowsHowOldAFindingIs) {
    const TemporaryFolder out;
    for (int night = 1; night <= 103; ++night)
        store_night(out.path(), plan_of({.cases = 10}), 1, night == 99 || night > 100 ? "1" : "");
    EXPECT_FALSE(is_file(out.path() / "runs/000003.jsonl"));
    EXPECT_TRUE(is_file(out.path() / "runs/000004.jsonl"));
    write_file(out.path() / "runs/000090.jsonl", "damaged\n");
    const Outcome outcome = outcome_with_history(night_at(out.path()));
    EXPECT_EQ(outcome.trend.size(), 30);
    EXPECT_EQ(outcome.problems[0].findings[0].nights, 3);
    EXPECT_THAT(notices_in(outcome, Notice::Kind::warning), ::testing::Contains(HasSubstr("000090.jsonl")));
    EXPECT_EQ(outcome_with_history(night_at(out.path() / "runs/000101.jsonl")).problems[0].findings[0].nights,
              1);
}

TEST(Merge, KeepsTheShortestInputEvenWhereFileNamesCollide) {
    const TemporaryFolder root;
    const NightPlan plan = plan_of({.cases = 20}, 1, 2);
    const std::vector<fs::path> shards = {store_night(root.path() / "a", plan, 1, "1 2 3"),
                                          store_night(root.path() / "deeper/b", plan, 2, "4")};
    merge_runs(shards, root.path() / "all");
    fs::remove_all(shards[1]);
    const Outcome outcome = outcome_of(night_at(root.path() / "all").night);
    EXPECT_EQ(outcome.cases(), 20);
    ASSERT_EQ(outcome.problems[0].findings.size(), 1);
    EXPECT_EQ(outcome.problems[0].findings[0].sightings, 2);
    EXPECT_EQ(read_file(outcome.problems[0].findings[0].saved), "4");
}

TEST(Merge, AnAnswerStaysWithItsOwnInput) {
    const TemporaryFolder root;
    const NightPlan plan = plan_of({.cases = 20}, 1, 2);
    const auto findings = [](const StoredNight& of) {
        return of.out / "findings" / of.night.plan.problems[0].key;
    };
    const fs::path first = store_night(root.path() / "a", plan, 1, "1");
    const fs::path second = store_night(root.path() / "b", plan, 2, "2");
    write_file(findings(night_at(first)) / "wa-1.out", "of 1");
    write_file(findings(night_at(second)) / "wa-1.ans", "of 2");
    const fs::path merged = findings(merge_runs({first, second}, root.path() / "all"));
    EXPECT_EQ(read_file(merged / "wa-1.out"), "of 1");
    EXPECT_FALSE(is_file(merged / "wa-1.ans"));
    EXPECT_EQ(read_file(merged / "wa-1x.ans"), "of 2");
}

TEST(Merge, NamesWhatIsMissingForeignOrRepeated) {
    const TemporaryFolder root;
    const NightPlan plan = plan_of({.cases = 30}, 1, 3);
    NightPlan edited = plan;
    edited.problems[0].fingerprint = "other";
    const fs::path first = store_night(root.path() / "a", plan, 1);
    const fs::path third = store_night(root.path() / "c", plan, 3);
    const Outcome outcome =
        outcome_of(merge_runs({store_night(root.path() / "edited", edited, 2), first, first, third,
                               store_night(root.path() / "again", plan, 3), root.path() / "none"},
                              root.path() / "all")
                       .night);
    EXPECT_EQ(outcome.cases(), 20);
    EXPECT_EQ(outcome.status(), Status::inconclusive);
    EXPECT_THAT(
        notices_in(outcome),
        ElementsAre("shard 2/3 is missing", HasSubstr("none: no such folder"),
                    HasSubstr("edited is from another run, and was left out: it has another version of p0"),
                    HasSubstr("again is a second run of shard 3/3")));
}

TEST(Merge, ALateShardCompletesTheSameNight) {
    const TemporaryFolder root;
    const NightPlan plan = plan_of({.cases = 20}, 1, 2);
    const fs::path all = root.path() / "all";
    merge_runs({store_night(root.path() / "a", plan, 1)}, all);
    const Outcome outcome =
        outcome_with_history(merge_runs({all, store_night(root.path() / "b", plan, 2)}, all));
    EXPECT_EQ(outcome.status(), Status::passed);
    EXPECT_EQ(outcome.cases(), 20);
    EXPECT_TRUE(outcome.trend.empty());
}

}  // namespace
}  // namespace gauntlet
