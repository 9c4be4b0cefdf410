// Prints the sum of an array. Each variant defines its own fault before including this.
#include <stdio.h>
#include <stdlib.h>
#ifndef TOTAL
#define TOTAL long long
#endif
#ifndef FAULT
#define FAULT
#endif
long long a[200001];
int main(void) {
    int n;
    if (scanf("%d", &n) < 1) return 1;
    TOTAL sum = 0;
    for (int i = 0; i < n; i++) {
        if (scanf("%lld", a + i) < 1) return 1;
        sum += (TOTAL)a[i];
    }
    FAULT;
    printf("%lld\n", (long long)sum);
}
