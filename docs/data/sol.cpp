// The largest sum of a non-empty subarray. It has a bug, for the manual to find.
#include <algorithm>
#include <iostream>

int main() {
    int n = 0;
    std::cin >> n;
    int best = -1'000'000'000;
    int ending = 0;
    for (int i = 0; i < n; ++i) {
        int value = 0;
        std::cin >> value;
        ending = std::max(ending, 0) + value;
        best = std::max(best, ending);
    }
    std::cout << best << '\n';
}
