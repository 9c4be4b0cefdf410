// -DPIVOT= picks the pivot's place. Both scans stop at equal values, so only the order can hurt.
#include <stdio.h>
#include <stdlib.h>

int a[1000000];

void swap(int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; }
int first(int l, int r) { return l; }
int last(int l, int r) { return r; }
int middle(int l, int r) { return l + (r - l) / 2; }
int any(int l, int r) { return l + rand() % (r - l + 1); }

int median(int l, int r) {
    int m = (l + r) / 2;
    if (a[m] < a[l]) swap(l, m);
    if (a[r] < a[l]) swap(l, r);
    if (a[r] < a[m]) swap(m, r);
    return m;
}

void sort(int l, int r) {
    if (l >= r) return;
    swap(PIVOT(l, r), l);
    int i = l, j = r + 1;
    for (;;) {
        while (++i <= r && a[i] < a[l]) {}
        while (a[--j] > a[l]) {}
        if (i >= j) break;
        swap(i, j);
    }
    swap(l, j);
    sort(l, j - 1);
    sort(j + 1, r);
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    sort(0, n - 1);
    printf("%d\n", a[n / 2]);
}
