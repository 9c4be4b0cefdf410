// Reads n, spins for STEPS nanoseconds of CPU time, and prints ANSWER.
#include <stdio.h>
#include <time.h>

#ifndef ANSWER
#define ANSWER n
#endif

int main() {
    long long n;
    if (scanf("%lld", &n) != 1) return 1;
    const clock_t end = clock() + STEPS / (1000000000 / CLOCKS_PER_SEC);
    while (clock() < end) continue;
    printf("%lld\n", (long long)(ANSWER));
}
