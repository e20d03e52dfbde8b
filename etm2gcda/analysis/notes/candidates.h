/* The units of an image that a notes file may belong to.  Notes name neither
   their object nor their main source, only the file of each function.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_CANDIDATES_H
#define ETM2GCDA_ANALYSIS_NOTES_CANDIDATES_H

#include "etm2gcda/image/symbols.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/gcno.h"

struct candidate
{
  const struct source_unit *unit;
  /* The notes are of this very source, so they must agree with it or with
     another unit of it.  Otherwise only a name is the same.  */
  bool is_certain;
};

struct candidates
{
  VEC (struct candidate) all; /* The certain ones come first.  */
};

/* An index of an image's units, by their sources and global functions.  */
struct unit_index;

/* Return the index of SOURCE's units.  SET, SOURCE and SYMBOLS are
   borrowed.  */
struct unit_index *unit_index_new (const struct source_set *set,
                                   struct source_image *source,
                                   const struct symbols *symbols);
void unit_index_free (struct unit_index *index);

/* Add to the empty CANDIDATES those for NOTES, which were read from PATH.  */
bool candidates_find (struct candidates *candidates, struct unit_index *index,
                      const struct gcno *notes, const char *path,
                      struct diag *diag);

#endif
