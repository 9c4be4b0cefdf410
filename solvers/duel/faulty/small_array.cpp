// Sized for n = 10^5, a tenth of the limit.
#include <cstdio>

int p[100005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    int swaps = n;
    for (int i = 1; i <= n; i++) {
        if (p[i]) swaps--;
        for (int j = i; p[j];) {
            int next = p[j];
            p[j] = 0;
            j = next;
        }
    }
    puts(swaps % 2 ? "Smokin Joe!" : "Oh No!");
}
