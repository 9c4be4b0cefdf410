// Indexes an array of exactly 10000 from 1. The allocator's padding hides it from a plain build.
#include <cstdio>
#include <vector>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        std::vector<int> p(10000);
        for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
        int x = 0;
        for (int i = n; i >= 1; i -= 2) x ^= p[i] - p[i - 1] - 1;
        if (x == 0) {
            printf("Johnny wins\n\n");
            continue;
        }
        for (int i = 1; i <= n; i++) {
            int room = p[i] - p[i - 1] - 1, step;
            if ((n - i) % 2 == 0) {
                step = room - (room ^ x);
            } else {
                int gap = p[i + 1] - p[i] - 1;
                step = (gap ^ x) - gap;
            }
            if (step > 0 && step <= room) {
                printf("Mary wins\nMove %d to %d\n\n", p[i], p[i] - step);
                break;
            }
        }
    }
}
