#include "judge/jury.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "judge/referee.h"

namespace gauntlet {
namespace {

constexpr double slow_solver_allowance = 20;

Expectation expectation_of(const Solver& solver, bool sanitize) {
    if (!sanitize) return solver.expect;
    if (solver.expect_sanitized) return *solver.expect_sanitized;
    // A fault that gives a wrong answer may well be undefined behaviour too.
    Expectation expect = solver.expect;
    if (!expect.sound()) expect.allowed.insert(Verdict::re);
    if (!expect.required.empty()) expect.required.insert(Verdict::re);
    return expect;
}

Executable required(Build build, std::string_view role, const Source& source) {
    constexpr std::size_t longest_message = 3000;
    if (build.executable) return std::move(*build.executable);
    throw JuryError(fmt::format("the {} {} does not compile:\n{}", role, source.name,
                                shortened(trimmed(build.messages), longest_message)));
}

}  // namespace

Jury::Jury(Problem problem, const std::vector<Solver>& programs, Workshop& workshop, JuryOptions options)
    : problem_(std::move(problem)), workshop_(workshop), options_(options), warnings_(problem_.notes) {
    add_entrants(programs);
    build();
    for (std::size_t worker = 0; worker < workshop.workers(); ++worker)
        referees_.push_back(std::make_unique<Referee>(*this, worker));
}

Jury::~Jury() = default;

void Jury::add_entrants(const std::vector<Solver>& programs) {
    for (const Solver& solver : programs)
        entrants_.push_back({solver, expectation_of(solver, options_.sanitize), true});
    const auto place_of_judged = [&](const Solver& solver) {
        return static_cast<std::size_t>(
            std::ranges::find_if(programs,
                                 [&](const Solver& other) {
                                     std::error_code ignored;
                                     return !solver.is_witness &&
                                            other.source.language == solver.source.language &&
                                            fs::equivalent(other.source.path, solver.source.path, ignored);
                                 }) -
            programs.begin());
    };
    bool covers_all = false;
    for (const bool declared : {true, false}) {
        for (const Solver& solver : problem_.solvers) {
            const std::size_t place = place_of_judged(solver);
            const bool is_judged = place < programs.size();
            const bool stands_in = !covers_all && !is_judged && solver.is_flawless();
            // A program is never its own only witness.
            if (solver.reference != declared || (!declared && !stands_in) ||
                (is_judged && programs.size() == 1))
                continue;
            references_.push_back(is_judged ? place : entrants_.size());
            if (!is_judged) entrants_.push_back({solver});
            covers_all |= solver.up_to.empty();
        }
    }
}

void Jury::build() {
    std::vector<BuildOrder> orders;
    for (const Entrant& entrant : entrants_) orders.push_back({entrant.solver.source});
    for (const JuryProgram& validator : problem_.validators) orders.push_back({validator.source});
    if (!options_.generates) problem_.generators.clear();
    for (const Generator& generator : problem_.generators) orders.push_back({generator.source});
    if (problem_.checker) orders.push_back({problem_.checker->source});
    if (problem_.interactor) orders.push_back({problem_.interactor->source});

    std::vector<Build> builds = workshop_.build_all(orders);
    std::size_t next = 0;
    const auto take = [&](std::string_view role) {
        ++next;
        return required(std::move(builds[next - 1]), role, orders[next - 1].source);
    };
    for (Entrant& entrant : entrants_)
        entrant.build =
            std::ranges::count(references_, next) > 0 ? Build{take("reference")} : std::move(builds[next++]);
    while (validators_.size() < problem_.validators.size()) validators_.push_back(take("validator"));
    while (generators_.size() < problem_.generators.size()) generators_.push_back(take("generator"));
    if (problem_.checker)
        checker_ = std::make_unique<Arbiter>(*problem_.checker, take("checker"), problem_.limits);
    if (problem_.interactor)
        interactor_ = std::make_unique<Arbiter>(*problem_.interactor, take("interactor"), problem_.limits);

    if (!options_.sanitize) return;
    build_checked(runnable());
    for (const std::size_t index : runnable()) {
        const Entrant& entrant = entrants_[index];
        if (!entrant.checked)
            warn(fmt::format("{} is not a C or C++ source, so it ran without sanitizers", entrant.name()));
        if (entrant.checked && !entrant.checked->executable)
            throw MachineError(fmt::format("cannot build {} with sanitizers:\n{}", entrant.name(),
                                           entrant.checked->messages));
    }
}

Lineup Jury::runnable() const {
    Lineup lineup;
    for (std::size_t index = 0; index < entrants_.size(); ++index) {
        if (entrants_[index].judged && entrants_[index].build.executable) lineup.push_back(index);
    }
    return lineup;
}

bool Jury::can_compare(const Lineup& lineup) const {
    const auto is_outside = [&](std::size_t reference) { return std::ranges::count(lineup, reference) == 0; };
    return !lineup.empty() &&
           (lineup.size() > 1 || checker_ || interactor_ || std::ranges::any_of(references_, is_outside));
}

Limits Jury::limits_of(std::size_t entrant) const {
    return problem_.limits.with_time(problem_.limits.time *
                                     (entrants_[entrant].solver.slow ? slow_solver_allowance : 1));
}

void Jury::build_checked(const Lineup& lineup) {
    Lineup wanted;
    std::vector<BuildOrder> orders;
    for (const std::size_t index : lineup) {
        const Source& source = entrants_[index].solver.source;
        if (entrants_[index].checked || std::ranges::count(wanted, index) > 0 ||
            !workshop_.compiler().has_checked_build(source))
            continue;
        wanted.push_back(index);
        orders.push_back({source, Variant::checked});
    }
    std::vector<Build> builds = workshop_.build_all(orders);
    for (std::size_t at = 0; at < wanted.size(); ++at) entrants_[wanted[at]].checked = std::move(builds[at]);
}

const Executable* Jury::checked_program(std::size_t entrant) const {
    const std::optional<Build>& checked = entrants_[entrant].checked;
    return checked && checked->executable ? &*checked->executable : nullptr;
}

void Jury::prepare_launchers() {
    std::vector<const Executable*> programs;
    for (const Entrant& entrant : entrants_) {
        if (entrant.build.executable && !interactor_) programs.push_back(&*entrant.build.executable);
    }
    for (const Executable& program : validators_) programs.push_back(&program);
    for (const Executable& program : generators_) programs.push_back(&program);
    parallel_for(programs.size(), workshop_.workers(), [&](std::size_t index, std::size_t worker) {
        referee(worker).launchers().of(*programs[index]);
    });
}

void Jury::keep_plain(const Executable& program) {
    const std::lock_guard lock(mutex_);
    kept_plain_.insert(&program);
}

bool Jury::is_kept_plain(const Executable& program) const {
    const std::lock_guard lock(mutex_);
    return kept_plain_.contains(&program);
}

void Jury::warn(const std::string& text) {
    const std::lock_guard lock(mutex_);
    if (std::ranges::count(warnings_, text) == 0) warnings_.push_back(text);
}

std::vector<std::string> Jury::warnings() const {
    const std::lock_guard lock(mutex_);
    return warnings_;
}

}  // namespace gauntlet
