/* C lets a program take libc's names for itself. */
#include <stdio.h>

int fork, time, close;

int read(void) {
    int value = 0;
    scanf("%*s %d", &value);
    return value;
}

void write(int value) {
    printf("%d\n", value);
}

int main(void) {
    write(read() + fork++ + time++ + close++);
}
