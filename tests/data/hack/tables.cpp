// Counts the pairs of equal values. With -DSOUND, in a tree.
#include <cstdio>
#include <map>
#include <unordered_map>

int main() {
#ifdef SOUND
    std::map<long long, int> seen;
#else
    std::unordered_map<long long, int> seen;
#endif
    int n;
    scanf("%d", &n);
    long long pairs = 0;
    for (long long x; n-- > 0 && scanf("%lld", &x) == 1;) pairs += seen[x]++;
    printf("%lld\n", pairs);
}
