// The inputs of a search, as numbered streams: the seed, the stream and the number fix a case.
//
// A spec gives a ladder of sizes. Each rung has a probe (one input of exactly that size, which shows
// whether the reference copes), the edge cases, and random inputs at four magnitudes of values.
#pragma once

#include <vector>

#include "generators/enumerate.h"
#include "generators/generate.h"
#include "judge/cases.h"

namespace gauntlet {

// One of `count` machines takes the case numbers that leave the remainder `index`.
struct Shard {
    std::uint64_t index = 0;
    std::uint64_t count = 1;
    std::uint64_t skipped = 0;  // so many of its numbers in each stream belong to earlier searches
};

struct Stream {
    enum class Kind { probe, random, edges, every_input, generator };

    Kind kind = Kind::random;
    std::size_t source = 0;  // which spec (0 is the problem's whole one), or which generator
    std::size_t rung = 0;
    Scale scale;
    double weight = 0;  // its share of the time
    std::uint64_t length = UINT64_MAX;
    std::uint64_t first_pass = 0;  // so many of its cases go before the random inputs of its rung
};

// Some cases of one stream.
struct Slice {
    std::size_t stream = 0;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

class CaseStreams {
public:
    CaseStreams(const Jury& jury, std::uint64_t seed, Shard shard = {});

    const std::vector<Stream>& all() const { return streams_; }
    std::size_t rungs() const { return rungs_; }

    // The cases for the first numbers of the slice, at least one number; less those that a validator refuses.
    // Not for the every_input stream.
    GeneratedCases make(const Slice& slice, Referee& referee) const;

    // The next small inputs in order; fewer at the end. Not safe across threads.
    std::vector<Case> enumerate(std::uint64_t count);
    const Enumerator* enumerator() const { return enumerator_ ? &*enumerator_ : nullptr; }

private:
    void add_ladder(const InputSpec& spec, double weight);
    std::optional<Input> input_at(std::size_t stream, std::uint64_t number) const;

    std::uint64_t seed_;
    Shard shard_;
    Hints hints_;
    bool fills_runs_ = false;
    std::vector<InputSpec> specs_;
    std::vector<std::vector<std::string>> edge_names_;
    std::vector<Stream> streams_;
    std::size_t rungs_ = 1;
    std::optional<Enumerator> enumerator_;
};

// Removes the cases that a validator refuses.
void keep_valid(std::vector<Case>& cases, Referee& referee);

}  // namespace gauntlet
