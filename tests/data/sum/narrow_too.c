#define TOTAL signed
#include "body.h"
