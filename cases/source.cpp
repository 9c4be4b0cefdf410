#include "cases/source.h"

#include <algorithm>

#include "base/hash.h"
#include "runner/build/source_text.h"

namespace gauntlet {
namespace {

class SpecSource : public CaseSource {
public:
    SpecSource(SourcePlan given, Sources::Maker make, std::uint64_t seed, Shard shard)
        : CaseSource(given), make_(std::move(make)), seed_(seed), shard_(shard) {}

    Drawn draw(Worker& worker, std::uint64_t first, std::uint64_t count) override {
        constexpr std::size_t most_bytes = 4 * mebibyte;
        Drawn drawn;
        drawn.cases.reserve(count);
        for (std::size_t bytes = 0; drawn.numbers_used < count && bytes < most_bytes; ++drawn.numbers_used) {
            const std::uint64_t number = shard_.number(first + drawn.numbers_used);
            std::optional<Input> input = make_(number, derive_seed(seed_, number));
            if (!input) continue;
            Case& given = drawn.cases.emplace_back(case_of(worker.programs.problem(), std::move(*input)));
            given.number = first + drawn.numbers_used;
            bytes += given.text.size();
        }
        keep_valid(drawn.cases, worker);
        return drawn;
    }

private:
    Sources::Maker make_;
    std::uint64_t seed_;
    Shard shard_;
};

Hints hints_from(const Programs& programs) {
    constexpr std::size_t most = 200;
    Hints hints;
    for (const Program& program : programs.all()) {
        const Source& source = program.solver.source;
        if (!program.is_judged || !is_file(source.path) ||
            programs.executor().compiler().language_of(source) == nullptr)
            continue;
        std::ranges::copy(constants_in(read_text(source.path)), std::back_inserter(hints.constants));
    }
    hints.constants.resize(std::min(hints.constants.size(), most));
    return hints;
}

}  // namespace

Sources::Sources(const Programs& given_programs, std::uint64_t given_seed, Shard given_shard)
    : programs(given_programs), seed(given_seed), shard(given_shard), hints(hints_from(programs)) {
    for (SourceKind* add_kind : source_kinds) add_kind(*this);
}

void Sources::add(SourcePlan plan, Maker make) {
    all.push_back(std::make_unique<SpecSource>(plan, std::move(make), derive_seed(seed, all.size()), shard));
}

}  // namespace gauntlet
