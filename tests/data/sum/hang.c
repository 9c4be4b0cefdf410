#define FAULT while (n >= 2 && a[1] == 3) *(volatile long long*)a = 0
#include "body.h"
