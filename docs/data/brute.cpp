// The largest sum of a non-empty subarray, by trying them all.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n = 0;
    std::cin >> n;
    std::vector<long long> values(n);
    for (long long& value : values) std::cin >> value;
    long long best = values[0];
    for (int from = 0; from < n; ++from) {
        long long sum = 0;
        for (int to = from; to < n; ++to) best = std::max(best, sum += values[to]);
    }
    std::cout << best << '\n';
}
