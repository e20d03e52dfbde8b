/* The figures of one compilation unit, as its functions add to them.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_UNIT_REPORT_H
#define ETM2GCDA_ANALYSIS_COVERAGE_UNIT_REPORT_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/source/source.h"

/* How often something ran, and how that is known.  */
struct verdict
{
  uint64_t count;
  enum certainty certainty;
};

/* The text of FILE calls a function by its NAME, which is not terminated.  */
struct judged_call
{
  const char *name, *file;
  uint32_t name_length;
  bool has_code; /* The code there calls something of that name.  */
  /* Unless HAS_CODE, this may be the name or the symbol of a function that the
     code there calls although the text does not.  Else it is NULL.  */
  const char *stand_in;
  struct verdict verdict;
};

typedef VEC (struct judged_call) judged_calls;

/* The linkage names that a unit's DWARF leaves out, and its symbols give.  */
struct learnt_names
{
  struct string_table names;
  /* The name for each source_function's pointer.  */
  struct ptr_map of_function;
};

void learnt_names_init (struct learnt_names *learnt,
                        const struct source_unit *unit);
void learnt_names_fini (struct learnt_names *learnt);

/* All zeros is an empty report.  */
struct unit_report
{
  const struct learnt_names *learnt; /* This may be NULL.  */
  struct coverage_unit unit;
  /* For each of UNIT's functions, the first source_function that gave it.  It
     is NULL if the debug information describes none.  */
  VEC (const struct source_function *) origins;
  judged_calls calls; /* The calls that its optimised functions make.  */
  struct string_table names; /* The names of UNIT's functions.  */
  /* The index of each function.  The keys are a file's pointer, and a name's
     number with a line.  */
  struct index_map function_at;
  /* The index of the function of each inlined scope.  The keys are the
     pointers of the scope's source_function and of its linkage name.  */
  struct index_map inlined;
  /* The index of each line among its function's lines.  The keys are a file's
     pointer, and the function's index with the line.  */
  struct index_map line_at;
};

void unit_report_fini (struct unit_report *report);

/* Return the index in REPORT of the function of which SCOPE is a copy, adding
   it if it is new.  */
size_t unit_report_function (struct unit_report *report,
                             const struct source_scope *scope);

/* Return the index in REPORT of FUNCTION, which has no scope, adding it if it
   is new.  LINKAGE_NAME may be NULL.  */
size_t unit_report_codeless_function (struct unit_report *report,
                                      const struct source_function *function,
                                      const char *linkage_name);

/* Note that FUNCTION reaches as far as COLUMN of LINE in FILE.  */
void unit_report_extend (struct unit_report *report, size_t function,
                         const char *file, uint32_t line, uint32_t column);

/* Add LINE to what FUNCTION has for that line.  */
void unit_report_add_line (struct unit_report *report, size_t function,
                           struct coverage_line line);

/* Add to REPORT the figures of LATER, as if they had been added to it in the
   first place.  Return the index in REPORT of each of LATER's functions, in an
   array that the caller frees.  */
size_t *unit_report_merge (struct unit_report *report,
                           const struct unit_report *later);

/* Make the figures of each function agree: its first line is one of its lines,
   it was called if one of them ran, and each of its arcs is on one of
   them.  */
void unit_report_reconcile (struct unit_report *report);

#endif
