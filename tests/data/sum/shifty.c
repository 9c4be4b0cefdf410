#define FAULT if (!(1 << 8 * n >> 8 * n) || n > 3) sum++
#include "body.h"
