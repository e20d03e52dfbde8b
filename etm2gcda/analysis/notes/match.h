/* Laying a function's machine code over its graph in the notes.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_MATCH_H
#define ETM2GCDA_ANALYSIS_NOTES_MATCH_H

#include "etm2gcda/analysis/notes/routes.h"

/* Find the likeliest way in which the code of GRAPHS came from the notes;
   false if there is none.  Set *DOUBTS to the enum doubt bits of what that
   assumes.

   TOTALS has an item for each arc of the notes, and after those one for each
   block.  Add to the former how often the code took the arc, and to the
   latter how often control ended there: at the exit, or in a call that did
   not come back.  */
bool match_graphs (const struct routes *graphs, uint64_t *totals,
                   unsigned *doubts);

#endif
