#include "cases/generator.h"

#include <fmt/core.h>

#include <bit>
#include <memory>
#include <mutex>

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "generators/random.h"

namespace gauntlet {
namespace {

// Half of the draws favour small values, where most bugs show and are easiest to read.
std::int64_t draw(Rng& rng, std::int64_t low, std::int64_t high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    if (rng.one_in(16)) return high;
    if (rng.one_in(2) || span < 2) return rng.between(low, high);
    return rng.between(low,
                       low + static_cast<std::int64_t>(span >> (1 + rng.below(std::bit_width(span) - 1))));
}

class GeneratorSource : public CaseSource {
public:
    GeneratorSource(const Sources& sources, std::size_t generator, Variant second_build)
        : CaseSource({.kind = SourcePlan::Kind::other,
                      .scale = {.size = 1000},
                      .weight = second_build == Variant::hardened ? 0.06 : 0.3,
                      .second_build = second_build}),
          problem_(sources.programs.problem()),
          generator_(generator),
          first_seed_(derive_seed(sources.seed, sources.all.size())),
          shard_(sources.shard) {}

    Drawn draw(Worker& worker, std::uint64_t first, std::uint64_t count) override {
        std::vector<std::uint64_t> seeds;
        while (seeds.size() < count)
            seeds.push_back((first_seed_ + shard_.number(first + seeds.size())) % generator_seed_count);
        Drawn drawn = run_generator(generator_, seeds, worker);
        const std::lock_guard lock(mutex_);
        for (Case& given : drawn.cases) {
            given.number += first;
            variety_.add(hash64(given.text));
        }
        drawn.is_last = variety_.is_stuck();
        return drawn;
    }

    void report(SourceReport& report) const override {
        // One that was made for a package's own tests need not take a seed, where there are other inputs.
        const Generator& own = problem_.generators[generator_];
        if (own.is_borrowed && (problem_.spec || problem_.generators.size() > 1)) return;
        const std::lock_guard lock(mutex_);
        if (plan.second_build == Variant::plain) variety_.report(own.source.name, report.notices);
    }

private:
    const Problem& problem_;
    std::size_t generator_;
    std::uint64_t first_seed_;
    Shard shard_;
    mutable std::mutex mutex_;
    Variety variety_;
};

}  // namespace

std::vector<std::string> generator_arguments(const std::string& pattern, std::uint64_t seed) {
    if (pattern == "{seed}") return {std::to_string(seed)};
    Rng rng(seed);
    std::string text = replaced(pattern, "{seed}", std::to_string(seed));
    for (std::size_t open = text.find('['); open != std::string::npos; open = text.find('[', open + 1)) {
        const std::string range = text.substr(open + 1, text.find(']', open) - open - 1);
        const std::size_t dots = range.find("..");
        if (dots == std::string::npos) continue;
        const std::int64_t low = parse_integer(range.substr(0, dots));
        const std::int64_t high = parse_integer(range.substr(dots + 2));
        if (low > high) throw UserError(fmt::format("the range [{}] is empty", range));
        text.replace(open, range.size() + 2, std::to_string(draw(rng, low, high)));
    }
    return command_words(text);
}

Drawn run_generator(std::size_t generator, std::span<const std::uint64_t> seeds, const Worker& worker) {
    const Problem& problem = worker.programs.problem();
    const Executable& executable = worker.programs.generators()[generator];
    const auto is_fine = [](const RunResult& run) { return run.succeeded() && !run.thread_died; };
    std::vector<Job> jobs;
    jobs.reserve(seeds.size());
    for (const std::uint64_t seed : seeds)
        jobs.push_back({"", generator_arguments(problem.generators[generator].arguments, seed)});
    std::vector<RunResult> runs = worker.run_tool(executable, jobs, is_fine);
    std::vector<Case> printed;
    printed.reserve(runs.size());
    for (std::size_t at = 0; at < runs.size() && is_fine(runs[at]); ++at)
        printed.push_back({.text = std::move(runs[at].output), .voucher = Voucher::generator, .number = at});
    const std::vector<std::optional<Refusal>> refusals = ask_validators(printed, worker);

    Drawn drawn;
    for (std::size_t at = 0; at < runs.size() && at <= printed.size() && !drawn.fault;
         ++at, ++drawn.numbers_used) {
        const auto fail = [&](const std::string& what) {
            if (problem.generators[generator].is_borrowed) return;
            drawn.fault = {
                executable.source.name,
                fmt::format("the generator, given '{}', {}", joined(jobs[at].arguments, " "), what),
                {.errors = executable.with_own_paths(runs[at].errors)}};
        };
        if (at == printed.size()) {
            fail("failed: " +
                 (runs[at].thread_died ? "an uncaught exception in a thread" : describe_ending(runs[at])));
            continue;
        }
        std::optional<std::string> reason;
        if (problem.spec && !problem.spec_is_guess)
            reason = read_with_spec(*problem.spec, printed[at], "its output");
        if (!reason && refusals[at] && !refusals[at]->by_filter) reason = refusals[at]->message;
        if (reason) {
            fail("printed an invalid input: " + *reason);
            drawn.faulty_input = std::move(printed[at].text);
        } else if (!refusals[at] && problem.is_within_bounds(printed[at].ranges)) {
            drawn.cases.push_back(std::move(printed[at]));
        }
    }
    return drawn;
}

std::optional<Case> generated_case(std::size_t generator, std::uint64_t seed, const Worker& worker) {
    seed %= generator_seed_count;
    Drawn drawn = run_generator(generator, {&seed, 1}, worker);
    if (drawn.fault)
        throw JuryError(fmt::format("{}: {}\n{}", drawn.fault->program, drawn.fault->message,
                                    shortened(drawn.fault->result.errors, 2000)));
    return drawn.cases.empty() ? std::nullopt : std::optional(std::move(drawn.cases.front()));
}

void add_generators(Sources& sources) {
    for (std::size_t generator = 0; generator < sources.programs.generators().size(); ++generator) {
        for (const Variant second_build : {Variant::plain, Variant::hardened, Variant::checked})
            sources.all.push_back(std::make_unique<GeneratorSource>(sources, generator, second_build));
    }
}

void Variety::add(std::uint64_t input_hash) {
    if (hashes_.size() < fewest_test_cases)
        repeats_in_a_row_ = hashes_.insert(input_hash).second ? 0 : repeats_in_a_row_ + 1;
}

void Variety::report(const std::string& generator, Notices& notices) const {
    if (hashes_.size() == 1 && repeats_in_a_row_ >= 4)
        notices.add(
            generator + " printed the same input every time; it should take its seed from its first argument",
            Notice::Kind::cannot_fail);
}

}  // namespace gauntlet
