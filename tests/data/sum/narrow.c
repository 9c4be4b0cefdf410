#define TOTAL int
#include "body.h"
