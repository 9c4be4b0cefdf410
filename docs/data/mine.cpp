// duel: the permutation is odd exactly when n less its number of cycles is.
#include <cstdio>
int p[1000001];
int main() {
    int n, swaps = 0;
    if (scanf("%d", &n) < 1) return 1;
    for (int i = 1; i <= n; i++) if (scanf("%d", p + i) < 1) return 1;
    for (int i = 1; i <= n; i++)
        for (; p[i] != i; swaps++) { int j = p[i]; p[i] = p[j]; p[j] = j; }
    puts(swaps % 2 ? "Smokin Joe!" : "Oh No!");
}
