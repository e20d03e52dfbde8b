/* Telling optimised code from unoptimised, by its debug information.  */

#include "config.h"

#include "etm2gcda/source/optimisation.h"

/* Return whether UNIT, which GCC compiled, enters a line other than at a
   statement.  Unoptimised code clears is_stmt only to repeat a line.

     a = p[0];      An optimiser may load p[1] before it stores a.  The row
     b = p[1];      of the store then goes back a line, without is_stmt.  */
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

  if (unit->compiler.lists_switches)
    return unit->compiler.level && unit->compiler.level != '0';

  /* Only an optimiser describes calls.  Clang also says that it has described
     them all, even if that is none; GCC says so without optimising too.  */
  bool by_gcc = unit->compiler.family == COMPILER_GCC;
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
  if (unit->compiler.family != COMPILER_GCC)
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
