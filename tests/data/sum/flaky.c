#include <sys/random.h>
#define FAULT unsigned char coin; if (getrandom(&coin, 1, 0) && coin % 8 == 0) sum++
#include "body.h"
