// Fills half of the symmetric table, but forgets that a column goes on in the half that it left out.
#include <bitset>
#include <cstdio>

std::bitset<30000> row, column[10000], diagonal[10000];

int main() {
    int n;
    scanf("%d", &n);
    for (int a = 0; a < n; a++) {
        row.reset();
        for (int b = 0; b <= a; b++) {
            int g = 0;
            while (row[g] || column[b][g] || diagonal[a - b][g]) g++;
            row[g] = column[b][g] = diagonal[a - b][g] = true;
            if (a == b) printf("%d %d\n", a, g);
        }
    }
}
