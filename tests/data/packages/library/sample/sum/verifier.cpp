#include <stdio.h>

#include "params.h"

int main() {
    long long a, b;
    return scanf("%lld %lld", &a, &b) == 2 && a >= 0 && b >= 0 && a <= MOST && b <= MOST ? 0 : 3;
}
