// The same as right.c.
#include "body.h"
