#include "suite/builder/exploration.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "cases/tests.h"

namespace gauntlet::building {
namespace {

// A minute on two cores.
constexpr Seconds most_cpu_time{120};

// A short input that needs more of the time limit is no use as a candidate.
constexpr double patience_with_short = 0.25;

// By what a run costs in the model's language.
struct Effort {
    std::size_t mutants;
    std::uint64_t cases;
};

Effort effort_for(Family family) {
    return family == Family::c        ? Effort{150, 800}
           : family == Family::python ? Effort{60, 200}
                                      : Effort{20, 40};
}

std::vector<Scope> scopes_of(const Problem& problem) {
    // A guessed spec makes tests only where a validator vouches for them.
    const bool draws =
        problem.generates_from_spec() && (!problem.spec_is_guess || problem.has_full_validator());
    std::vector<Scope> scopes;
    for (const Group& group : problem.groups.empty() ? std::vector<Group>(1) : problem.groups)
        scopes.push_back({group, draws ? std::optional(problem.bounded_spec(group.up_to)) : std::nullopt});
    return scopes;
}

Draft largest_of(Drafts edges) {
    return std::move(
        *std::ranges::find(edges, "largest", [](const Draft& draft) { return draft.candidate.name; }));
}

}  // namespace

Exploration::Exploration(Workers& workers, const MeteredExecutor& meter, const TestsOptions& options,
                         Notices& notices)
    : workers_(workers),
      programs_(workers.first().programs),
      meter_(meter),
      options_(options),
      notices_(notices),
      scopes_(scopes_of(programs_.problem())),
      pool_(workers),
      faulty_(workers, scopes_, targets_) {
    const Problem& problem = programs_.problem();
    Effort effort = effort_for(programs_[main_reference(programs_)].executable().family);
    if (const Solver* model = model_of(problem, programs_.executor().compiler())) {
        effort = effort_for(programs_.executor().compiler().language_of(model->source)->family);
        mutants_.emplace(problem, *model, programs_.executor(), effort.mutants, targets_,
                         [this] { return has_time(); });
    }
    cases_ = options.budget.cases.value_or(std::max<std::uint64_t>(effort.cases, 2 * options.count));
    start_ = Clock::now();
}

bool Exploration::has_time() {
    const Budget& budget = options_.budget;
    if (budget.time ? since(start_) >= *budget.time : !budget.cases && meter_.used() >= most_cpu_time)
        is_cut_short_ = true;
    return !is_cut_short_;
}

// A brute force cannot answer the largest input. Then the tests are as large as it can answer.
void Exploration::find_reach(std::size_t index) {
    constexpr std::uint64_t sizes[] = {4,  6,  8,   10,  12,   16,   20,     24,
                                       30, 50, 100, 300, 1000, 4000, 20'000, 80'000};
    Scope& scope = scopes_[index];
    Candidate* largest = nullptr;
    const auto can_answer = [&](double patience) {
        const std::size_t before = pool_.unanswered().size();
        for (Candidate* answered : pool_.add({largest_of(drafter(index).edges())}, patience)) {
            if (largest != nullptr) {
                largest->kind = Candidate::Kind::random;
                largest->name = "random-small";
                largest->why = "a small random input";
                largest->is_full_size = false;
            }
            largest = answered;
        }
        return pool_.unanswered().size() == before;
    };
    if (!scope.spec || can_answer(1)) return;
    const Program& reference = programs_[main_reference(programs_)];
    for (const auto& [field, bound] : reference.solver.up_to) scope.spec = scope.spec->with_max(field, bound);
    if (reference.solver.up_to.empty() || !can_answer(1)) {
        std::size_t rung = 1;
        for (; rung < std::size(sizes); ++rung) {
            scope.reach = sizes[rung];
            if (!can_answer(patience_with_short)) break;
        }
        scope.reach = sizes[rung - 1];
    }
    notices_.add(
        fmt::format("no test{} is of full size, since {} cannot answer the largest input; give a faster "
                    "reference, or lower the size with --max",
                    scope.of_group(), reference.name()),
        Notice::Kind::not_done);
}

void Exploration::add_large(std::size_t index) {
    constexpr std::size_t usual_bytes = 50 * mebibyte;
    constexpr std::size_t most_rounds = 8;
    const Scope& scope = scopes_[index];
    const Drafter drafts_of = drafter(index);
    std::size_t longest = 1;
    for (const Candidate* candidate : pool_.all())
        longest = std::max(longest, candidate->scope == index ? candidate->given.text.size() : 0);
    const std::size_t reference = main_reference(programs_);
    const std::size_t wanted =
        programs_[reference].solver.slow ? 4 : std::max<std::size_t>(options_.count * 2 / 3, 6);
    const std::size_t count =
        std::max(std::min(wanted, usual_bytes / longest / scopes_.size()), options_.count / 6);
    Drafts drafts = drafts_of.edges();
    for (std::size_t number = 0; number < count; ++number) drafts.push_back(drafts_of.large_random(number));
    // One long uniform input holds most small patterns, but one short input holds few.
    const std::size_t uniform = scope.reach != UINT64_MAX ? count : count / 2;
    for (std::size_t number = 0; scope.spec && longest <= longest_short_input && number < uniform; ++number)
        drafts.push_back(drafts_of.uniform_random(number));
    if (scope.spec && scope.reach == UINT64_MAX && programs_[reference].solver.up_to.empty() &&
        !programs_.problem().spec_is_guess) {
        hacking::Recipes recipes(workers_.first(), reference, scope.group.up_to, options_.seed, true);
        std::ranges::move(drafts_of.slow(recipes, (count + 3) / 4, false), std::back_inserter(drafts));
    }
    pool_.add(std::move(drafts));
    for (std::size_t number = count; number < most_rounds * count && lacks_large(index); ++number)
        pool_.add({drafts_of.large_random(number)});
}

// Whether the reference has refused every input that is near the full size.
bool Exploration::lacks_large(std::size_t scope) const {
    return pool_.largest_refused(scope) > 0 &&
           std::ranges::none_of(pool_.all(), [&](const Candidate* candidate) {
               return scopes_[scope].holds(candidate->given) &&
                      2 * candidate->size() >= pool_.largest_refused(scope);
           });
}

// The scopes take turns.
Candidates Exploration::add_small(std::uint64_t count) {
    std::vector<Drafter> drafters;
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) drafters.push_back(drafter(scope));
    Drafts drafts;
    for (; drafts.size() < count; ++drawn_)
        drafts.push_back(drafters[drawn_ % scopes_.size()].small_random(drawn_ / scopes_.size()));
    return pool_.add(std::move(drafts), patience_with_short);
}

