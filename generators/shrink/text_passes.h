// Shrinking a text of which nothing is known: by lines, tokens, counts, numbers and letters.
#pragma once

#include <string>

#include "generators/shrink/trials.h"

namespace gauntlet::shrinking {

// Whether `text` has fewer tokens, or fewer characters, or reads before `other`.
bool is_simpler_text(const std::string& text, const std::string& other);

// One round of each pass. Returns `failing` itself if none helps.
std::string shrunk_as_text(const std::string& failing, Trials& trials);

}  // namespace gauntlet::shrinking
