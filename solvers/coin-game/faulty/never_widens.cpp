// Plays plain Nim: misses the winning moves that widen a gap.
#include <cstdio>
#include <vector>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        std::vector<int> p(n + 1);
        for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
        int x = 0;
        for (int i = n; i >= 1; i -= 2) x ^= p[i] - p[i - 1] - 1;
        if (x == 0) {
            printf("Johnny wins\n\n");
            continue;
        }
        for (int i = 2 - n % 2; i <= n; i += 2) {
            int gap = p[i] - p[i - 1] - 1;
            if ((gap ^ x) < gap) {
                printf("Mary wins\nMove %d to %d\n\n", p[i], p[i] - gap + (gap ^ x));
                break;
            }
        }
    }
}
