#include "suite/builder/choice.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/hash.h"
#include "base/text.h"
#include "cases/source.h"
#include "generators/edge_cases.h"
#include "suite/builder/traits.h"

namespace gauntlet::building {
namespace {

using Origin = Candidate::Kind;

constexpr double need_of_first_sample = 1000 * urgent;
constexpr double need_of_full_size = 100 * urgent;
constexpr double need_of_finding = 20;
constexpr double need_of_bound = 3;
constexpr double worth_of_all_traits = 4;
constexpr double worth_of_all_constants = 6;
constexpr double target_decay = 0.75;

struct Merit {
    std::uint64_t key = 0;
    double need = 0;
    double worth = 0;
    double decay = 0.5;
    std::string reason;  // for a test that is added to earlier ones
};

struct Entry {
    Candidate* candidate = nullptr;
    std::vector<Merit> merits;
    std::vector<bool> is_large;  // by scope
    bool is_taken = false;
};

struct Turn {
    std::size_t scope = 0;
    bool wants_large = false;
};

class Choice {
public:
    Choice(const Candidates& candidates, const std::vector<Scope>& scopes, const std::vector<Target>& targets,
           const Programs& programs, std::size_t count)
        : scopes_(scopes),
          count_(count),
          faded_(scopes.size()),
          only_adds_(std::ranges::count(candidates, Origin::earlier, &Candidate::kind) > 0) {
        for (Candidate* candidate : candidates) entries_.push_back({candidate});
        for (std::size_t scope = 0; scope < scopes.size(); ++scope) add_merits_in(scope);
        for (Entry& entry : entries_) {
            add_origin(entry);
            for (const std::size_t target : entry.candidate->stops)
                entry.merits.push_back({target, targets[target].need, targets[target].worth, target_decay});
        }
        add_traits(programs.problem());
        add_constants(programs);
    }

    std::vector<Pick> run(std::size_t least) {
        for (Entry& entry : entries_) {
            if (entry.candidate->kind == Origin::earlier) take(entry, 0);
        }
        while (picks_.size() < count_ && take_best(std::nullopt, true)) {
        }

        take_turns(count_, only_adds_);
        take_turns(std::min(least, count_), false);
        return std::move(picks_);
    }

private:
    void take_turns(std::size_t count, bool only_needs) {
        for (std::size_t turn = 0, idle = 0; picks_.size() < count && idle < 5 * scopes_.size(); ++turn)
            idle = take_best(turn_of(turn), only_needs) ? 0 : idle + 1;
    }

    // Two of five go to large inputs. Three do where a narrower group gives the scope its short tests too,
    // and four where a brute force keeps even the largest small.
    Turn turn_of(std::size_t number) const {
        const std::size_t scope = number % scopes_.size();
        const bool is_wide = std::ranges::any_of(
            scopes_, [&](const Scope& other) { return other.is_narrower_than(scopes_[scope]); });
        const std::size_t place = number / scopes_.size() % 5;
        return {scope, scopes_[scope].reach != UINT64_MAX ? place != 0 : place % 2 == (is_wide ? 0 : 1)};
    }

    void add_traits(const Problem& problem) {
        std::vector<std::vector<std::uint64_t>> traits;
        std::size_t most = 1;
        for (const Entry& entry : entries_)
            most = std::max(most, traits.emplace_back(traits_of(entry.candidate->given, problem)).size());
        for (std::size_t at = 0; at < entries_.size(); ++at) {
            for (const std::uint64_t trait : traits[at])
                entries_[at].merits.push_back({trait, 0, worth_of_all_traits / static_cast<double>(most)});
        }
    }

    // Other programs are likely to treat the same values in a special way.
    void add_constants(const Programs& programs) {
        const std::vector<std::int64_t> constants = hints_from(programs).constants;
        std::vector<std::vector<std::uint64_t>> uses;
        std::set<std::uint64_t> all;
        for (const Entry& entry : entries_) {
            uses.push_back(uses_of(constants, entry.candidate->given, programs.problem()));
            all.insert(uses.back().begin(), uses.back().end());
        }
        for (std::size_t at = 0; at < entries_.size(); ++at) {
            for (const std::uint64_t use : uses[at])
                entries_[at].merits.push_back(
                    {use, 0,
                     worth_of_all_constants / static_cast<double>(std::max<std::size_t>(all.size(), 3))});
        }
    }

