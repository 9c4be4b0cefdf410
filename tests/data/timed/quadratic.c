#define STEPS n * n
#include "spin.h"
