#include <stdio.h>

int main(void) {
    int n, a;
    scanf("%d %d", &n, &a);
    printf("%d\n", a);
}
