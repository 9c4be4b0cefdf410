// Reads n, takes STEPS steps of about a nanosecond, and prints ANSWER.
#include <stdio.h>

#ifndef ANSWER
#define ANSWER n
#endif

int main() {
    long long n;
    if (scanf("%lld", &n) != 1) return 1;
    unsigned long long state = n;
    for (long long left = STEPS; left > 0; --left) {
        state = state * 6364136223846793005 + 1;
        __asm__ volatile("" : "+r"(state));
    }
    printf("%lld\n", (long long)(ANSWER));
}
