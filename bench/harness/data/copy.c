// A solution in plain C. Each copy of it gets another LEAST, so that no two share a build.
#include <stdio.h>

int main(void) {
    long long n, value, best = LEAST, ending = 0;
    scanf("%lld", &n);
    while (n-- > 0 && scanf("%lld", &value) == 1) {
        ending = (ending > 0 ? ending : 0) + value;
        if (ending > best) best = ending;
    }
    printf("%lld\n", best);
}
