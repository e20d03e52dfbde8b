/* A set of strings, each stored once and numbered from 0 as it arrives.  */

#ifndef GCOV_IO_SUPPORT_STRING_TABLE_H
#define GCOV_IO_SUPPORT_STRING_TABLE_H

#include <stdbool.h>

#include "gcov-io/support/pair-map.h"
#include "gcov-io/support/vec.h"

/* All zeros is an empty table.  */
struct string_table
{
  VEC (char *) strings;  /* By number.  A string never moves.  */
  struct pair_map index; /* Hash and collision number -> 1 + number.  */
};

void string_table_fini (struct string_table *table);

/* Return the number of TEXT, adding a copy of it if it is new.  */
size_t string_table_add (struct string_table *table, const char *text);

/* Likewise, but return the copy, which lasts as long as TABLE.  */
const char *string_table_intern (struct string_table *table, const char *text);

/* If TEXT is in TABLE, set *NUMBER and return true.  */
bool string_table_find (const struct string_table *table, const char *text,
                        size_t *number);

#endif
