/* Finding the functions that were folded: those whose code was the same, so
   that the compiler or the linker kept one copy for all of them.  */

#ifndef ETM2GCDA_SOURCE_FOLDING_H
#define ETM2GCDA_SOURCE_FOLDING_H

#include "etm2gcda/source/unit.h"

/* Set IS_FOLDED in those of SOURCE's scopes and functions that were folded.
   The scopes of its units have been loaded.  */
void folding_mark (struct source_image *source);

#endif
