/* The lines of a function's prologue and epilogue, which have code but need
   not be in the notes.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_FRAME_LINES_H
#define ETM2GCDA_ANALYSIS_NOTES_FRAME_LINES_H

#include "etm2gcda/analysis/notes/notes-graph.h"
#include "etm2gcda/source/source.h"

struct frame_lines
{
  struct line_key name, opening_brace, closing_brace;
};

/* Return the frame lines of NOTED, whose code is SCOPE.  The rows of SCOPE's
   unit are loaded.  */
struct frame_lines frame_lines_find (const struct gcno_function *noted,
                                     const struct source_scope *scope);

/* Return whether LINE is one of FRAME's.  */
bool frame_lines_have (const struct frame_lines *frame, struct line_key line);

/* Set [*FIRST, *END) to the rows of SCOPE from its entry to the end of that
   piece of its code.  */
void frame_lines_rows (const struct source_scope *scope, size_t *first,
                       size_t *end);

#endif
