/* Which source files a coverage report has, and under what paths.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SELECTION_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SELECTION_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/path-filter.h"
#include "gcov-io/support/diag.h"
#include "gcov-io/support/string-table.h"

struct selection
{
  const struct path_filter *filter;
  /* Leave out the files that are not on this machine.  */
  bool drops_absent;
  struct string_table *paths; /* The absolute paths; it is borrowed.  */
  /* The number in PATHS for the pointer of each path as it was given.  */
  struct index_map number_of;
  VEC (uint8_t) states; /* For each of PATHS, what is known of its file.  */
  VEC (const char *) given; /* For each of PATHS, how the DWARF spells it.  */
};

/* The selection keeps what FILTER does, and stores its paths in PATHS, which
   is empty.  */
void selection_init (struct selection *selection,
                     const struct path_filter *filter,
                     struct string_table *paths);

void selection_fini (struct selection *selection);

/* Return PATH as an absolute path, which lasts as long as SELECTION.  PATH
   must last that long too.  */
const char *selection_absolute (struct selection *selection, const char *path);

/* Return whether --include and --exclude keep PATH.  */
bool selection_keeps (struct selection *selection, const char *path);

bool selection_is_present (struct selection *selection, const char *path);

/* Return whether PATH is an absent source of a toolchain's library, and is
   left out for that.  */
bool selection_drops_library (struct selection *selection, const char *path);

/* Return whether the report is to have the lines of PATH, which has some.  If
   it is absent, selection_warn will say so.  */
bool selection_wants (struct selection *selection, const char *path);

/* Note that the text of PATH is not what was compiled.  */
void selection_note_changed (struct selection *selection, const char *path);
bool selection_is_changed (struct selection *selection, const char *path);

/* Take from FUNCTION what lies in files that are left out, and make its paths
   absolute.  Return whether a line remains.  */
bool selection_apply (struct selection *selection,
                      struct coverage_function *function);

/* Warn of the files with lines that have changed or are absent.  Return how
   many are absent, without those of the toolchain's libraries.  */
size_t selection_warn (const struct selection *selection, struct diag *diag);

#endif
