#include <stdexcept>
#include <cstdio>
#include <vector>
int table[10], after[10];
int endless(int n) { volatile int x = n; return n < 0 ? 0 : endless(n + 1) + x; }  // overflow
int main() {
    int what = 0, n = 0;
    if (scanf("%d %d", &what, &n) < 2) return 1;
    std::vector<int> v(3);
    int* volatile null = nullptr;
    if (what == 1) *null = 1;  // null
    if (what == 2) n = v.at(n);  // exception
    if (what == 3) n = endless(n);
    if (what == 4) n = v[n] + 1000;  // index
    if (what == 5) n = n * n;  // signed
    if (what == 6) n = 100 / n;  // zero
    if (what == 7) after[0] = ((volatile int*)table)[n];  // harmless
    printf("%d\n", n);
}