// In growing waves, since the mutants that retire make later ones cheaper. Where the reference or a validator
// refuses most inputs, more are drawn.
void Exploration::add_all_small() {
    constexpr std::uint64_t first_wave = 8;
    constexpr std::uint64_t most_draws_a_case = 20;
    const std::uint64_t usual =
        scopes_.front().spec || options_.budget.cases ? cases_ : std::min(cases_, 4 * options_.count);
    const std::size_t enough = pool_.all().size() + usual / 4;
    const auto last_draw = [&] {
        return scopes_.front().spec && pool_.all().size() < enough && drawn_ >= usual
                   ? most_draws_a_case * usual
                   : usual;
    };
    while (drawn_ < last_draw() && (drawn_ < options_.count || has_time()) && !pool_.breaks_jury())
        try_on(add_small(std::min(std::max(drawn_ / 2, first_wave), last_draw() - drawn_)));
}

void Exploration::try_on(const Candidates& candidates) {
    faulty_.try_on(candidates);
    if (mutants_ && has_time()) mutants_->try_on(candidates);
}

// Those that stop the most go first, since only a few blocks may fit into an input.
void Exploration::add_packs() {
    if (mutants_) mutants_->weigh(targets_);
    std::map<const Candidate*, double> gains;
    for (const Candidate* candidate : pool_.all()) {
        for (const std::size_t target : candidate->stops) gains[candidate] -= targets_[target].worth;
    }
    Candidates parts = pool_.all();
    std::ranges::stable_sort(parts, {}, [&](const Candidate* part) { return gains[part]; });
    Drafts drafts;
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
        std::ranges::move(drafter(scope).packed(parts, options_.count), std::back_inserter(drafts));
        std::ranges::move(drafter(scope).many_cases(), std::back_inserter(drafts));
    }
    try_on(pool_.add(std::move(drafts)));
}

