// Does what the first word of its input says, with the number after it.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

__attribute__((noinline)) int peek(const volatile int* place) { return *place; }
__attribute__((noinline)) int depth(int n) { volatile int here = n; return n == 0 ? 0 : depth(n - 1) + (here > 0); }
__attribute__((noinline)) void overrun(int n) { char text[8]; memset(text, 'x', n); printf("%d\n", peek((int*)text)); }
__attribute__((noinline)) int unset() { int values[4]; return peek(values); }
int table[4];

int main() {
    char what[32];
    long long n;
    if (scanf("%31s %lld", what, &n) != 2) return 1;
    const auto is = [&](const char* word) { return strcmp(what, word) == 0; };
    if (is("stack")) printf("%d\n", unset());
    if (is("new")) printf("%d\n", peek(new int[n] + n - 1));
    if (is("malloc")) printf("%d\n", peek((int*)malloc(4 * n) + n - 1));
    if (is("realloc")) {
        int* kept = (int*)calloc(2, 4);
        kept = (int*)realloc(kept, 4 * n);
        printf("%d\n", peek(kept) == 0 ? peek(kept + n - 1) : 0);
    }
    if (is("overrun")) overrun(n);
    if (is("vector")) printf("%d\n", std::vector<int>(4)[n]);
    if (is("index")) printf("%d\n", table[n]);
    if (is("overflow")) printf("%d\n", (int)n + 2147483647);
    if (is("shift")) printf("%d\n", 1 << n);
    if (is("cast")) printf("%d\n", (int)(n * 1e20));
    if (is("deep")) printf("%d\n", depth(n));
    if (is("reserve")) {
        for (int i = 0; i < n; i++) *(volatile char*)malloc(1 << 28) = 1;
    }
    if (is("magic") && n == 73519004) puts("magic");
    if (is("real") && n * 0.5 > 1e6) puts("large");
    if (is("address") && (size_t)&n < (size_t)malloc(1)) puts("below");
    if (is("lambda")) {
        std::function<int(int)> f = [&](int k) { return k == 424242 ? puts("lambda") : k <= 0 ? 0 : f(-1); };
        f(n);
    }
    if (is("loop")) {
        std::vector<int> values;
        for (int i = 0; i < n; i++) values.push_back(peek(table) ^ i);
        std::sort(values.begin(), values.end());
    }
    if (is("switch")) {
        switch (n) {
            case -5000: puts("a"); break;
            case 7000: putchar('b'); break;
            case 90000: printf("c%lld", n); break;
            case 800000: fputs("d", stderr); break;
        }
    }
    puts("done");
}
