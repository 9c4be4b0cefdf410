// Asking the test: in batches, with the outcome of asking one at a time, and never the same thing twice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>

#include "generators/shrink/shrink.h"

namespace gauntlet::shrinking {

class Trials {
public:
    // The candidate with that index, if there is one. It may be asked for ahead of need, so it must be pure.
    using Make = std::function<std::optional<ShrinkCandidate>(std::size_t)>;

    enum class Known : std::uint8_t { accept, skip };  // what to do with a text that has failed before
    enum class Inputs : std::uint8_t {
        passed,
        withheld
    };  // those of an inferred spec mean nothing to the test

    Trials(const ShrinkTest& test, Inputs inputs) : test_(test), inputs_(inputs) {}

    std::optional<std::size_t> first_failing(std::size_t count, const Make& make,
                                             Known known = Known::accept);
    void note_failing(const std::string& text);

    // Asks should_stop, and stays true from then on.
    bool stopped();
    bool was_stopped() const { return stopped_; }

    // Leaves out what was made ahead of need, so a budget of candidates holds for any batch size.
    std::size_t considered() const { return considered_; }

private:
    struct Batch;
    std::optional<std::size_t> run(Batch& batch);

    const ShrinkTest& test_;
    Inputs inputs_;
    std::unordered_map<std::uint64_t, bool> fails_;  // by the hash of the text
    std::size_t considered_ = 0;
    bool stopped_ = false;
};

}  // namespace gauntlet::shrinking
