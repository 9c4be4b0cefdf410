#include <stdio.h>

int main(void) {
    int n, a;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; ++i) scanf("%d", &a), sum += a;
    printf("%lld\n", (long long)sum);
}
