// Choosing the mutants and building them.
#include "suite/mutants/mutants.h"

#include <fmt/core.h>

#include <charconv>
#include <numeric>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "suite/mutants/shared_build.h"

namespace gauntlet {
namespace {

// The kinds take turns, the telling ones more often, and each kind's slips are spread over the source.
std::vector<Slip> most_telling(std::vector<Slip> slips, std::size_t most) {
    if (slips.size() <= most) return slips;
    std::vector<std::size_t> order(slips.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [](std::size_t at) { return derive_seed(0, at); });
    std::map<Slip::Kind, std::size_t> taken;
    std::vector<std::size_t> turns(slips.size());
    for (const std::size_t at : order)
        turns[at] = ++taken[slips[at].kind] * (4 + static_cast<std::size_t>(slips[at].kind));
    std::ranges::stable_sort(order, {}, [&](std::size_t at) { return turns[at]; });
    order.resize(most);
    std::ranges::sort(order);
    std::vector<Slip> kept;
    for (const std::size_t at : order) kept.push_back(std::move(slips[at]));
    return kept;
}

// The owners of the lines that a compiler's messages name as "FILE:LINE".
std::vector<SharedSource::Owner> owners_named(std::string_view messages, const Source& source,
                                              const SharedSource& shared, bool only_errors) {
    const std::string file = source.path.filename().string() + ":";
    std::vector<SharedSource::Owner> owners;
    for (const std::string_view line : split_lines(messages)) {
        const std::size_t at = line.find(file);
        if (at == line.npos || (only_errors && line.find(" error: ") == line.npos)) continue;
        std::size_t number = 0;
        std::from_chars(line.data() + at + file.size(), line.data() + line.size(), number);
        if (shared.owners.contains(number)) owners.push_back(shared.owners.at(number));
    }
    return owners;
}

// Takes out of `slips` those that do not compile. Those at a site that cannot be shared lose their site.
std::optional<Executable> build_shared(const SourceOutline& outline, Source source,
                                       std::map<std::size_t, Slip>& slips, Executor& executor,
                                       std::size_t worker) {
    constexpr int most_attempts = 10;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const SharedSource shared = shared_source(outline, slips);
        source.text = std::make_shared<const std::string>(shared.text);
        Build build = executor.build(worker, source, Variant::plain);
        if (build.executable) return std::move(build.executable);
        std::vector<SharedSource::Owner> owners = owners_named(build.messages, source, shared, true);
        // An error inside a template has its cause on another line.
        if (owners.empty()) owners = owners_named(build.messages, source, shared, false);
        if (owners.empty()) break;
        std::set<std::size_t> explained;
        for (const auto& [site, slip] : owners) {
            if (slip) explained.insert(site);
            if (slip) slips.erase(*slip);
        }
        for (const SharedSource::Owner& owner : owners) {
            for (auto& [number, slip] : slips) {
                if (slip.site == owner.site && !explained.contains(owner.site)) slip.site.reset();
            }
        }
    }
    for (auto& [number, slip] : slips) slip.site.reset();
    return std::nullopt;
}

}  // namespace

Problem with_model_alone(Problem problem, Solver model) {
    model.reference = true;
    model.source.repays_precompiling = true;
    problem.solvers = {std::move(model)};
    return problem;
}

Problem without_precompiling(Problem problem) {
    for (Solver& solver : problem.solvers) solver.source.repays_precompiling = false;
    return problem;
}

bool has_only_guesses(const Problem& problem) {
    return problem.spec_is_guess && problem.generators.empty() && !problem.has_full_validator();
}

const Solver* model_of(const Problem& problem, const Compiler& compiler) {
    const Solver* best = nullptr;
    const auto rank = [&](const Solver& solver) {
        return std::tuple(solver.slow, !solver.reference,
                          dialect_of(solver.source, compiler) > SourceDialect::cpp);
    };
    for (const Solver& solver : problem.solvers) {
        if (!solver.is_flawless() || !solver.up_to.empty() || !dialect_of(solver.source, compiler)) continue;
        if (best == nullptr || rank(solver) < rank(*best)) best = &solver;
    }
    return best;
}

