/* --elements: the decoded trace as JSON Lines.  */

#ifndef ETM2GCDA_OUTPUT_ELEMENTS_ELEMENTS_H
#define ETM2GCDA_OUTPUT_ELEMENTS_ELEMENTS_H

#include <stdio.h>

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/source/source.h"

/* Set *MASK to the types that LIST names, with commas between; or to all of
   them if LIST is NULL.  An error lists the right names.  */
bool elements_parse_types (const char *list, uint64_t *mask,
                           struct diag *diag);

/* Return a sink that prints a line on OUT for each element whose type is in
   MASK.  A range takes its source line from SOURCES, and has its instructions
   if LIST_INSTRUCTIONS.  OUT and SOURCES are borrowed.  */
struct trace_sink *elements_sink_new (FILE *out, uint64_t mask,
                                      bool list_instructions,
                                      struct source_set *sources);

#endif
