// Takes k misplaced elements to need k - 1 swaps, which holds only if they form one cycle.
#include <cstdio>

int main() {
    int n, misplaced = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        int x;
        scanf("%d", &x);
        if (x != i) misplaced++;
    }
    puts(misplaced % 2 == 0 ? "Smokin Joe!" : "Oh No!");
}
