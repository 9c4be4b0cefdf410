// Right, but looks at every pair to count the inversions.
#include <cstdio>

int p[1000000];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &p[i]);
    long long inversions = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) inversions += p[j] > p[i];
    puts(inversions % 2 ? "Smokin Joe!" : "Oh No!");
}
