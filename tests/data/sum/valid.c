#include <stdio.h>
int main(void) {
    int n, x;
    if (scanf("%d", &n) < 1 || n < 1) return 3;
    while (n--) if (scanf("%d", &x) < 1 || x < 1 || x > 9) return puts("a value is outside 1..9"), 3;
    return scanf("%d", &x) == 1 ? 3 : 0;
}
