#define STEPS 10 * n
#include "spin.h"
