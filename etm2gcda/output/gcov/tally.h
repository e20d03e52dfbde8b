/* The figures of one compilation unit, as its functions add to them.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_TALLY_H
#define ETM2GCDA_OUTPUT_GCOV_TALLY_H

#include "etm2gcda/image/symbols.h"
#include "etm2gcda/output/gcov/report.h"
#include "etm2gcda/source/source.h"

/* Zero it, and set NAMES.  */
struct tally
{
  struct report report;
  struct string_table *names; /* Borrowed: keeps the functions' names.  */
  struct pair_map functions;  /* File, and name with line -> 1 + index.  */
  struct pair_map inlined;    /* Function and linkage name -> likewise.  */
  struct pair_map lines;      /* File, and function with line -> 1 + index.  */
  /* A source_function and 0, or 0 and an entry address -> 1 + the number in
 NAMES of its symbol, where the DWARF lacks that.  */
  struct pair_map symbols;
};

/* Release all of TALLY but its report.  */
void tally_fini (struct tally *tally);

/* Learn from SYMBOLS the linkage names that UNIT's DWARF leaves out.  */
void tally_learn_names (struct tally *tally, const struct source_unit *unit,
                        const struct symbols *symbols);

/* Return the index in TALLY's report of the function of which SCOPE is a copy,
   adding it if it is new.  */
size_t tally_function (struct tally *tally, const struct source_scope *scope);

/* Note that FUNCTION reaches as far as COLUMN of LINE in FILE.  */
void tally_extend (struct tally *tally, size_t function, const char *file,
                   uint32_t line, uint32_t column);

/* Add LINE to what FUNCTION has for that line.  */
void tally_add_line (struct tally *tally, size_t function,
                     struct report_line line);

/* Make the figures of each function agree: its first line is one of its lines,
   it was called if one of them ran, and each of its ways is on one.  */
void tally_reconcile (struct tally *tally);

#endif
