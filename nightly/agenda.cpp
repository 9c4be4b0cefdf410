#include "nightly/agenda.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"

namespace gauntlet {
namespace {

struct Terms {
    double share = 0;
    Seconds longest{0};  // what a kill can cost
    bool repeats = false;
    bool is_essential = true;  // gets its first turn even when the time is up
};

Terms terms_of(Activity activity) {
    switch (activity) {
        case Activity::replay: return {};
        case Activity::stress: return {0.50, Seconds(30), true};
        case Activity::faults: return {0.02, Seconds(30)};
        case Activity::checked: return {0.15, Seconds(30), true};
        case Activity::limits: return {0.08, Seconds(30), true};
        case Activity::timing: return {0.10, Seconds(60)};
        case Activity::hack: return {0.15, Seconds(60), true, false};
    }
    return {};
}

constexpr Seconds shortest_step{0.2};
constexpr Seconds first_search{2};  // searches start short and double, so that every problem has news early
constexpr Seconds usual_time_a_problem{10};
constexpr std::uint64_t steps_a_quota = 8;
constexpr std::uint64_t fewest_cases_a_step = 250;
constexpr std::uint64_t most_cases_a_step = 500'000;
constexpr std::uint64_t cases_a_checked_case = 20;

struct Account {
    std::uint64_t turns = 0;
    std::uint64_t cases = 0;
    std::uint64_t next_number = 0;
    Seconds spent{0};
    bool is_closed = false;
};

class Agenda {
public:
    Agenda(const NightPlan& plan, const ShardLog& log, std::set<std::size_t> set_aside)
        : plan_(plan),
          shard_(log.shard),
          left_(plan.budget.time.value_or(Seconds(1e9)) - log.spent()),
          closed_(std::move(set_aside)) {
        for (const NightStep& step : log.steps) {
            if (!step.counts) continue;
            Account& account = accounts_[{step.problem, step.activity}];
            account = {account.turns + 1, account.cases + step.result.cases, step.first_number + step.numbers,
                       account.spent + step.spent, account.is_closed || step.is_last};
            if (step.is_fatal) closed_.insert(step.problem);
        }
    }

    std::optional<std::size_t> first_waiting(Activity activity) {
        for (std::size_t problem = 0; problem < plan_.problems.size(); ++problem) {
            if (is_open(problem, activity) && accounts_[{problem, activity}].turns == 0) return problem;
        }
        return std::nullopt;
    }

    std::optional<Assignment> next() {
        for (const Activity activity : all_activities) {
            const std::optional<std::size_t> problem = first_waiting(activity);
            if (problem && (terms_of(activity).is_essential || left_ >= shortest_step))
                return assign(*problem, activity);
        }
        std::optional<Assignment> neediest;
        Seconds least = Seconds::max();
        for (const auto& [key, account] : accounts_) {
            const auto [problem, activity] = key;
            if (!wants_more(problem, activity, account) || account.spent / terms_of(activity).share >= least)
                continue;
            least = account.spent / terms_of(activity).share;
            neediest = assign(problem, activity);
        }
        return neediest;
    }

private:
    // This shard's part of --cases.
    std::uint64_t quota() const {
        return *plan_.budget.cases / plan_.shards + (shard_ <= *plan_.budget.cases % plan_.shards ? 1 : 0);
    }

    bool is_open(std::size_t problem, Activity activity) const {
        // One measurement of a problem's times is enough, so the shards take the problems in turn.
        if (activity == Activity::timing && problem % plan_.shards + 1 != shard_) return false;
        if (activity == Activity::stress && plan_.budget.cases && quota() == 0) return false;
        return !plan_.skipped.contains(activity) && !closed_.contains(problem);
    }

    bool wants_more(std::size_t problem, Activity activity, const Account& account) const {
        if (!is_open(problem, activity) || account.is_closed || account.turns == 0 ||
            !terms_of(activity).repeats || left_ < shortest_step)
            return false;
        if (plan_.budget.cases) return activity == Activity::stress && account.cases < quota();
        // Only stress can be cut to any length.
        return activity == Activity::stress || account.spent / static_cast<double>(account.turns) <= left_;
    }

    Assignment assign(std::size_t problem, Activity activity) const {
        const Account& account = accounts_.at({problem, activity});
        const Terms terms = terms_of(activity);
        const Seconds whole = plan_.budget.time
                                  ? *plan_.budget.time / static_cast<double>(plan_.problems.size())
                                  : usual_time_a_problem;
        Seconds time = std::min({terms.share * whole, terms.longest, left_});
        const bool is_search = activity == Activity::stress || activity == Activity::checked;
        if (is_search) time = std::min(time, first_search * std::exp2(std::min<double>(account.turns, 10)));
        Assignment assignment{
            problem, activity, account.turns, {.time = std::max(time, shortest_step)}, account.next_number};
        if (!is_search || !plan_.budget.cases) return assignment;

        assignment.budget.cases =
            activity == Activity::checked
                ? quota() / cases_a_checked_case + 1
                : std::min(quota() - std::min(account.cases, quota()),
                           std::clamp(quota() / steps_a_quota + 1, fewest_cases_a_step, most_cases_a_step));
        if (!plan_.budget.time) assignment.budget.time.reset();
        return assignment;
    }

    const NightPlan& plan_;
    std::uint64_t shard_;
    Seconds left_;
    std::set<std::size_t> closed_;
    std::map<std::pair<std::size_t, Activity>, Account> accounts_;
};

}  // namespace

std::optional<Assignment> next_assignment(const NightPlan& plan, const ShardLog& log,
                                          const std::set<std::size_t>& set_aside) {
    return Agenda(plan, log, set_aside).next();
}

std::string never_started(const NightPlan& plan, const ShardLog& log) {
    Agenda agenda(plan, log, {});
    std::vector<std::string> names;
    for (const Activity activity : all_activities) {
        if (agenda.first_waiting(activity)) names.push_back(name_of(activity));
    }
    return joined(names, ", ");
}

}  // namespace gauntlet
