// The largest sum of a non-empty subarray, from the least prefix sum so far.
#include <bits/stdc++.h>
using namespace std;

long long prefix[200'001];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    long long best = LLONG_MIN, least = 0;
    for (int i = 1; i <= n; i++) {
        cin >> prefix[i];
        prefix[i] += prefix[i - 1];
        best = max(best, prefix[i] - least);
        least = min(least, prefix[i]);
    }
    cout << best << '\n';
}
