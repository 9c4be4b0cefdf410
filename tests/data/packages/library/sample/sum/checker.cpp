#include <stdio.h>

int main(int, char** argv) {
    long long got, right;
    if (fscanf(fopen(argv[3], "r"), "%lld", &right) != 1) return 3;
    return fscanf(fopen(argv[2], "r"), "%lld", &got) == 1 && got == right ? 0 : 1;
}
