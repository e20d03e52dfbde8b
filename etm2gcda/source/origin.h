/* What an entry is in the source, by way of its abstract origins and
   specifications.  */

#ifndef ETM2GCDA_SOURCE_ORIGIN_H
#define ETM2GCDA_SOURCE_ORIGIN_H

#include "etm2gcda/source/dwarf-image.h"

/* Set *FUNCTION to the one that DIE, a subprogram or an inlined instance in
   UNIT, stands for.  It lasts as long as DWARF.  */
bool origin_function (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      const struct die *die,
                      const struct source_function **function,
                      struct diag *diag);

/* Set *FUNCTION to the one that REFERENCE, a value in UNIT, refers to, or to
   NULL if that entry is no function.  */
bool origin_callee (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                    struct die_value reference,
                    const struct source_function **function,
                    struct diag *diag);

/* Fill in the name and the place of *LABEL, from DIE in UNIT.  */
bool origin_label (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                   const struct die *die, struct source_label *label,
                   struct diag *diag);

#endif
