// Counts components, without ranks. With -DSOUND, paths are halved.
#include <stdio.h>

int up[1000001];

int find(int x) {
    while (up[x] != x) {
#ifdef SOUND
        up[x] = up[up[x]];
#endif
        x = up[x];
    }
    return x;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) up[i] = i;
    for (int u, v; m-- > 0 && scanf("%d %d", &u, &v) == 2;) {
        u = find(u), v = find(v);
        if (u != v) up[v] = u, n--;
    }
    printf("%d\n", n);
}
