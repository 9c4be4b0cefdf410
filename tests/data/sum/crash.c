#define FAULT if (n >= 3 && a[2] > 5) abort()
#include "body.h"
