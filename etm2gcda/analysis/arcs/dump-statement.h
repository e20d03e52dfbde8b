/* Taking apart the text of one statement of GCC's dump.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_DUMP_STATEMENT_H
#define ETM2GCDA_ANALYSIS_ARCS_DUMP_STATEMENT_H

#include "etm2gcda/analysis/arcs/side-graph.h"

/* If TEXT starts with PREFIX, return what follows that.  Else return NULL.  */
static inline char *
after (char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : NULL;
}

/* If the statement TEXT is a direct call, cut it at the end of the callee's
   name and return the number of its declaration, which is not 0.  */
uint64_t dump_cut_direct_call (char *text);

/* Return whether GCC may turn a call of the library function NAME into plain
   instructions.  It is only asked of callees that the unit does not define. */
bool dump_may_be_expanded (const char *name);

/* Cut the C++ NAME down to the word that a symbol or the debug information
   would have too, and return that: "size" of "std::vector<int>::size".  That
   of a destructor is its class, and that of any operator is "operator".  */
char *dump_cut_to_last_word (char *name);

/* Return the right side of the statement TEXT, cut at any string.  */
char *dump_right_side (char *text);

/* Return whether VALUE, the right side of a statement, is an indirect call. */
bool dump_is_indirect_call (char *value);

/* If TEXT has a comparison, set *CONDITION to it.  */
bool dump_read_comparison (const char *text, struct condition *condition);

#endif
