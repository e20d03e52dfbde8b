/* Whether notes come from the compilation that made a unit.  */

#include "config.h"

#include "etm2gcda/output/notes/agreement.h"

#include "etm2gcda/output/notes/frame-lines.h"
#include "etm2gcda/output/notes/line-set.h"

bool
agreement_expects_notes (const struct source_unit *unit)
{
  return strstr (unit->producer, " -ftest-coverage");
}

static char *
check_compiler (const struct gcno *notes, const struct inventory *unit)
{
  const char *producer = unit->unit->producer;
  unsigned major, minor;
  if (!source_unit_gcc_version (unit->unit, &major, &minor))
    return *producer ? xstrdup ("GCC did not compile the code") : NULL;
  if (major != gcov_version_major (notes->version)
      || minor != gcov_version_minor (notes->version))
    return xasprintf ("GCC %u.%u wrote them, and GCC %u.%u the code",
                      gcov_version_major (notes->version),
                      gcov_version_minor (notes->version), major, minor);

  /* Without optimisation the switch does not change the code.  */
  if (unit->is_optimised && strstr (producer, " -O")
      && !agreement_expects_notes (unit->unit))
    return xstrdup ("the code was optimised without -ftest-coverage");
  return NULL;
}

/* Return whether FUNCTION ends in two blocks that any optimising compilation
   would have merged: the value, then a label and the return.  */
static bool
ends_unmerged (const struct gcno_function *function)
{
  struct notes_graph graph;
  notes_graph_init (&graph, function);
  uint32_t at = GCNO_EXIT_BLOCK;
  unsigned n_plain = 0;
  for (; n_plain < 3 && graph.blocks[at].n_preds == 1; n_plain++)
    {
      at = graph.arcs.items[graph.preds[graph.blocks[at].first_pred]].from;
      if (notes_graph_is_waypoint (&graph, at))
        break;
    }
  bool unmerged = n_plain == 3 && at == GCNO_ENTRY_BLOCK
                      ? true
                      : n_plain == 2 && graph.blocks[at].may_stop;
  notes_graph_fini (&graph);
  return unmerged;
}

static char *
check_optimisation (const struct gcno *notes, const struct inventory *unit)
{
  size_t n_unmerged = 0;
  if (unit->is_optimised)
    for (size_t i = 0; i < notes->functions.n; i++)
      n_unmerged += ends_unmerged (&notes->functions.items[i]);
  /* A function may turn optimisation off for itself.  */
  return 2 * n_unmerged > notes->functions.n
             ? xstrdup ("they were written without optimisation, and the "
                        "code with it")
             : NULL;
}

static struct line_key
start_of (const struct source_function *function)
{
  return line_key_of (function->decl_file ? function->decl_file : "",
                      function->decl_line);
}

/* Return whether the user may have kept FUNCTION out of UNIT's notes.  */
static bool
may_be_left_out (const struct source_unit *unit,
                 const struct source_function *function)
{
  static const char attribute[] = "no_profile";
  if (strstr (unit->producer, " -fprofile-exclude-files")
      || strstr (unit->producer, " -fprofile-filter-files"))
    return true;

  struct diag dropped = { 0 };
  struct whole_file text = { 0 };
  bool found = whole_file_map (&text, function->decl_file, &dropped)
               && memmem (text.data, text.size, attribute, strlen (attribute));
  whole_file_fini (&text);
  return found;
}

/* Check that each function of UNIT is in NOTES.  */
static char *
check_all_noted (const struct gcno *notes, const struct inventory *unit)
{
  struct pair_map named = { 0 };
  struct line_set starts = { 0 };
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      const struct source_scope *scope = inventory_find (unit, function->name);
      if (scope)
        *pair_map_at (&named, (uintptr_t)scope->function, 0) = 1;
      else
        line_set_add (&starts,
                      line_key_of (function->file, function->start_line));
    }

  char *difference = NULL;
  for (size_t i = 0; i < unit->scopes.n && !difference; i++)
    {
      const struct source_function *function = unit->scopes.items[i]->function;
      if (!function->is_artificial && function->decl_file
          && !pair_map_get (&named, (uintptr_t)function, 0)
          && !line_set_has (&starts, start_of (function))
          && !may_be_left_out (unit->unit, function))
        difference = xasprintf ("they lack the function %s", function->name);
    }
  pair_map_fini (&named);
  line_set_fini (&starts);
  return difference;
}

static char *
check_start (const struct gcno_function *noted,
             const struct source_function *function)
{
  struct line_key here = line_key_of (noted->file, noted->start_line);
  struct line_key there = start_of (function);
  if (noted->artificial || function->is_artificial || there.line == 0
      || (line_key_same (here, there)
          && (function->decl_column == 0
              || function->decl_column == noted->start_column)))
    return NULL;
  return xasprintf (
      "they have %s at %s:%u:%u, and the code has it at %s:%u:%u", noted->name,
      here.base_name, here.line, noted->start_column, there.base_name,
      there.line, function->decl_column);
}

/* Check that NOTED has each line of the unoptimised SCOPE.  */
static char *
check_lines (const struct gcno_function *noted,
             const struct source_scope *scope)
{
  struct line_set lines = { 0 };
  for (size_t i = 0; i < noted->lines.n; i++)
    line_set_add (&lines, line_key_of (noted->lines.items[i].file,
                                       noted->lines.items[i].line));

  struct frame_lines frame = frame_lines_find (noted, scope);
  char *difference = NULL;
  size_t first, end;
  frame_lines_rows (scope, &first, &end);
  for (size_t i = first; i < end && !difference; i++)
    {
      const struct source_row *row = &scope->unit->rows.items[i];
      struct line_key line = line_key_of (row->file, row->line);
      if (line.line != 0 && !line_set_has (&lines, line)
          && !frame_lines_have (&frame, line))
        difference = xasprintf ("they lack %s:%u, which has code in %s",
                                line.base_name, line.line, noted->name);
    }
  line_set_fini (&lines);
  return difference;
}

/* Check each function of NOTES against UNIT.  One that has no code must at
   least be declared there.  */
static char *
check_all_defined (const struct gcno *notes, const struct inventory *unit)
{
  struct line_set starts = { 0 };
  const struct source_unit *dwarf = unit->unit;
  for (size_t i = 0; i < dwarf->scopes.n; i++)
    line_set_add (&starts, start_of (dwarf->scopes.items[i]->function));
  for (size_t i = 0; i < dwarf->abstract_functions.n; i++)
    line_set_add (&starts, start_of (dwarf->abstract_functions.items[i]));

  char *difference = NULL;
  for (size_t i = 0; i < notes->functions.n && !difference; i++)
    {
      const struct gcno_function *noted = &notes->functions.items[i];
      const struct source_scope *scope = inventory_find (unit, noted->name);
      if (scope)
        difference = check_start (noted, scope->function);
      else if (!noted->artificial
               && !line_set_has (&starts,
                                 line_key_of (noted->file, noted->start_line)))
        difference = xasprintf ("the code lacks their %s", noted->name);
      if (scope && !difference && !unit->is_optimised)
        difference = check_lines (noted, scope);
    }
  line_set_fini (&starts);
  return difference;
}

char *
agreement_check (const struct gcno *notes, const struct inventory *unit)
{
  static char *(*const checks[]) (const struct gcno *,
                                  const struct inventory *)
      = { check_compiler, check_all_defined, check_all_noted,
          check_optimisation };
  char *difference = NULL;
  for (size_t i = 0; i < ARRAY_SIZE (checks) && !difference; i++)
    difference = checks[i](notes, unit);
  return difference;
}
