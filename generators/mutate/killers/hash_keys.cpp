#include "generators/mutate/killers/hash_keys.h"

#include <algorithm>
#include <unordered_set>

namespace gauntlet::mutating {
namespace {

// Negative keys hash differently from language to language.
Range without_negatives(const Demand& demand) {
    const Range upper{std::max<std::int64_t>(demand.range.low, 0), demand.range.high};
    return 4 * upper.width() >= demand.range.width() ? upper : demand.range;
}

// Fills up with the keys from `again` on, or with unused values where none may repeat.
Numbers completed(Numbers keys, std::size_t again, const Demand& demand) {
    keys.resize(std::min(keys.size(), demand.count));
    if (!demand.distinct) {
        if (again >= keys.size()) return {};
        for (std::size_t at = again; keys.size() < demand.count; ++at) keys.push_back(keys[at]);
        return keys;
    }
    Numbers used = keys;
    std::ranges::sort(used);
    for (Wide value = demand.range.high; keys.size() < demand.count; --value) {
        if (!std::ranges::binary_search(used, value)) keys.push_back(static_cast<std::int64_t>(value));
    }
    return keys;
}

struct Bucket {
    Wide first = 0;
    std::int64_t keys = 0;
    std::int64_t fillers = 0;  // other keys, which go first
};

Bucket fullest_bucket(const Demand& demand, const ChainedTable& table) {
    const Range range = without_negatives(demand);
    const Wide first = range.low + (table.buckets - Wide{range.low} % table.buckets) % table.buckets;
    const std::int64_t room = std::min<std::int64_t>(table.buckets, demand.count);
    const Wide multiples = first > range.high ? 0 : (range.high - first) / table.buckets + 1;
    const auto keys = static_cast<std::int64_t>(std::min<Wide>(multiples, room));
    return {first, keys, std::min(room - keys, table.reached_at)};
}

// About how many keys the table will compare.
double promise(const Demand& demand, const ChainedTable& table) {
    const Bucket bucket = fullest_bucket(demand, table);
    const auto keys = static_cast<double>(bucket.keys);
    const auto early = static_cast<double>(table.reached_at - bucket.fillers);
    const double again = demand.distinct ? 0 : static_cast<double>(demand.count) - keys - bucket.fillers;
    return (keys * keys - early * early + again * keys) / 2;
}

// The slots that CPython looks at for one key, in order.
class Probe {
public:
    Probe(std::uint64_t key, const ProbedTable& table)
        : mask_((std::uint64_t{1} << table.bits) - 1),
          run_(table.is_set ? 9 : 0),
          perturb_(key),
          start_(key & mask_) {}

    std::uint64_t next() {
        if (offset_ > (start_ + run_ <= mask_ ? run_ : 0)) {
            perturb_ >>= 5U;
            start_ = (start_ * 5 + 1 + perturb_) & mask_;
            offset_ = 0;
        }
        return start_ + offset_++;
    }

