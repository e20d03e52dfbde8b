/* The figures of one compilation unit, as its functions add to them.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_UNIT_REPORT_H
#define ETM2GCDA_ANALYSIS_COVERAGE_UNIT_REPORT_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/image/symbols.h"
#include "etm2gcda/source/source.h"

/* The linkage names that a unit's DWARF leaves out.  */
struct learnt_names
{
  struct string_table names;
  /* A source_function and 0, or 0 and an entry address -> 1 + a number in
     NAMES.  */
  struct pair_map numbers;
};

/* Learn those of UNIT from SYMBOLS.  */
void learnt_names_init (struct learnt_names *learnt,
                        const struct source_unit *unit,
                        const struct symbols *symbols);
void learnt_names_fini (struct learnt_names *learnt);

/* Zero it, and set LEARNT.  */
struct unit_report
{
  const struct learnt_names *learnt;
  struct coverage_unit unit;
  struct string_table names; /* Those of REPORT's functions.  */
  struct pair_map functions; /* File, and name with line -> 1 + index.  */
  struct pair_map inlined;   /* Function and linkage name -> likewise.  */
  struct pair_map lines;     /* File, and function with line -> 1 + index.  */
};

void unit_report_fini (struct unit_report *report);

/* Return the index in REPORT's report of the function of which SCOPE is a
   copy, adding it if it is new.  */
size_t unit_report_function (struct unit_report *report,
                             const struct source_scope *scope);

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
   it was called if one of them ran, and each of its ways is on one.  */
void unit_report_reconcile (struct unit_report *report);

#endif
