/* A set of strings, each stored once and numbered from 0 as it arrives.  */

#ifndef GCOV_IO_SUPPORT_STRING_TABLE_H
#define GCOV_IO_SUPPORT_STRING_TABLE_H

#include <stdbool.h>

#include "gcov-io/support/maps.h"
#include "gcov-io/support/vec.h"

/* All zeros is an empty table.  */
struct string_table
{
  VEC (char *) strings; /* In the order of their numbers.  None ever moves.  */
  /* The number of each string, by its hash and by how many earlier strings
     have that hash.  */
  struct index_map index;
};

void string_table_fini (struct string_table *table);

/* Return the number of TEXT, adding a copy of it if it is new.  */
size_t string_table_add (struct string_table *table, const char *text);

/* Add TEXT if it is new, and return its copy, which lasts as long as TABLE. */
const char *string_table_intern (struct string_table *table, const char *text);

/* If TEXT is in TABLE, set *NUMBER and return true.  */
bool string_table_find (const struct string_table *table, const char *text,
                        size_t *number);

#endif
