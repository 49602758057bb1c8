/* The other name under which programs include mpe.h. */
#include "mpe.h"
