#define FAULT if (n == 200000) abort()
#include "body.h"
