/* The files and rows of a unit's line table.  */

#ifndef ETM2GCDA_SOURCE_LINE_TABLE_H
#define ETM2GCDA_SOURCE_LINE_TABLE_H

#include "etm2gcda/source/dwarf-image.h"

/* A run of rows for adjacent code.  */
struct line_sequence
{
  /* A sequence that the linker marked as discarded has an empty range.  */
  struct source_range range;
  size_t number;    /* Its place in the table, from 1.  */
  size_t first_row; /* Its index in the table's rows.  */
  size_t n_rows;    /* The row that ends the sequence counts too.  */
};

/* A table as it is stored, with the sequences of discarded code.  */
struct line_table
{
  source_rows rows;
  VEC (struct line_sequence) sequences; /* Each has code.  */
};

/* Read UNIT's table into *TABLE, which needs line_table_fini even if this
   fails.  */
bool line_table_read (struct line_table *table, struct dwarf_image *dwarf,
                      struct dwarf_unit *unit, struct diag *diag);
void line_table_fini (struct line_table *table);

/* Fill in the rows and the discarded rows of UNIT, which is listed.  */
bool line_table_load (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      struct diag *diag);

/* Set *PATH to that of the file which VALUE numbers in an entry of UNIT, or
   to NULL if VALUE is absent or there is no such file.  */
bool line_table_file (struct dwarf_image *dwarf, const struct dwarf_unit *unit,
                      struct die_value value, const char **path,
                      struct diag *diag);

#endif
