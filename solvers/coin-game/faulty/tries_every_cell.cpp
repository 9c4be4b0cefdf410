// Right, but tries every cell for every coin and works out the Nim sum afresh each time.
#include <cstdio>

int n, p[10001];

int nim_sum() {
    int x = 0;
    for (int i = n; i >= 1; i -= 2) x ^= p[i] - p[i - 1] - 1;
    return x;
}

void solve() {
    for (int i = 1; i <= n; i++) {
        int from = p[i];
        for (p[i] = p[i - 1] + 1; p[i] < from; p[i]++) {
            if (nim_sum() == 0) {
                printf("Mary wins\nMove %d to %d\n\n", from, p[i]);
                return;
            }
        }
    }
    printf("Johnny wins\n\n");
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
        solve();
    }
}
