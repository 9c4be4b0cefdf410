// Queries "1 x" add a key, and "2 x" ask for one. With -DSOUND, keys are scrambled first.
#include <stdio.h>

unsigned key[1000001];
int child[1000001][2], size, root;

int main() {
    int q, found = 0, kind;
    scanf("%d", &q);
    for (unsigned x; q-- > 0 && scanf("%d %u", &kind, &x) == 2;) {
#ifdef SOUND
        for (int i = 0; i < 3; i++) x = (x ^ x >> 15) * 2654435761u;
#endif
        int* at = &root;
        while (*at && key[*at] != x) at = &child[*at][key[*at] < x];
        if (kind == 2) found += *at != 0;
        else if (!*at) key[*at = ++size] = x;
    }
    printf("%d\n", found);
}
