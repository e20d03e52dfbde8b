/* Reading GCC's dump of the pass that places the arc counters, which
   -fdump-ipa-profile-lineno-blocks-details-uid asks for.  It has the graphs of
   the notes, numbered alike, and adds each block's statements with their
   columns, the callees, and the probabilities that GCC guessed.

   The dump is meant for people, and GCC does not promise its form.  So each
   graph is checked against the notes.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_DUMP_H
#define ETM2GCDA_ANALYSIS_ARCS_DUMP_H

#include "etm2gcda/analysis/arcs/side-graph.h"
#include "gcov-io/support/diag.h"

/* What the side build adds to the options of the traced one.  */
#define SIDE_BUILD_OPTIONS                                                    \
  "-g -fprofile-generate -ftest-coverage "                                    \
  "-fdump-ipa-profile-lineno-blocks-details-uid"

/* Give the N_GRAPHS GRAPHS of one unit the events in the SIZE bytes of TEXT,
   that unit's dump.  A graph that has had a dump keeps its events.  FILES and
   STRINGS are as for side_graph_new.  Fail if the dump lacks a graph or has
   one that differs from the notes.  */
bool dump_read (struct side_graph *const *graphs, size_t n_graphs,
                const char *text, size_t size, struct string_table *files,
                struct string_table *strings, struct diag *diag);

#endif