    void add_merits_in(std::size_t index) {
        const Scope& scope = scopes_[index];
        const std::string place = scope.group.name.empty() ? "" : " in the group " + scope.group.name;
        const std::vector<FieldRange> bounds =
            scope.spec ? field_bounds(*scope.spec) : std::vector<FieldRange>();
        std::size_t most = 0;
        for (const Entry& entry : entries_)
            most = std::max(most, scope.holds(entry.candidate->given) ? entry.candidate->size() : 0);
        for (Entry& entry : entries_) {
            const Candidate& candidate = *entry.candidate;
            const bool is_inside = scope.holds(candidate.given);
            entry.is_large.push_back(is_inside &&
                                     (candidate.is_full_size ? 16 : 4) * candidate.size() >= most);
            if (!is_inside) continue;
            if (2 * candidate.size() >= most && (only_adds_ || candidate.scope.value_or(index) == index))
                entry.merits.push_back({hash64("full size" + place), need_of_full_size, 0, 0,
                                        "no earlier test" + place + " is as large"});
            for (const FieldRange& range : candidate.given.ranges) {
                const auto bound = std::ranges::find(bounds, range.name, &FieldRange::name);
                const auto reaches = [&](std::int64_t value) {
                    const std::string text =
                        fmt::format("no earlier test{} has {} = {}", place, range.name, value);
                    entry.merits.push_back({hash64(text), need_of_bound, 0, 0, text});
                };
                if (bound != bounds.end() && range.low == bound->low) reaches(range.low);
                if (bound != bounds.end() && range.high == bound->high) reaches(range.high);
            }
        }
    }

    void add_origin(Entry& entry) {
        const Candidate& candidate = *entry.candidate;
        const std::uint64_t own = hash64(candidate.why, candidate.scope.value_or(0));
        const std::uint64_t shared = hash64(candidate.name, candidate.scope.value_or(0));
        const bool is_among_first = ++seen_[candidate.kind] <= (count_ + 2) / 3;
        switch (candidate.kind) {
            case Origin::sample:
                entry.merits.push_back({own, is_among_first ? need_of_first_sample : urgent});
                break;
            case Origin::finding:
                entry.merits.push_back({own, is_among_first || only_adds_ ? need_of_finding : 0, 3});
                break;
            case Origin::edge:
                entry.merits.push_back({own, candidate.name == "smallest" && !only_adds_ ? urgent : 0,
                                        worth_of_edge(candidate)});
                break;
            case Origin::slow: entry.merits.push_back({shared, 0, 3}); break;
            case Origin::collision: entry.merits.push_back({shared, 0, 8}); break;
            case Origin::random:
                // Each further uniform input is about as likely to stop an unknown program as the last.
                entry.merits.push_back(
                    {shared, 0, candidate.is_full_size ? 4.0 : 0, candidate.is_uniform ? 0.9 : 0.7});
                break;
            case Origin::packed:
                entry.merits.push_back(
                    {own, 0, static_cast<double>(std::bit_width(candidate.given.test_cases) - 1), 1});
                break;
            case Origin::earlier: break;
        }
    }

    static double worth_of_edge(const Candidate& candidate) {
        if (candidate.name == "largest") return 100;
        return is_mild_edge_case(candidate.name) ? 1.5 : 4;
    }

    double need_of(const Entry& entry) const {
        double need = 0;
        for (const Merit& merit : entry.merits)
            need += merit.need > 0 && !met_.contains(merit.key) ? merit.need : 0;
        return need;
    }

    double worth_of(const Entry& entry, std::size_t scope) const {
        double worth = 0;
        for (const Merit& merit : entry.merits) {
            const auto faded = faded_[scope].find(merit.key);
            worth += merit.worth * (faded == faded_[scope].end() ? 1 : faded->second);
        }
        return worth;
    }

    bool fits(const Entry& entry, const Turn& turn) const {
        const Candidate& candidate = *entry.candidate;
        return scopes_[turn.scope].holds(candidate.given) &&
               candidate.scope.value_or(turn.scope) == turn.scope &&
               (turn.wants_large ? entry.is_large[turn.scope]
                                 : candidate.is_short() || !entry.is_large[turn.scope]);
    }

