/* Builds that differ only in comments or blank lines have the same code, and
   without build IDs they are one image.  Their counts by address do add up,
   but their lines must not be mixed.  */

#ifndef ETM2GCDA_CONVERSION_STORED_LINES_H
#define ETM2GCDA_CONVERSION_STORED_LINES_H

#include "etm2gcda/conversion/state.h"

/* Where the lines that trace profiles gave an image of PROFILE are not those
   of the ELF file at hand, drop them in favour of that file's.  Fail if the
   profiles disagree among themselves and no file was given to decide.  */
bool stored_lines_check (struct conversion *conversion,
                         struct profile *profile, struct diag *diag);

#endif
