#define FAULT if (a[0] == 73915) sum++
#include "body.h"
