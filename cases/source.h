// Where the inputs of a search come from. A source gives the next cases, and hears how they went.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cases/validation.h"
#include "generators/generate.h"

namespace gauntlet {

// One of `count` machines takes the case numbers that leave the remainder `index`.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;
    std::uint64_t skipped = 0;  // so many of its numbers in each source belong to earlier searches

    std::uint64_t number(std::uint64_t own) const { return (skipped + own) * count + index; }
};

// How the schedule treats a source. A spec gives a ladder of sizes. Each rung has a probe (one input of
// exactly that size, which shows whether the reference copes), the edge cases, and random inputs.
struct SourcePlan {
    enum class Kind { probe, random, edges, other };

    Kind kind = Kind::random;
    std::size_t ladder = 0;  // 0 is that of the problem's whole spec
    std::size_t rung = 0;
    Scale scale;
    double weight = 0;  // its share of the time
    std::uint64_t length = UINT64_MAX;
    std::uint64_t first_pass = 0;           // so many of its cases go before the random inputs of its rung
    Variant second_build = Variant::plain;  // the stage of the search that opens it
    bool learns = false;                    // its cases depend on how earlier ones went, in any source
    bool is_for_expensive_runs = false;     // it rests while runs are cheap
    std::uint64_t head_start = 0;           // so many of its cases go before all others, if they are quick

    bool comes_once(std::uint64_t number) const {
        return kind == Kind::edges ? number < first_pass : length != UINT64_MAX;
    }
    bool is_on_ladder() const { return ladder == 0 && (kind != Kind::other || rung > 0); }
};

struct Drawn {
    std::vector<Case> cases;  // less those that could not be made, or that a validator refuses
    std::uint64_t numbers_used = 0;
    bool is_last = false;
    std::optional<JuryFault> fault;  // on the last number used
    std::string faulty_input;
};

// What a source knows beyond its cases.
struct SourceReport {
    Notices notices;
    std::string every_input_within;  // the bounds up to which no input was left out
    bool has_tried_all = false;      // nothing is left that could be new
};

// Safe to use from several workers at once.
class CaseSource {
public:
    explicit CaseSource(SourcePlan given) : plan(given) {}
    virtual ~CaseSource() = default;

    // The cases for the first of the `count` numbers from `first` on; at least one number is used.
    virtual Drawn draw(Worker& worker, std::uint64_t first, std::uint64_t count) = 0;

    // Some of the cases that it drew have been judged; `lineup` is who is still in the search.
    virtual void learn(std::span<const Case>, std::span<const Round>, const Lineup&) {}
    // For a source that `learns`: the same for the cases of any source, or for stored ones. `position` is
    // that of the first in the whole search.
    virtual void overhear(std::span<const Case>, std::span<const Round>, std::uint64_t /*position*/) {}
    // What it has overheard may change its draws from now on. Where a search must repeat, no case is out by
    // then. Returns the share of its weight that it wants until the next time.
    virtual double catch_up() { return 1; }
    virtual void report(SourceReport&) const {}

    SourcePlan plan;
};

// The sources of one search, and what they are made from.
struct Sources {
    // Has each kind of source in GAUNTLET_SOURCE_KINDS.
    Sources(const Programs& programs, std::uint64_t seed, Shard shard = {}, bool is_repeatable = false);

    // Adds a source that makes an input of the spec from its number and its own seed, or fails to.
    using Maker = std::function<std::optional<Input>(std::uint64_t number, std::uint64_t seed)>;
    void add(SourcePlan plan, Maker make);

    std::vector<SourcePlan> plans() const;

    const Programs& programs;
    std::uint64_t seed;
    Shard shard;
    bool is_repeatable;  // no draw may depend on how long a run took
    Hints hints;         // from the programs' sources
    std::vector<std::unique_ptr<CaseSource>> all;
};

// One line declares and lists each kind. A source's seed follows from its place, so the kind that only one
// shard has comes last.
#define GAUNTLET_SOURCE_KINDS(KIND) \
    KIND(add_ladders)               \
    KIND(add_generators)            \
    KIND(add_checked_rotation)      \
    KIND(add_collisions)            \
    KIND(add_corpus)                \
    KIND(add_rich_inputs)           \
    KIND(add_every_input)

#define GAUNTLET_DECLARE_SOURCE_KIND(name) void name(Sources& sources);
GAUNTLET_SOURCE_KINDS(GAUNTLET_DECLARE_SOURCE_KIND)

// The constants and the quoted words of all the programs.
Hints hints_from(const Programs& programs);

// The cases for some numbers from `first` on, as `make` gives them.
Drawn draw_from_spec(const Worker& worker, std::uint64_t first, std::uint64_t count,
                     const std::function<std::optional<Input>(std::uint64_t number)>& make);

}  // namespace gauntlet
