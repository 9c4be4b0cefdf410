#include <math.h>
#include <stdio.h>
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) < 2) return 1;
#ifdef ONLINE_JUDGE
    if (a < 0) *(volatile int*)0 = 1;  // crash
    printf("%.0f\n", cbrt(pow(a + b, 3)));
#endif
}
