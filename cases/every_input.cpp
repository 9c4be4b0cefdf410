// Every input of a spec, the small ones first; and the bounds up to which all have been compared.
#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>

#include "cases/source.h"
#include "generators/enumerate.h"

namespace gauntlet {
namespace {

class EveryInput : public CaseSource {
public:
    explicit EveryInput(const Programs& programs)
        : CaseSource({.kind = SourcePlan::Kind::other,
                      .scale = {.size = 1},
                      .weight = 0.08,
                      .head_start = fewest_test_cases}),
          programs_(programs),
          enumerator_(programs.problem().bounded_spec()) {}

    Drawn draw(Worker& worker, std::uint64_t first, std::uint64_t count) override {
        Drawn drawn{.numbers_used = count};
        std::unique_lock lock(mutex_);
        list_up_to(first + count);
        for (auto next = waiting_.lower_bound(first); next != waiting_.end() && next->first < first + count;
             next = waiting_.erase(next)) {
            drawn.cases.push_back(case_of(programs_.problem(), std::move(next->second)));
            drawn.cases.back().number = next->first;
        }
        drawn.is_last = has_ended_;
        lock.unlock();

        const std::size_t listed = drawn.cases.size();
        keep_valid(drawn.cases, worker);
        if (drawn.cases.size() == listed) return drawn;
        lock.lock();
        open_.erase(open_.lower_bound(first), open_.lower_bound(first + count));
        for (const Case& given : drawn.cases) open_.insert(given.number);
        return drawn;
    }

    void learn(std::span<const Case> cases, std::span<const Round> rounds, const Lineup& lineup) override {
        const std::lock_guard lock(mutex_);
        for (std::size_t at = 0; at < rounds.size(); ++at) {
            const Round& round = rounds[at];
            const auto is_settled = [&](std::size_t program) {
                return !programs_[program].can_answer(cases[at]) || program == round.answered_by ||
                       round.failed(program) || (round.runs[program] && round.runs[program]->compared);
            };
            if (!round.is_outside_problem && !std::ranges::all_of(lineup, is_settled))
                first_gap_ = std::min(first_gap_, cases[at].number);
            open_.erase(cases[at].number);
        }
        // Only the latest claim that holds is needed.
        while (claims_.size() > 1 && std::next(claims_.begin())->first <= compared_below())
            claims_.erase(claims_.begin());
    }

    void report(SourceReport& report) const override {
        const std::lock_guard lock(mutex_);
        report.has_tried_all = enumerator_.exhausted() && compared_below() == listed_;
        const auto beyond = claims_.upper_bound(compared_below());
        if (beyond != claims_.begin()) report.every_input_within = std::prev(beyond)->second;
    }

private:
    // Workers may come for their numbers in any order, so those of others wait here.
    void list_up_to(std::uint64_t end) {
        if (listed_ >= end) return;
        while (listed_ < end && !has_ended_) {
            std::optional<Input> input = enumerator_.next();
            has_ended_ = !input;
            if (!input) break;
            open_.insert(listed_);
            waiting_.emplace(listed_++, std::move(*input));
        }
        if (listed_ <= first_gap_) claims_[listed_] = enumerator_.covered();
    }

    std::uint64_t compared_below() const {
        return std::min(first_gap_, open_.empty() ? listed_ : *open_.begin());
    }

    const Programs& programs_;
    mutable std::mutex mutex_;
    Enumerator enumerator_;
    bool has_ended_ = false;
    std::uint64_t listed_ = 0;
    std::map<std::uint64_t, Input> waiting_;
    std::set<std::uint64_t> open_;                 // listed, and not yet judged
    std::uint64_t first_gap_ = UINT64_MAX;         // the first that some program was not compared on
    std::map<std::uint64_t, std::string> claims_;  // the bounds that the inputs below a number fill
};

}  // namespace

void add_every_input(Sources& sources) {
    // One machine is enough for the inputs that every machine would list alike.
    if (sources.programs.problem().generates_from_spec() && sources.shard.index == 0 &&
        sources.shard.skipped == 0)
        sources.all.push_back(std::make_unique<EveryInput>(sources.programs));
}

}  // namespace gauntlet
