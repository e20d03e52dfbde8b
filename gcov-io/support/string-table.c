/* A set of strings, each stored once and numbered from 0 as it arrives.  */

#include "config.h"

#include "gcov-io/support/string-table.h"

#include <string.h>

void
string_table_fini (struct string_table *table)
{
  for (size_t i = 0; i < table->strings.n; i++)
    free (table->strings.items[i]);
  VEC_FINI (&table->strings);
  index_map_fini (&table->index);
}

/* Return the keys under which TEXT is or belongs, with its number or NO_INDEX.
 */
static struct pair_entry
find_entry (const struct string_table *table, const char *text)
{
  /* FNV-1a.  */
  struct pair_entry entry = { .first = 0xcbf29ce484222325U };
  for (const char *c = text; *c; c++)
    entry.first = (entry.first ^ (unsigned char)*c) * 0x100000001b3U;

  while ((entry.value
          = index_map_get_pair (&table->index, entry.first, entry.second))
             != NO_INDEX
         && strcmp (table->strings.items[entry.value], text) != 0)
    entry.second++;
  return entry;
}

size_t
string_table_add (struct string_table *table, const char *text)
{
  struct pair_entry entry = find_entry (table, text);
  if (entry.value != NO_INDEX)
    return entry.value;
  index_map_set_pair (&table->index, entry.first, entry.second,
                      table->strings.n);
  VEC_PUSH (&table->strings, xstrdup (text));
  return table->strings.n - 1;
}

const char *
string_table_intern (struct string_table *table, const char *text)
{
  size_t number = string_table_add (table, text);
  return table->strings.items[number];
}

bool
string_table_find (const struct string_table *table, const char *text,
                   size_t *number)
{
  uint64_t value = find_entry (table, text).value;
  if (value != NO_INDEX)
    *number = value;
  return value != NO_INDEX;
}
