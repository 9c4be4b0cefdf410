// The largest sum of a non-empty subarray, by adding up each.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int& value : a) cin >> value;
    long long best = a[0];
    for (auto from = a.begin(); from != a.end(); ++from) {
        for (auto last = from; last != a.end(); ++last) best = max(best, accumulate(from, last + 1, 0LL));
    }
    cout << best << endl;
}
