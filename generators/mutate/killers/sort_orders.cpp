#include "generators/mutate/killers/sort_orders.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>

namespace gauntlet::mutating {
namespace {

using Pivot = Quicksort::Pivot;
using Parking = Quicksort::Parking;
using Partition = Quicksort::Partition;
using Index = std::int64_t;

constexpr std::int64_t undecided = INT64_MAX;

// The unsorted part is always low_..high_, and it shrinks from the left.
class InPlaceSort {
public:
    InPlaceSort(const Quicksort& sort, std::size_t count)
        : sort_(sort), items_(count), ranks_(count, undecided), high_(static_cast<Index>(count) - 1) {
        std::iota(items_.begin(), items_.end(), 0);
        places_ = items_;
    }

    Numbers run() {
        constexpr std::size_t most_decided = 64;
        while (high_ - low_ >= 4 && decided_.size() < most_decided) {
            const Index next = partition(park(choose_pivot()));
            if (next <= low_) break;
            low_ = next;
            std::erase_if(decided_, [&](Index item) { return places_[item] < low_; });
        }
        for (Index place = low_; place <= high_; ++place) decide(place);
        return std::move(ranks_);
    }

private:
    std::int64_t value(Index place) const { return ranks_[items_[place]]; }

    void decide(Index place) {
        if (value(place) != undecided) return;
        ranks_[items_[place]] = next_rank_++;
        decided_.push_back(items_[place]);
    }

    void exchange(Index a, Index b) {
        std::swap(items_[a], items_[b]);
        places_[items_[a]] = a;
        places_[items_[b]] = b;
    }

    Index choose_pivot() {
        const Index middle = (low_ + high_ + (sort_.rounds_up ? 1 : 0)) / 2;
        if (sort_.pivot == Pivot::middle) {
            decide(middle);
            return middle;
        }
        std::array three = {low_, middle, high_};
        for (const Index place : three) {
            if (std::ranges::count(three, undecided, [&](Index at) { return value(at); }) > 1) decide(place);
        }
        if (sort_.pivot == Pivot::median) {
            std::ranges::sort(three, {}, [&](Index at) { return value(at); });
            return three[1];
        }
        for (const auto& [a, b] : {std::pair(low_, middle), {low_, high_}, {middle, high_}}) {
            if (value(b) < value(a)) exchange(a, b);
        }
        return middle;
    }

    Index park(Index pivot) {
        const std::array places = {pivot, low_, high_, high_ - 1};
        const Index place = places[static_cast<std::size_t>(sort_.parking)];
        exchange(pivot, place);
        return place;
    }

    // Where a scan to the left stops.
    Index last_at_most(std::int64_t pivot, Index from) const {
        Index found = low_ - 1;
        for (const Index item : decided_) {
            if (ranks_[item] <= pivot && places_[item] <= from) found = std::max(found, places_[item]);
        }
        return found;
    }

    // Each of these returns where the right part starts.
    Index partition(Index pivot_place) {
        if (sort_.partition == Partition::lomuto) return settle(pivot_place);
        const std::int64_t pivot = value(pivot_place);
        for (Index left = low_, right = high_;; exchange(left++, right--)) {
            if (sort_.partition == Partition::wirth && left > right) return left;
            while (value(left) < pivot) ++left;
            right = last_at_most(pivot, right);
            if (sort_.partition == Partition::hoare && left >= right) return right + 1;
            if (left > right) return left;
        }
    }

    Index settle(Index pivot_place) {
        const std::int64_t pivot = value(pivot_place);
        const bool is_first = sort_.parking == Parking::first;
        std::ranges::sort(decided_, {}, [&](Index item) { return places_[item]; });
        Index store = low_;
        for (const Index item : decided_) {
            if (ranks_[item] < pivot) exchange(is_first ? ++store : store++, places_[item]);
        }
        exchange(store, pivot_place);
        return store + 1;
    }

    Quicksort sort_;
    Numbers items_;    // by place
    Numbers places_;   // by item, which is its first place
    Numbers ranks_;    // by item
    Numbers decided_;  // the items with a rank in the unsorted part
    Index low_ = 0;
    Index high_;
    std::int64_t next_rank_ = 0;
};

// Both partitions keep the order of the values on one side of the pivot: for Dijkstra's, the lesser ones.
Numbers worst_for_filter(const Quicksort& sort, std::size_t count) {
    const bool takes_greatest = sort.partition == Partition::three_way;
    std::deque<Index> left;  // up to the middle
    std::deque<Index> right(count);
    std::iota(right.begin(), right.end(), 0);
    Numbers ranks(count);
    std::size_t decided = 0;
    const auto take = [&](std::deque<Index>& half, bool front) {
        if (half.empty()) return;
        ranks[front ? half.front() : half.back()] = takes_greatest ? count - 1 - decided : decided;
        front ? half.pop_front() : half.pop_back();
        ++decided;
    };
    while (decided < count) {
        const std::size_t middle = (count - decided - (sort.rounds_up ? 0 : 1)) / 2;
        for (; left.size() <= middle; right.pop_front()) left.push_back(right.front());
        for (; left.size() > middle + 1; left.pop_back()) right.push_front(left.back());
        if (sort.pivot != Pivot::middle) take(takes_greatest ? right : left, !takes_greatest);
        take(left, false);
    }
    return ranks;
}

}  // namespace

std::string Quicksort::name() const {
    constexpr std::string_view partitions[] = {"Hoare's", "Wirth's", "Lomuto's", "a filtering",
                                               "a three-way"};
    return fmt::format("quicksort with {} pivot and {} partition",
                       pivot == Pivot::middle ? "the middle" : "a median-of-three",
                       partitions[static_cast<std::size_t>(partition)]);
}

std::vector<Quicksort> textbook_quicksorts() {
    constexpr std::pair<Parking, Partition> schemes[] = {
        {Parking::none, Partition::wirth},     {Parking::last, Partition::lomuto},
        {Parking::none, Partition::filter},    {Parking::before_last, Partition::lomuto},
        {Parking::first, Partition::lomuto},   {Parking::none, Partition::hoare},
        {Parking::none, Partition::three_way}, {Parking::first, Partition::hoare},
        {Parking::first, Partition::wirth},    {Parking::last, Partition::wirth}};
    std::vector<Quicksort> sorts;
    for (const bool is_usual : {true, false}) {
        for (const auto& [parking, partition] : schemes) {
            const bool is_in_place = partition != Partition::filter && partition != Partition::three_way;
            // a[len(a) // 2] rounds up, and (low + high) / 2 down.
            const bool rounds_up = is_usual == (partition == Partition::filter);
            if (parking != Parking::before_last)
                sorts.push_back({Pivot::middle, parking, partition, rounds_up});
            sorts.push_back({Pivot::median, parking, partition, rounds_up});
            if (is_in_place) sorts.push_back({Pivot::sorted_median, parking, partition, rounds_up});
        }
    }
    return sorts;
}

Numbers worst_order(const Quicksort& sort, std::size_t count) {
    if (sort.partition == Partition::filter || sort.partition == Partition::three_way)
        return worst_for_filter(sort, count);
    return InPlaceSort(sort, count).run();
}

}  // namespace gauntlet::mutating
