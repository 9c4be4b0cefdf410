// Prints as many numbers as it reads, so that a large input has a large output to compare.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    for (long long sum = 0, value; n-- > 0 && cin >> value;) cout << (sum += value) << '\n';
}
