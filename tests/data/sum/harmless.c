#define FAULT volatile int square = n * 1000000000
#include "body.h"
