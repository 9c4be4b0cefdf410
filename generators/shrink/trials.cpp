#include "generators/shrink/trials.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/hash.h"

namespace gauntlet::shrinking {
namespace {

constexpr std::size_t batch_bytes = std::size_t{4} << 20U;
constexpr std::size_t lone_bytes = 4 * batch_bytes;  // from here on, memory matters more than a second job

// Successes come in runs, and all that follows one in its batch was made in vain: so batches start small.
constexpr std::size_t first_batch = 8;

}  // namespace

struct Trials::Batch {
    std::vector<ShrinkCandidate> candidates;
    std::vector<std::uint64_t> hashes;
    std::vector<std::size_t> indices;
    std::size_t bytes = 0;
};

std::optional<std::size_t> Trials::run(Batch& batch) {
    const Batch full = std::exchange(batch, {});
    if (full.candidates.empty() || stopped()) return std::nullopt;
    const std::optional<std::size_t> found = test_.first_failing(full.candidates);
    const std::size_t judged = found ? *found + 1 : full.candidates.size();
    for (std::size_t at = 0; at < judged; ++at) fails_[full.hashes.at(at)] = found == at;
    return found ? std::optional(full.indices[*found]) : std::nullopt;
}

std::optional<std::size_t> Trials::first_failing(std::size_t count, const Make& make, Known known) {
    Batch batch;
    std::size_t wanted = std::min(test_.batch_size, first_batch);
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < count && !found && !stopped(); ++index) {
        std::optional<ShrinkCandidate> candidate = make(index);
        if (!candidate) continue;
        const std::uint64_t hash = hash64(candidate->text);
        if (const auto verdict = fails_.find(hash); verdict != fails_.end()) {
            if (verdict->second && known == Known::accept) found = run(batch).value_or(index);
            continue;
        }
        if (std::ranges::find(batch.hashes, hash) != batch.hashes.end()) continue;
        if (inputs_ == Inputs::withheld) candidate->input.reset();
        batch.bytes += candidate->text.size();
        batch.candidates.push_back(std::move(*candidate));
        batch.hashes.push_back(hash);
        batch.indices.push_back(index);
        if (batch.candidates.size() >= wanted ||
            batch.bytes >= (batch.candidates.size() > 1 ? batch_bytes : lone_bytes)) {
            found = run(batch);
            wanted = std::min(test_.batch_size, 2 * wanted);
        }
    }
    if (!found) found = run(batch);
    considered_ += found ? *found + 1 : count;
    return found;
}

void Trials::note_failing(const std::string& text) {
    fails_[hash64(text)] = true;
}

bool Trials::stopped() {
    stopped_ = stopped_ || (test_.should_stop && test_.should_stop());
    return stopped_;
}

}  // namespace gauntlet::shrinking
