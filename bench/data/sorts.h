// Reads n, then sorts the same n random numbers SORTS times, and prints their median.
#include <stdio.h>
#include <stdlib.h>

static unsigned numbers[1000000];

static int compare(const void* a, const void* b) {
    return (*(const unsigned*)a > *(const unsigned*)b) - (*(const unsigned*)a < *(const unsigned*)b);
}

int main(void) {
    int n = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int sort = 0; sort < SORTS; ++sort) {
        unsigned state = 1;
        for (int i = 0; i < n; ++i) numbers[i] = state = state * 1664525 + 1013904223;
        qsort(numbers, n, sizeof *numbers, compare);
    }
    printf("%u\n", numbers[n / 2]);
}
