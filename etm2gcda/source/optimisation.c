/* Telling optimised code from unoptimised, by its debug information.  */

#include "config.h"

#include "etm2gcda/source/optimisation.h"

enum
{
  FIRST_DWARF_WITH_CALLS = 4,
  /* Unoptimised code has at least this many variables on the stack for one in
     registers.  Rust's debug firmware, which has the most in registers, has
     about 90; TI's Clang at -O2 has under 1.  */
  STACK_VARIABLES_PER_REGISTER = 4
};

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
optimisation_needs_variables (const struct source_unit *unit)
{
  return !unit->compiler.lists_switches
         && (unit->compiler.family == COMPILER_LLVM
             || unit->compiler.family == COMPILER_OTHER);
}

/* Return whether the compiler of UNIT would have described its calls, had it
   optimised.  Clang does, but not with -gline-tables-only, which leaves out
   the places of functions too.  */
static bool
would_describe_calls (const struct source_unit *unit)
{
  return unit->compiler.family == COMPILER_LLVM
         && (unit->language == SOURCE_C || unit->language == SOURCE_CXX)
         && unit->dwarf_version >= FIRST_DWARF_WITH_CALLS && unit->scopes.n > 0
         && unit->scopes.items[0]->function->decl_line > 0;
}

/* Return whether UNIT's variables show that it is optimised.  This is all
   there is to go by for Rust, IAR, armcc, and Clang before DWARF 4.

     int total = 0;                 Without optimisation, both have a slot on
     for (int i = 0; i < n; i++)    the stack for all their life.
       total += i;

   The test is etm2gcda.source/optimised.sh.  */
static bool
has_optimised_variables (const struct source_unit *unit)
{
  /* With no variable to judge by, assume the case in which less is known.  */
  if (unit->n_stack_variables == 0 && unit->n_register_variables == 0)
    return !would_describe_calls (unit);
  return unit->n_register_variables * STACK_VARIABLES_PER_REGISTER
         > unit->n_stack_variables;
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
  return by_gcc ? has_moved_code (unit)
                : optimisation_needs_variables (unit)
                      && has_optimised_variables (unit);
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