// Further inputs, only for the solvers that nothing has stopped yet.
void Exploration::hunt_faulty() {
    constexpr std::size_t rounds = 12;
    constexpr std::size_t recipes_a_round = 6;
    std::map<std::size_t, hacking::Recipes> recipes;  // by target
    for (std::size_t round = 0; round < rounds && !faulty_.unseen().empty() && has_time(); ++round) {
        const std::size_t before = pool_.all().size();
        for (const FaultySolvers::Fault& fault : faulty_.unseen()) {
            const std::size_t scope = fault.scope.value_or(scopes_.size() - 1);
            if (!scopes_[scope].spec || scopes_[scope].reach != UINT64_MAX) continue;
            hacking::Recipes& own = recipes
                                        .try_emplace(fault.target, workers_.first(), fault.program,
                                                     scopes_[scope].group.up_to, options_.seed, true)
                                        .first->second;
            faulty_.try_on(pool_.add(drafter(scope).slow(own, recipes_a_round, true)));
        }
        if (!faulty_.unseen().empty())
            faulty_.try_on(add_small(scopes_.front().spec ? 2 * cases_ : cases_ / 8));
        pool_.drop_idle_since(before);
    }
}

void Exploration::run(Drafts stored) {
    constexpr std::uint64_t cases_for_small_edges = 100;
    pool_.add(std::move(stored));
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
        find_reach(scope);
        add_large(scope);
    }
    const Candidates named = pool_.all();
    faulty_.try_on(named);
    add_all_small();
    if (mutants_ && has_time()) mutants_->try_on(named);
    for (std::size_t scope = 0; scope < scopes_.size() && cases_ >= cases_for_small_edges; ++scope) {
        for (const std::uint64_t size : {8, 100})
            try_on(pool_.add(drafter(scope).edges(size), patience_with_short));
    }
    if (mutants_ && has_time() && !pool_.breaks_jury())
        try_on(pool_.add(mutants_->search(scopes_.back(), 2 * cases_, options_.seed)));
    add_packs();
    if (mutants_ && has_time()) mutants_->try_survivors_on(pool_.all());
    hunt_faulty();
}

void Exploration::tell_of_gaps() {
    report_capped_size(programs_.problem(), Notice::Kind::not_done, notices_);
    if (is_cut_short_)
        notices_.add(
            fmt::format("the search ran out of time, so the same seed may give other tests; with --cases {} "
                        "it takes as long as it needs",
                        cases_));
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
        if (lacks_large(scope))
            notices_.add(fmt::format("no test{} is of full size, since {} exits with 43 on every large "
                                     "input; state the rule in the spec, or give a generator with --gen",
                                     scopes_[scope].of_group(), programs_[main_reference(programs_)].name()),
                         Notice::Kind::not_done);
    }
    const auto generated = std::ranges::count(pool_.all(), Candidate::Kind::random, &Candidate::kind);
    if (!scopes_.front().spec && !programs_.problem().package &&
        static_cast<std::size_t>(generated) < options_.count / 2)
        notices_.add(
            fmt::format("the generator printed only {}; it should take its seed from its first argument",
                        counted(generated, "different input")),
            Notice::Kind::not_done);
    for (const Candidate& lost : pool_.unanswered()) {
        if (lost.name != "largest" && (!lost.scope || scopes_[*lost.scope].reach == UINT64_MAX))
            return notices_.add(
                fmt::format("{} ran out of time or memory on {}, so that is no test; see `gauntlet hack`",
                            programs_[main_reference(programs_)].name(), lost.why));
    }
}

std::vector<Pick> Exploration::best(std::size_t least, TestSet& counts) {
    constexpr int most_rounds = 4;
    Candidates earlier = pool_.all();
    std::erase_if(earlier,
                  [](const Candidate* candidate) { return candidate->kind != Candidate::Kind::earlier; });
    if (mutants_ && !earlier.empty()) mutants_->try_chosen(earlier);
    std::vector<Pick> picks;
    Candidates tests;
    for (int round = 0; round < most_rounds; ++round) {
        if (mutants_) mutants_->weigh(targets_);
        picks = choose(pool_.all(), scopes_, targets_, programs_, least, options_.count);
        tests = earlier;
        for (const Pick& pick : picks) tests.push_back(pick.candidate);
        if (!mutants_ || !mutants_->try_chosen(tests)) break;
    }
    faulty_.report(tests, targets_, notices_);
    for (const Scope& scope : scopes_) {
        if (std::ranges::none_of(tests, [&](const Candidate* test) { return scope.holds(test->given); }))
            notices_.add(scope.group.name.empty() ? "no valid input with an answer was found"
                                                  : "there is no test in the group " + scope.group.name,
                         Notice::Kind::not_done);
    }
    tell_of_gaps();
    counts.earlier = earlier.size();
    counts.mutants = mutants_ ? mutants_->size() : 0;
    counts.mutants_stopped = mutants_ ? mutants_->stopped_by(tests) : 0;
    return picks;
}

}  // namespace gauntlet::building
