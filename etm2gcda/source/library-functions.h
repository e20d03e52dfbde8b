/* What GCC knows of library functions, told by their names.  Each of these
   takes NULL, for a callee that is not known, and then says no.  */

#ifndef ETM2GCDA_SOURCE_LIBRARY_FUNCTIONS_H
#define ETM2GCDA_SOURCE_LIBRARY_FUNCTIONS_H

#include <stdbool.h>

/* Return whether a --coverage build would show no call where the code calls
   NAME: a helper that stands for an operator, or a built-in that is sure to
   return.  */
bool callee_is_unseen (const char *name);

/* Return whether NAME is a function of the C or C++ library that does not
   return.  */
bool callee_never_returns (const char *name);

#endif
