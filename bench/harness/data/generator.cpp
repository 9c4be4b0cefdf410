// Prints an input of small.spec for the seed in its argument.
#include <bits/stdc++.h>
using namespace std;

int main(int, char** argv) {
    mt19937 random(atoi(argv[1]));
    const int n = uniform_int_distribution(1, 10)(random);
    cout << n << '\n';
    for (int i = 1; i <= n; i++) cout << uniform_int_distribution(-1000, 1000)(random) << (i < n ? ' ' : '\n');
}
