// Retrograde search by the rules. Play can go in circles, so outcomes spread backwards from the sorted
// position, and a position that they never reach is a draw. O(n! · n² · log n!), for n ≤ 8.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>

#include "permutation.h"

namespace duel {

enum class Outcome { draw, win, loss };

// The outcome, for the player to move, of every permutation of one size.
class Retrograde {
public:
    static constexpr int largest_size = 8;

    explicit Retrograde(int size) {
        Permutation position(size);
        std::iota(position.begin(), position.end(), 0);
        settle(position, Outcome::loss);
        for (; !settled_.empty(); settled_.pop()) {
            position = settled_.front();
            const Outcome reached = outcome(position);
            for (int i = 0; i < size; ++i) {
                for (int j = 0; j < i; ++j) {
                    std::swap(position[i], position[j]);
                    if (position[i] != i && position[j] != j) note_move(position, reached);
                    std::swap(position[i], position[j]);
                }
            }
        }
    }

    Outcome outcome(const Permutation& position) const {
        const auto found = nodes_.find(position);
        return found == nodes_.end() ? Outcome::draw : found->second.outcome;
    }

private:
    struct Node {
        Outcome outcome = Outcome::draw;
        int bad_moves = 0;
    };

    static int count_moves(const Permutation& position) {
        int movable = 0;
        for (std::size_t i = 0; i < position.size(); ++i) movable += position[i] != static_cast<int>(i);
        return movable * (movable - 1) / 2;
    }

    void note_move(const Permutation& from, Outcome for_opponent) {
        Node& node = nodes_[from];
        if (node.outcome != Outcome::draw) return;
        if (for_opponent == Outcome::loss) {
            settle(from, Outcome::win);
        } else if (++node.bad_moves == count_moves(from)) {
            settle(from, Outcome::loss);
        }
    }

    void settle(const Permutation& position, Outcome result) {
        nodes_[position].outcome = result;
        settled_.push(position);
    }

    std::map<Permutation, Node> nodes_;
    std::queue<Permutation> settled_;
};

inline void solve_naive(std::istream& in, std::ostream& out) {
    const Permutation start = read_permutation(in, Retrograde::largest_size);
    const Outcome outcome = Retrograde(static_cast<int>(start.size())).outcome(start);
    out << (outcome == Outcome::draw ? "Draw\n" : announcement(outcome == Outcome::win));
}

}  // namespace duel
