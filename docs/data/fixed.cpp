// The largest sum of a non-empty subarray.
#include <algorithm>
#include <iostream>

int main() {
    int n = 0;
    std::cin >> n;
    long long best = -1'000'000'000;
    long long ending = 0;
    for (int i = 0; i < n; ++i) {
        int value = 0;
        std::cin >> value;
        ending = std::max(ending, 0LL) + value;
        best = std::max(best, ending);
    }
    std::cout << best << '\n';
}
