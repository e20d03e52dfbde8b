/* What is known of the compiler that made a unit.  */

#include "config.h"

#include <ctype.h>
#include <string.h>

#include "etm2gcda/source/address-map.h"
#include "gcov-io/support/pair-map.h"

/* The producer is "GNU LANGUAGE MAJOR.MINOR.PATCH ...", and the language "AS"
   means binutils.  */
bool
source_unit_gcc_version (const struct source_unit *unit, unsigned *major,
                         unsigned *minor)
{
  const char *text = unit->producer;
  if (strncmp (text, "GNU ", strlen ("GNU ")) != 0
      || !strncmp (text, "GNU AS ", strlen ("GNU AS ")))
    return false;
  while ((text = strchr (text, ' ')) && *++text != '-')
    {
      char *end;
      unsigned long number = strtoul (text, &end, 10);
      if (isdigit ((unsigned char)*text) && *end == '.')
        {
          *major = number;
          *minor = strtoul (end + 1, NULL, 10);
          return true;
        }
    }
  return false;
}

bool
source_gcc_version (const struct source_image *source, unsigned *major,
                    unsigned *minor)
{
  struct pair_map sizes = { 0 };
  for (size_t i = 0; i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      unsigned unit_major, unit_minor;
      if (!source_unit_gcc_version (unit, &unit_major, &unit_minor))
        continue;
      *pair_map_at (&sizes, unit_major, unit_minor)
          += ranges_size (&unit->ranges);
    }
  const struct pair_entry *most = NULL;
  for (size_t i = 0; i < sizes.n; i++)
    if (!most || sizes.entries[i].value > most->value)
      most = &sizes.entries[i];
  bool found = most != NULL;
  if (found)
    {
      *major = most->first;
      *minor = most->second;
    }
  pair_map_fini (&sizes);
  return found;
}

/* Return whether UNIT, which GCC compiled, enters a line other than at a
   statement.  Unoptimised code clears is_stmt only to repeat a line.  */
static bool
has_moved_code (const struct source_unit *unit)
{
  const struct source_row *rows = unit->rows.items;
  for (size_t i = 1; i < unit->rows.n; i++)
    if (!rows[i].is_stmt && !rows[i].end_sequence && !rows[i - 1].end_sequence
        && rows[i].line != rows[i - 1].line)
      return true;
  return false;
}

bool
source_unit_is_optimised (const struct source_unit *unit)
{
  if (unit->language == SOURCE_ASSEMBLY)
    return false;

  /* GCC records its switches, unless it is told not to.  */
  const char *level = NULL;
  for (const char *at = unit->producer; (at = strstr (at, " -O")); at++)
    level = at + strlen (" -O");
  if (level || strstr (unit->producer, " -g"))
    return level && *level != '0';

  /* Only an optimiser describes calls.  Clang also says that it has described
     them all, even if that is none; GCC says so without optimising too.  */
  unsigned major, minor;
  bool by_gcc = source_unit_gcc_version (unit, &major, &minor);
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (unit->scopes.items[i]->calls.n > 0
        || (unit->scopes.items[i]->lists_all_calls && !by_gcc))
      return true;
  return by_gcc && has_moved_code (unit);
}

/* Return whether ROW, which has one before it, shows that is_stmt rows are
   markers.  Without them, GCC clears the flag only to repeat a line.  */
static bool
implies_markers (const struct source_row *row)
{
  return !row->is_stmt && !row->end_sequence
         && (row->line != row[-1].line
             || (row[-1].is_stmt && row->link_addr == row[-1].link_addr));
}

bool
source_scope_has_markers (const struct source_scope *scope)
{
  const struct source_unit *unit = scope->unit;
  unsigned major, minor;
  if (!source_unit_gcc_version (unit, &major, &minor))
    return false;
  for (size_t r = 0; r < scope->ranges.n; r++)
    {
      struct source_range range = scope->ranges.items[r];
      for (size_t i = source_row_from (unit, range.start);
           i < unit->rows.n && unit->rows.items[i].link_addr < range.end; i++)
        if (i > 0 && unit->rows.items[i].link_addr != scope->entry_pc
            && implies_markers (&unit->rows.items[i]))
          return true;
    }
  return false;
}

bool
source_unit_is_link_time (const struct source_unit *unit)
{
  return strcmp (unit->name, "<artificial>") == 0;
}
