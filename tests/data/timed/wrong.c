#define STEPS 0
#define ANSWER (n > 1000 ? 0 : n)
#include "spin.h"
