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
  pair_map_fini (&table->index);
}

/* Return the keys under which TEXT is or belongs, with their value.  */
static struct pair_entry
find_entry (const struct string_table *table, const char *text)
{
  /* FNV-1a.  */
  struct pair_entry entry = { .first = 0xcbf29ce484222325U };
  for (const char *c = text; *c; c++)
    entry.first = (entry.first ^ (unsigned char)*c) * 0x100000001b3U;

  while (
      (entry.value = pair_map_get (&table->index, entry.first, entry.second))
      && strcmp (table->strings.items[entry.value - 1], text) != 0)
    entry.second++;
  return entry;
}

size_t
string_table_add (struct string_table *table, const char *text)
{
  struct pair_entry entry = find_entry (table, text);
  if (entry.value)
    return entry.value - 1;
  VEC_PUSH (&table->strings, xstrdup (text));
  *pair_map_at (&table->index, entry.first, entry.second) = table->strings.n;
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
  if (value)
    *number = value - 1;
  return value != 0;
}
