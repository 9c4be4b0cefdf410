// For programs whose every run is expensive: inputs that are full of test cases, and of extreme and mixed
// values.
#include <algorithm>
#include <memory>
#include <mutex>
#include <span>

#include "base/hash.h"
#include "cases/source.h"
#include "generators/edge_cases.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t full_size = UINT64_MAX;
// Mostly what a brute force can still answer.
constexpr Scale scales[] = {{8, 64, true},  {100, 64, true}, {4, 3, true},     {full_size, 64, true},
                            {12, 10, true}, {5, 64, true},   {1000, 20, true}, {6, 3, true},
                            {20, 64, true}, {3, 5, true},    {30, 5, true}};

class RichInputs : public CaseSource {
public:
    explicit RichInputs(const Sources& sources)
        : CaseSource({.kind = SourcePlan::Kind::other, .weight = 2.5, .is_for_expensive_runs = true}),
          spec_(sources.programs.problem().bounded_spec()),
          hints_(sources.hints),
          edges_(edge_names_by_promise(spec_)),
          seed_(derive_seed(sources.seed, sources.all.size())),
          shard_(sources.shard) {}

    Drawn draw(Worker& worker, std::uint64_t first, std::uint64_t count) override {
        return draw_from_spec(worker, first, count, [&](std::uint64_t number) -> std::optional<Input> {
            Scale scale = scales[number % std::size(scales)];
            const std::uint64_t seed = derive_seed(seed_, shard_.number(number));
            if (is_beyond_reference(scale)) return std::nullopt;
            scale.size = std::min(scale.size, largest_size(spec_));
            if (number % 3 != 2) return try_generate(spec_, seed, scale, hints_);
            return edge_case(spec_, edges_[number / 3 % edges_.size()], seed, {scale.size});
        });
    }

    void learn(std::span<const Case> cases, std::span<const Round> rounds, const Lineup&) override {
        const std::lock_guard lock(mutex_);
        for (std::size_t at = 0; at < rounds.size(); ++at) {
            if (!rounds[at].too_slow.empty() && cases[at].number % 3 != 2)
                too_slow_.push_back(scales[cases[at].number % std::size(scales)]);
        }
    }

private:
    bool is_beyond_reference(const Scale& scale) const {
        const std::lock_guard lock(mutex_);
        return std::ranges::any_of(
            too_slow_, [&](const Scale& slow) { return scale.size >= slow.size && scale.bits >= slow.bits; });
    }

    InputSpec spec_;
    Hints hints_;
    std::vector<std::string> edges_;
    std::uint64_t seed_;
    Shard shard_;
    mutable std::mutex mutex_;
    std::vector<Scale> too_slow_;
};

}  // namespace

void add_rich_inputs(Sources& sources) {
    if (sources.programs.problem().generates_from_spec() && !sources.is_repeatable)
        sources.all.push_back(std::make_unique<RichInputs>(sources));
}

}  // namespace gauntlet
