#define FAULT for (volatile long long s = 0; s < (n < 60 ? 1LL << n : 1LL << 60); s++) {}
#include "body.h"
