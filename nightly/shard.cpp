#include "nightly/shard.h"

#include <fmt/core.h>
#include <unistd.h>

#include <ctime>
#include <set>

#include "base/error.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/text.h"
#include "nightly/fingerprints.h"
#include "nightly/problems.h"

namespace gauntlet {
namespace {

void tell_of(const NightStep& step, const NightPlan& plan, const ShardLog& log) {
    std::vector<std::string> news;
    if (step.result.cases > 0) news.push_back(counted(step.result.cases, "input"));
    for (const Finding& finding : step.result.findings)
        news.push_back(fmt::format("{} {}{}", name_of(finding.verdict), finding.program,
                                   finding.is_declared() ? " as expected" : ""));
    for (const Notice& notice : step.result.notices) {
        if (notice.kind != Notice::Kind::warning) news.push_back(printable(notice.text));
    }
    if (!step.trouble.empty()) news.push_back(step.trouble);
    if (news.empty() && step.result.checks.empty()) return;
    const auto seconds = static_cast<std::uint64_t>(log.spent().count());
    tell(fmt::format("{}:{:02}:{:02}  {}  {}{}{}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     plan.problems[step.problem].name, name_of(step.activity), news.empty() ? "" : ": ",
                     joined(news, ", ")));
}

class ShardRun {
public:
    ShardRun(Night& night, Journal& journal, const NightMachine& machine)
        : plan_(night.plan), log_(night.logs.front()), journal_(journal), machine_(machine) {}

    void run(bool is_resumed) {
        if (is_resumed) recover();
        while (const std::optional<Assignment> next = next_assignment(plan_, log_, set_aside_)) {
            if (interrupted()) return;
            commit(take_step(plan_, log_, *next, machine_));
        }
        if (!set_aside_.empty()) return;
        journal_.end();
        log_.ended = true;
    }

private:
    // The step that was cut short may have saved an input that its journal line never told of.
    void recover() {
        const std::optional<Assignment> next = next_assignment(plan_, log_);
        if (!next || next->activity == Activity::replay) return;
        NightStep step =
            take_step(plan_, log_, {.problem = next->problem, .activity = Activity::replay}, machine_);
        if (step.result.findings.empty()) return;
        // The stored tests have been counted.
        for (ProgramResult& program : step.result.programs) {
            for (auto& [check, score] : program.scores) score.compared = score.test_cases = 0;
        }
        commit(std::move(step));
    }

    void commit(NightStep taken) {
        const NightStep& step = log_.steps.emplace_back(std::move(taken));
        tell_of(step, plan_, log_);
        if (!step.trouble.empty()) set_aside_.insert(step.problem);
        if (step.counts || !step.trouble.empty() || !step.result.findings.empty()) journal_.append(step);
    }

    const NightPlan& plan_;
    ShardLog& log_;
    Journal& journal_;
    const NightMachine& machine_;
    std::set<std::size_t> set_aside_;  // the machine let them down; a resumed run tries again
};

}  // namespace

StoredNight new_night(const fs::path& out, NightPlan plan, std::uint64_t shard) {
    plan.started_in = fs::current_path();
    assign_keys(plan.problems, out);
    const std::string moment = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
    const std::string id = hash_hex({moment, std::to_string(getpid()), out.native()}).substr(0, 16);
    return {out, {}, {std::move(plan), {{shard, id, std::time(nullptr)}}}};
}

Outcome work_through(StoredNight& stored, Journal& journal, const NightMachine& machine) {
    const bool is_resumed = !stored.file.empty();
    std::string trouble;
    if (!stored.night.logs.front().ended) {
        journal.write(stored);
        try {
            ShardRun(stored.night, journal, machine).run(is_resumed);
        } catch (const MachineError& error) {
            trouble = printable(error.what());
        }
    }
    Outcome outcome = outcome_with_history(stored);
    if (!trouble.empty()) outcome.notices.add(trouble, Notice::Kind::machine_fault);
    if (interrupted()) outcome.notices.add("the run was interrupted", Notice::Kind::interrupted);
    for (const std::string& name : changed_problems(stored.night.plan))
        outcome.notices.add(name + " has changed since the run began; run it again", Notice::Kind::not_done);
    return outcome;
}

}  // namespace gauntlet
