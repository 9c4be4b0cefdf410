// Small valid inputs that hold two different words with the same polynomial hash, for `stress` and `hack`.
#pragma once

#include <deque>
#include <mutex>

#include "generators/mutate/killers/colliding_words.h"
#include "generators/mutate/mutator.h"

namespace gauntlet {

// Aims at hashes that overflow, and at those whose base and modulus are among the hints' constants. The words
// go into strings, or into arrays of integers if the spec has no strings. Safe to share between threads. Each
// pair of words is searched for once, when it is first needed.
class HashCollisions {
public:
    HashCollisions(const InputSpec& spec, const Hints& hints);

    // The likeliest come first. 0 if no field can hold a word.
    std::size_t count() const { return pairs_.size() * placements_.size(); }
    std::string name(std::size_t number) const;

    // The seed decides the rest of the input. Nothing if no words were found, or the spec has no place for
    // them.
    std::optional<Input> input(std::size_t number, std::uint64_t seed) const;

private:
    enum class Placement : std::uint8_t { two_of_a_list, two_fields, side_by_side, mirrored };

    struct LazyPair {
        std::string name;
        std::function<std::optional<mutating::WordPair>()> find;
        mutable std::once_flag searched;
        mutable std::optional<mutating::WordPair> words;

        const std::optional<mutating::WordPair>& get() const;
    };

    void choose_fields();
    void add_pairs(const Hints& hints);
    void add_pair(std::string name, std::function<std::optional<mutating::WordPair>()> find);
    std::optional<Input> small_input(Rng& rng) const;
    void put_words(Input& input, NodeId field, const mutating::WordPair& words, Placement placement) const;
    void aim_queries(Input& input, std::int64_t length, Rng& rng) const;

    Mutator mutator_;
    std::vector<NodeId> fields_;  // that get words
    mutating::Numbers letters_;   // that all those fields allow: two, or more that follow each other
    std::size_t longest_ = 0;     // of the lengths that they all allow
    std::vector<Placement> placements_;
    std::deque<LazyPair> pairs_;
};

}  // namespace gauntlet
