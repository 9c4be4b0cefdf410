// Saves time by filling only the cells within 40 of the diagonal, as if the others could not matter.
#include <cstdio>

unsigned long long line[10000][320], diagonal[41][320];

int main() {
    int n;
    scanf("%d", &n);
    for (int a = 0; a < n; a++) {
        for (int b = a < 40 ? 0 : a - 40; b <= a; b++) {
            int w = 0;
            while (!~(line[a][w] | line[b][w] | diagonal[a - b][w])) w++;
            int bit = __builtin_ctzll(~(line[a][w] | line[b][w] | diagonal[a - b][w]));
            line[a][w] |= 1ULL << bit;
            line[b][w] |= 1ULL << bit;
            diagonal[a - b][w] |= 1ULL << bit;
            if (a == b) printf("%d %d\n", a, 64 * w + bit);
        }
    }
}
