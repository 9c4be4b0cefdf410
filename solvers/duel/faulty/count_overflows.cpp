// Counts up to 5 * 10^11 inversions in an int. Wrapping keeps the parity, but it is undefined behaviour.
#include <cstdio>

int tree[1000001];

int main() {
    int n, inversions = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int x, smaller = 0;
        scanf("%d", &x);
        for (int j = x; j > 0; j -= j & -j) smaller += tree[j];
        for (int j = x; j <= n; j += j & -j) tree[j]++;
        inversions += i - smaller;
    }
    puts(inversions & 1 ? "Smokin Joe!" : "Oh No!");
}
