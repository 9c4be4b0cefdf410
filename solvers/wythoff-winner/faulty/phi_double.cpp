// Multiplies by phi as a double, whose 53 bits cannot hold an 18-digit pile.
#include <algorithm>
#include <cmath>
#include <cstdio>

int main() {
    const double phi = (1 + std::sqrt(5.0)) / 2;
    int q;
    scanf("%d", &q);
    while (q--) {
        long long a, b;
        scanf("%lld %lld", &a, &b);
        if (a > b) std::swap(a, b);
        puts((long long)((b - a) * phi) == a ? "Second" : "First");
    }
}
