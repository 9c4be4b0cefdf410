#include <stdio.h>

#include "total.h"

int main(void) {
    int n, a;
    total sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; ++i) scanf("%d", &a), sum += a;
    printf("%lld\n", (long long)sum);
}
