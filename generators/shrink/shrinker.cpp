#include "generators/shrink/shrinker.h"

#include <algorithm>

#include "generators/edit.h"
#include "generators/shrink/bisect.h"

namespace gauntlet::shrinking {
namespace {

constexpr std::size_t least_patience = 6;
constexpr std::size_t large_size = 2000;
constexpr std::size_t huge_size = 1'000'000;

SpecimenPtr specimen_of(const InputSpec& spec, Input input) {
    auto specimen = std::make_shared<Specimen>();
    specimen->text = print_input(spec, input);
    specimen->complexity = complexity_of(specimen->text);
    specimen->complexity.magnitude = magnitude_of(spec.syntax(), input);
    specimen->size = size_of(input);
    if (specimen->size > huge_size) std::string().swap(specimen->text);
    specimen->input = std::move(input);
    return specimen;
}

}  // namespace

ShrinkCandidate Shrinker::with_text(const SpecimenPtr& specimen) const {
    return {specimen->size > huge_size ? print_input(spec(), specimen->input) : specimen->text,
            {specimen, &specimen->input}};
}

bool Shrinker::is_huge() const {
    return current_->size > huge_size;
}

bool Specimen::simpler_than(const Specimen& other) const {
    return complexity != other.complexity ? complexity < other.complexity : reads_before(text, other.text);
}

Shrinker::Shrinker(const InputSpec& spec, Input failing, Trials& trials)
    : Mutator(spec), trials_(trials), current_(specimen_of(spec, std::move(failing))), best_(current_) {}

SpecimenPtr Shrinker::examined(Candidate candidate) const {
    if (!candidate || *candidate == input() || !passes_check(spec(), *candidate)) return nullptr;
    return specimen_of(spec(), std::move(*candidate));
}

std::optional<std::size_t> Shrinker::first_wanted(std::size_t count, const Make& make, const Wanted& wanted,
                                                  Trials::Known known) {
    SpecimenPtr latest;
    std::size_t latest_index = 0;
    const auto candidate_at = [&](std::size_t index) -> std::optional<ShrinkCandidate> {
        latest.reset();
        SpecimenPtr specimen = examined(make(index));
        if (!specimen || !wanted(*specimen)) return std::nullopt;
        latest = std::move(specimen);
        latest_index = index;
        return with_text(latest);
    };
    const std::optional<std::size_t> found = trials_.first_failing(count, candidate_at, known);
    if (!found) return found;
    if (!latest || *found != latest_index) latest = examined(make(*found));
    if (latest->size < current_->size) refresh();
    current_ = latest;
    if (current_->simpler_than(*best_)) best_ = current_;
    return found;
}

std::optional<std::size_t> Shrinker::first_of_all(std::size_t count, const Make& make) {
    const auto simpler = [&](const Specimen& specimen) { return specimen.simpler_than(*current_); };
    return first_wanted(count, make, simpler, Trials::Known::accept);
}

std::optional<std::size_t> Shrinker::first_simpler(std::size_t count, const Make& make) {
    return first_of_all(std::min(count, patience()), make);
}

bool Shrinker::attempt(const std::function<Candidate()>& make) {
    return first_simpler(1, [&](std::size_t) { return make(); }).has_value();
}

bool Shrinker::wander(std::size_t count, const Make& make, const Wanted& wanted) {
    return first_wanted(count, make, wanted, Trials::Known::skip).has_value();
}

void Shrinker::detour(const std::function<Candidate()>& make, const std::function<void()>& passes) {
    const SpecimenPtr start = current_;
    const auto no_larger = [&](const Specimen& found) { return found.size <= start->size; };
    if (!wander(
            1, [&](std::size_t) { return make(); }, no_larger))
        return;
    passes();
    if (!current_->simpler_than(*start)) current_ = start;
}

void Shrinker::sweep(const std::function<std::size_t()>& count, const Make& make) {
    for (std::size_t from = 0; from < count();) {
        const auto found = first_simpler(count() - from, [&](std::size_t at) { return make(from + at); });
        if (!found) return;
        from += *found;
    }
}

void Shrinker::least(Wide low, Wide high, const std::function<Candidate(Wide)>& make, bool frugal) {
    if (low >= high || tired()) return;
    const auto first_failing = [&](const std::vector<Wide>& points) {
        return first_of_all(points.size(), [&](std::size_t at) { return make(points[at]); });
    };
    if (frugal || current_->size > large_size) {
        if (first_failing({low, high - 1}).value_or(0) == 0) return;
        --high;
    } else if (first_failing({low})) {
        return;
    }
    bisect(low + 1, high, first_failing);
}

std::size_t Shrinker::patience() {
    const std::size_t allowed = std::max(least_patience, effort_ / current_->size);
    const std::size_t spent = trials_.considered() - fresh_at_;
    return spent >= allowed || trials_.was_stopped() ? 0 : allowed - spent;
}

}  // namespace gauntlet::shrinking
