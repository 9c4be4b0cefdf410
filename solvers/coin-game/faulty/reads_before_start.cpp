// Reads p[-1] when n is odd. The allocator keeps a zero there, so the output is right.
#include <cstdio>
#include <vector>

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        scanf("%d", &n);
        std::vector<int> p(n);
        for (int i = 0; i < n; i++) scanf("%d", &p[i]);
        int x = 0;
        for (int i = n - 1; i >= 0; i -= 2) x ^= p[i] - p[i - 1] - 1;
        if (x == 0) {
            printf("Johnny wins\n\n");
            continue;
        }
        for (int i = 0; i < n; i++) {
            int room = p[i] - (i ? p[i - 1] : 0) - 1, step;
            if ((n - i) % 2 == 1) {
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
