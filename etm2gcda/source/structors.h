/* The variants of constructors and destructors are declared in names.h.  */

#include "etm2gcda/source/names.h"
