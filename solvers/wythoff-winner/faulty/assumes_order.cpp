// Exact, but forgets that the first pile may be the larger.
#include <cstdio>

int main() {
    int q;
    scanf("%d", &q);
    while (q--) {
        long long a, b;
        scanf("%lld %lld", &a, &b);
        __int128 k = b - a, low = 2 * a - k, high = low + 2;
        bool loses = k >= 0 && low >= 0 && low * low <= 5 * k * k && 5 * k * k < high * high;
        puts(loses ? "Second" : "First");
    }
}
