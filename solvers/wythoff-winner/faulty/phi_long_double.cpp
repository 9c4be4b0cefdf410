// Multiplies by phi as a long double, which holds the pile but too little of the fraction.
#include <algorithm>
#include <cmath>
#include <cstdio>

int main() {
    const long double phi = (1 + std::sqrt(5.0L)) / 2;
    int q;
    scanf("%d", &q);
    while (q--) {
        long long a, b;
        scanf("%lld %lld", &a, &b);
        if (a > b) std::swap(a, b);
        puts((long long)((b - a) * phi) == a ? "Second" : "First");
    }
}
