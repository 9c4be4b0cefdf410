#include <stdio.h>
#include <stdlib.h>

#include "../params.h"
#include "mix.h"

int main(int, char** argv) {
    long long seed = atoll(argv[1]);
    printf("%lld %lld\n", mix(seed, MOST), mix(seed / 2 + 5, MOST));
}
