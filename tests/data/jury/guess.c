#include <stdio.h>
#ifndef HIGH
#define HIGH 100
#endif
int main(void) {
    char reply[9];
    for (int low = 1, high = HIGH;;) {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%8s", reply) < 1) return 5;
        if (*reply == '=') return 0;
        if (*reply == 'm') low = guess + 1; else high = guess - 1;
    }
}
