// The limit and the output layout of the diagonal of Wythoff's game.
#pragma once

#include <vector>

namespace wythoff_diagonal {

constexpr int max_terms = 10000;

template <class Output>
void print(Output& out, const std::vector<int>& terms) {
    int index = 0;
    for (const int term : terms) out << index++ << " " << term << "\n";
}

}  // namespace wythoff_diagonal
