// Making a failing input smaller: fewer tokens, then fewer characters, then values nearer to zero.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/input.h"

namespace gauntlet {

struct ShrinkCandidate {
    std::string text;
    std::shared_ptr<const Input> input;  // null in shrink_text
};

struct ShrinkTest {
    // Runs the candidates (in parallel, possibly stopping early) and returns the lowest index of one that
    // still fails in the same way. A text comes again only if it stood after that index, still unjudged.
    std::function<std::optional<std::size_t>(const std::vector<ShrinkCandidate>& candidates)> first_failing;

    // The time budget, or Ctrl-C: the best input so far is returned. May be left empty.
    std::function<bool()> should_stop;

    // The most candidates in one call; fewer come when they are large. It does not change the result.
    std::size_t batch_size = 1;

    // Called when the passes have run out, and only the search beyond them is left. May be left empty.
    std::function<void()> on_settled;
};

struct Shrunk : ShrinkCandidate {
    bool settled = false;  // the passes had run out: at most the search beyond them was cut short
};

// Proposes valid inputs only (`require program` is left to the test). Move a large input in.
Shrunk shrink_input(const InputSpec& spec, Input failing, const ShrinkTest& test);

// Without a spec: the test must turn down the texts that are not valid.
Shrunk shrink_text(const std::string& failing, const ShrinkTest& test);

}  // namespace gauntlet
