#define FAULT if (n >= 3 && a[1] > 5 && a[1] == a[2]) sum++
#include "body.h"
