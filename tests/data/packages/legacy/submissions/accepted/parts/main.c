#include <stdio.h>

#include "add.h"

int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", add(a, b));
}