Mutants::Mutants(const Problem& problem, const Solver& model, Executor& executor, const Options& options)
    : problem_(with_model_alone(problem, model)),
      takes_guesses_(options.takes_guesses),
      programs_(problem_, {}, executor, {.generators = false}),
      text_(read_text(model.source.path)) {
    const std::optional<SourceDialect> dialect = dialect_of(model.source, executor.compiler());
    if (!dialect) return;
    const SourceOutline outline = outline_of(text_, *dialect);
    const auto is_shared = [&](const Slip& slip) { return slip.site || dialect == SourceDialect::python; };
    // A build of its own takes about a second.
    const std::size_t most_alone =
        std::min(options.most_alone, options.most / (dialect == SourceDialect::java ? 25 : 10) + 1);

    std::vector<Slip> alone;
    std::vector<Slip> together;
    for (Slip& slip : slips_in(outline)) {
        if (!options.is_wanted || options.is_wanted(slip))
            (is_shared(slip) ? together : alone).push_back(std::move(slip));
    }
    alone = most_telling(std::move(alone), std::min(most_alone, options.most));
    std::map<std::size_t, Slip> shared;
    for (Slip& slip : most_telling(std::move(together), options.most - alone.size()))
        shared.emplace(shared.size(), std::move(slip));

    std::vector<Build> builds(alone.size());
    const auto build_own = [&](std::size_t at, std::size_t worker) {
        builds[at] = executor.build(worker, source_with(alone[at]), Variant::plain);
        show_progress(fmt::format("building mutants: {} of {}", at + 1, alone.size()));
    };
    parallel_for(alone.size() + 1, executor.workers(), [&](std::size_t task, std::size_t worker) {
        if (task > 0) return build_own(task - 1, worker);
        if (!shared.empty()) shared_ = build_shared(outline, this->model().source, shared, executor, worker);
    });

    std::vector<Slip> unshared;
    std::multimap<std::size_t, std::tuple<Slip, std::string, std::optional<Build>>> by_offset;
    for (const auto& [number, slip] : shared) {
        if (shared_ && is_shared(slip)) {
            by_offset.emplace(slip.replaced.begin,
                              std::tuple(slip, argument_for(number, slip), std::nullopt));
        } else {
            unshared.push_back(slip);
        }
    }
    const std::size_t built = alone.size();
    std::ranges::move(most_telling(std::move(unshared), most_alone), std::back_inserter(alone));
    builds.resize(alone.size());
    parallel_for(alone.size() - built, executor.workers(),
                 [&](std::size_t task, std::size_t worker) { build_own(built + task, worker); });
    for (std::size_t at = 0; at < alone.size(); ++at) {
        if (builds[at].executable)
            by_offset.emplace(alone[at].replaced.begin, std::tuple(alone[at], "", builds[at]));
    }
    for (auto& [offset, mutant] : by_offset) {
        slips_.push_back(std::get<Slip>(mutant));
        arguments_.push_back(std::get<std::string>(mutant));
        own_builds_.emplace_back().build = std::get<std::optional<Build>>(mutant);
    }
}

MutantList Mutants::all() const {
    MutantList list(size());
    std::iota(list.begin(), list.end(), 0);
    return list;
}

Source Mutants::source_with(const Slip& slip) const {
    Source source = model().source;
    source.name = fmt::format("{}:{} ({})", source.name, slip.line, name_of(slip.kind));
    source.text = std::make_shared<const std::string>(slip.applied_to(text_, {0, text_.size()}));
    return source;
}

bool Mutants::build_alone(std::size_t mutant, const Worker& worker) {
    OwnBuild& own = own_builds_[mutant];
    if (!own.build) own.build = programs_.executor().build(worker.index, source_of(mutant), Variant::plain);
    return own.build->executable.has_value();
}

}  // namespace gauntlet