    // From here on, all keys that meet go the same way.
    bool has_settled() const { return perturb_ == 0; }

private:
    std::uint64_t mask_;
    std::uint64_t run_;
    std::uint64_t perturb_;
    std::uint64_t start_;
    std::uint64_t offset_ = 0;
};

// How many keys it takes for the table to have this size, and how many it holds before it grows again.
Range keys_at(const ProbedTable& table) {
    const std::int64_t slots = std::int64_t{1} << table.bits;
    if (!table.is_set) return {slots / 3 + 1, slots * 2 / 3};
    // A set grows fourfold while it is small.
    if (table.bits < 18 && table.bits % 2 == 0) return {1, 0};
    return {slots * 3 / (table.bits < 18 ? 20 : 10) + 2, slots * 3 / 5 - 1};
}

bool walks_far(std::int64_t key, const ProbedTable& table, const std::vector<bool>& taken) {
    constexpr int convincing = 100;
    Probe probe(key, table);
    for (int settled = 0; settled < convincing; settled += probe.has_settled() ? 1 : 0) {
        if (!taken[probe.next()]) return false;
    }
    return true;
}

}  // namespace

std::vector<ChainedTable> growing_tables(const Demand& demand) {
    constexpr std::size_t most_keys = 1'500'000;
    std::vector<ChainedTable> tables;
    std::unordered_set<std::size_t> table;
    while (table.size() < std::min(demand.count, most_keys)) {
        const std::size_t before = table.bucket_count();
        table.insert(table.size());
        if (table.bucket_count() != before)
            tables.push_back({static_cast<std::int64_t>(table.bucket_count()), std::ssize(table)});
    }
    std::ranges::stable_sort(tables, std::greater(),
                             [&](const ChainedTable& one) { return promise(demand, one); });
    return tables;
}

ChainedTable reserved_table(std::size_t keys) {
    std::unordered_set<std::size_t> table;
    table.reserve(keys);
    return {static_cast<std::int64_t>(table.bucket_count())};
}

Numbers colliding_keys(const Demand& demand, const ChainedTable& table) {
    const Bucket bucket = fullest_bucket(demand, table);
    Numbers keys;
    for (Wide value = demand.range.low; std::ssize(keys) < bucket.fillers && value <= demand.range.high;
         ++value) {
        if (value % table.buckets != 0) keys.push_back(static_cast<std::int64_t>(value));
    }
    const std::size_t fillers = keys.size();
    for (std::int64_t at = 0; at < bucket.keys; ++at)
        keys.push_back(static_cast<std::int64_t>(bucket.first + Wide{at} * table.buckets));
    return completed(std::move(keys), fillers, demand);
}

std::vector<ProbedTable> python_tables(const Demand& demand, bool is_set) {
    std::vector<ProbedTable> tables;
    for (int bits = 22; bits >= 7; --bits) {
        const ProbedTable table{bits, is_set};
        const Range keys = keys_at(table);
        const Range range = without_negatives(demand);
        if (!keys.empty() && keys.low * 5 / 4 <= std::int64_t(demand.count) && range.low >= 0 &&
            range.width() > (Wide{1} << bits) + 1)
            tables.push_back(table);
    }
    return tables;
}

Numbers long_probe_keys(const Demand& demand, const ProbedTable& table) {
    constexpr std::int64_t tries_a_slot = 40;
    const Range range = without_negatives(demand);
    const std::int64_t slots = std::int64_t{1} << table.bits;
    if (range.low < 0 || range.width() <= slots + 1) return {};
    const Range room = keys_at(table);
    // Other slow keys must hit the stretch by chance, so for them it should be as dense as it may be.
    const std::int64_t wanted = std::min<std::int64_t>(demand.count * (demand.distinct ? 0.8 : 0.5),
                                                       room.high * (demand.distinct ? 0.85 : 0.99));
    const std::int64_t slow_key = range.low + slots;
    std::vector<bool> taken(slots);
    Numbers keys;
    for (Probe probe(slow_key, table); std::ssize(keys) < std::max(wanted, room.low);) {
        const std::uint64_t slot = probe.next();
        if (taken[slot]) continue;
        taken[slot] = true;
        keys.push_back(range.low + static_cast<std::int64_t>((slot - range.low) & (slots - 1)));
    }
    const std::size_t stretch = keys.size();
    keys.push_back(slow_key);
    const std::int64_t tries = demand.distinct ? std::min(range.high - slow_key, tries_a_slot * slots) : 0;
    for (std::int64_t step = 1; step <= tries && std::ssize(keys) < room.high; ++step) {
        if (walks_far(slow_key + step, table, taken)) keys.push_back(slow_key + step);
    }
    return completed(std::move(keys), stretch, demand);
}

Demand sums_of(const Demand& demand) {
    const Wide most = std::min<Wide>(Wide{demand.range.high} * demand.count, INT64_MAX);
    return {demand.count, {1, static_cast<std::int64_t>(most)}, !demand.range.holds(0)};
}

Numbers long_probe_steps(const Demand& demand, const ProbedTable& table) {
    if (demand.distinct || !demand.range.holds(1)) return {};
    // The keys of the stretch have a slot each and lie below those that walk it, so they may as well rise.
    Numbers keys = long_probe_keys(sums_of(demand), table);
    std::ranges::sort(keys);
    Numbers steps;
    std::int64_t sum = 0;
    for (std::size_t at = 0; at < keys.size() && steps.size() < demand.count;) {
        sum += steps.emplace_back(std::min(keys[at] - sum, demand.range.high));
        if (sum == keys[at]) ++at;
    }
    return steps;
}

}  // namespace gauntlet::mutating