    // Without a turn, for an urgent need. Of equals it takes the first.
    bool take_best(const std::optional<Turn>& turn, bool only_needs) {
        Entry* best = nullptr;
        double most = -1;
        const auto scope_of = [&](const Entry& entry) {
            return turn ? turn->scope : entry.candidate->scope.value_or(0);
        };
        for (Entry& entry : entries_) {
            if (entry.is_taken || (turn && !fits(entry, *turn))) continue;
            const double need = need_of(entry);
            if (turn ? only_needs && need == 0 : need < urgent) continue;
            const double gain = need + worth_of(entry, scope_of(entry));
            if (gain > most) std::tie(best, most) = std::pair(&entry, gain);
        }
        if (best != nullptr) take(*best, scope_of(*best));
        return best != nullptr;
    }

    void take(Entry& entry, std::size_t scope) {
        Candidate& candidate = *entry.candidate;
        entry.is_taken = true;
        std::string reason;
        for (const Merit& merit : entry.merits) {
            if (merit.need > 0 && met_.insert(merit.key).second && reason.empty()) reason = merit.reason;
            for (std::size_t other = 0; other < scopes_.size(); ++other) {
                if (scopes_[other].holds(candidate.given))
                    faded_[other].try_emplace(merit.key, 1).first->second *= merit.decay;
            }
        }
        if (candidate.kind != Origin::earlier)
            picks_.push_back({&candidate, scope, candidate.name,
                              candidate.why + (only_adds_ && !reason.empty() ? "; " + reason : "")});
    }

    const std::vector<Scope>& scopes_;
    std::size_t count_;
    std::vector<std::map<std::uint64_t, double>> faded_;  // by scope: what is left of each merit's worth
    bool only_adds_;
    std::vector<Entry> entries_;
    std::map<Origin, std::size_t> seen_;
    std::set<std::uint64_t> met_;
    std::vector<Pick> picks_;
};

// A test belongs to the narrowest group that holds it.
void move_to_narrowest(Pick& pick, const std::vector<Scope>& scopes) {
    for (std::size_t other = 0; other < scopes.size(); ++other) {
        const Scope& own = scopes[pick.scope];
        if (scopes[other].holds(pick.candidate->given) &&
            (scopes[other].is_narrower_than(own) || !own.holds(pick.candidate->given)))
            pick.scope = other;
    }
}

// Each urgent target is named at the first test that stops it, and any other where only one test does.
void name_targets(std::vector<Pick>& picks, const Candidates& candidates,
                  const std::vector<Target>& targets) {
    std::vector<std::vector<const Target*>> credited(picks.size());
    for (std::size_t target = 0; target < targets.size(); ++target) {
        const auto stops = [&](const Pick& pick) { return pick.candidate->stops.contains(target); };
        const auto did_stop = [&](const Candidate* one) {
            return one->kind == Origin::earlier && one->stops.contains(target);
        };
        const auto first = std::ranges::find_if(picks, stops);
        if (first == picks.end() || targets[target].need == 0 || std::ranges::any_of(candidates, did_stop))
            continue;
        if (targets[target].need >= urgent || std::ranges::count_if(picks, stops) == 1)
            credited[first - picks.begin()].push_back(&targets[target]);
    }
    for (std::size_t at = 0; at < picks.size(); ++at) {
        if (credited[at].empty()) continue;
        const Target& first = *credited[at].front();
        if (picks[at].candidate->kind == Origin::random || picks[at].candidate->kind == Origin::slow)
            picks[at].name = "stops-" + first.name;
        picks[at].why +=
            "; it stops " + first.text +
            (credited[at].size() > 1 ? fmt::format(" and {} more", credited[at].size() - 1) : "");
    }
}

}  // namespace

std::vector<Pick> choose(const Candidates& candidates, const std::vector<Scope>& scopes,
                         const std::vector<Target>& targets, const Programs& programs, std::size_t least,
                         std::size_t count) {
    std::vector<Pick> picks = Choice(candidates, scopes, targets, programs, count).run(least);
    for (Pick& pick : picks) move_to_narrowest(pick, scopes);
    std::ranges::stable_sort(picks, {}, [](const Pick& pick) {
        const bool is_secret = pick.candidate->kind != Origin::sample;
        return is_secret ? std::pair(pick.scope + 1, pick.candidate->given.text.size())
                         : std::pair<std::size_t, std::size_t>(0, 0);
    });
    name_targets(picks, candidates, targets);
    return picks;
}

}  // namespace gauntlet::building
