#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
    srand(atoi(words[1]));
    int n = count > 2 ? atoi(words[2]) : rand() % 12 + 1;
    printf("%d\n", n);
    while (n--) printf("%d%c", rand() % 9 + 1, n ? ' ' : '\n');
}
