#include <stdio.h>

int main(void) {
    int n, a;
    int sum = 0;
    scanf("%d", &n);
    while (scanf("%d", &a) == 1) sum += a;
    printf("%lld\n", (long long)sum);
}
