#define STEPS 100 * n
#include "spin.h"
