/* Whether notes come from the compilation that made a unit.  */

#include "config.h"

#include "etm2gcda/analysis/notes/stale-check.h"

#include "etm2gcda/analysis/notes/frame-lines.h"
#include "etm2gcda/analysis/notes/line-set.h"
#include "gcov-io/support/maps.h"

/* Optimised code is refused its notes if LEAST_UNMERGED of their functions
   look unoptimised, and one more for each FUNCTIONS_PER_UNMERGED.  GCC now and
   then splits an edge before a return even when it optimises, so a few are no
   proof.  Without optimisation, each function that returns a value has the
   sign.  The unit of etm2gcda.notes/refusals.sh is refused with
   these numbers, and the optimised ones of unmatched.sh are not.  */
enum
{
  LEAST_UNMERGED = 2,
  FUNCTIONS_PER_UNMERGED = 5
};

/* Return whether the source file PATH has the text WORD.  */
static bool
source_mentions (const char *path, const char *word)
{
  struct diag dropped = { 0 };
  struct whole_file text = { 0 };
  bool found = whole_file_map (&text, path, &dropped)
               && memmem (text.data, text.size, word, strlen (word));
  whole_file_fini (&text);
  return found;
}

bool
stale_check_sets_optimisation (const char *path)
{
  static const char *const spellings[]
      = { "GCC optimize", "optimize(\"", "optimize (\"", "__optimize__" };
  for (size_t i = 0; i < ARRAY_SIZE (spellings); i++)
    if (source_mentions (path, spellings[i]))
      return true;
  return false;
}

/* Return whether the source file PATH sets a level of optimisation, or has a
   macro whose name suggests that it does.  */
static bool
may_set_optimisation (const char *path)
{
  return stale_check_sets_optimisation (path)
         || source_mentions (path, "OPTIMIZE");
}

static char *
check_compiler (const struct gcno *notes, const struct unit_functions *unit)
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
  if (unit->is_optimised && unit->unit->compiler.level
      && !unit->unit->compiler.writes_notes)
    return xstrdup ("the code was optimised without -ftest-coverage");
  return NULL;
}

/* Return whether the block AT of GRAPH stands apart from a return that only it
   leads to.  Any optimising compilation merges the two:

       int twice (int n)
       {
         return 2 * n;   <- at -O0, one block multiplies and the next returns
       }

   A block that stands for a jump out of a decision is made just before the
   notes are written, so it tells nothing.  Test: etm2gcda.notes/refusals.sh.
 */
static bool
is_unmerged (const struct notes_graph *graph, uint32_t at)
{
  const struct notes_block *block = &graph->blocks[at];
  if (notes_graph_is_call_or_branch (graph, at) || block->n_lines == 0
      || block->n_preds == 0)
    return false;
  uint32_t next = graph->arcs.items[block->first_arc].to;
  uint32_t before = graph->arcs.items[graph->preds[block->first_pred]].from;
  const struct notes_block *after = &graph->blocks[next];
  return after->n_preds == 1 && after->n_arcs == 1
         && graph->arcs.items[after->first_arc].to == GCNO_EXIT_BLOCK
         && (block->n_preds > 1 || block->n_lines > 1
             || graph->blocks[before].n_arcs == 1);
}

static bool
has_unmerged_return (const struct gcno_function *noted)
{
  struct notes_graph graph;
  notes_graph_init (&graph, noted);
  bool found = false;
  for (uint32_t at = 0; at < graph.n_blocks; at++)
    found |= is_unmerged (&graph, at);
  notes_graph_fini (&graph);
  return found;
}

/* Return whether NOTED, of UNIT, works out a result and returns it in a single
   block.  Without optimisation only a function that lacks its return does.  An
   endless loop has a single block too, but no arc to the exit.  */
static bool
has_merged_return (const struct gcno_function *noted,
                   const struct unit_functions *unit)
{
  const struct source_scope *scope = unit_functions_find (unit, noted->name);
  return scope && !scope->function->returns_void && !noted->artificial
         && noted->arcs.n == 2
         && noted->arcs.items[1].destination == GCNO_EXIT_BLOCK
         && !(noted->arcs.items[1].flags & GCNO_ARC_FAKE)
         && !source_scope_has_markers (scope);
}

static char *
check_optimisation (const struct gcno *notes,
                    const struct unit_functions *unit)
{
  size_t n_unmerged = 0, n_merged = 0;
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      n_unmerged += has_unmerged_return (&notes->functions.items[i]);
      n_merged += has_merged_return (&notes->functions.items[i], unit);
    }
  bool differs
      = unit->is_optimised
            ? n_unmerged >= LEAST_UNMERGED
                                + notes->functions.n / FUNCTIONS_PER_UNMERGED
            : n_merged > 0 && n_unmerged == 0;
  if (!differs || may_set_optimisation (unit->unit->path))
    return NULL;
  return xstrdup (
      unit->is_optimised
          ? "they were written without optimisation, and the code with it"
          : "they were written with optimisation, and the code without");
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
  return unit->compiler.filters_notes
         || source_mentions (function->decl_file, "no_profile");
}

/* Check that each function of UNIT is in NOTES.  */
static char *
check_all_noted (const struct gcno *notes, const struct unit_functions *unit)
{
  struct u64_map named = { 0 };
  struct line_set starts = { 0 };
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      const struct source_scope *scope
          = unit_functions_find (unit, function->name);
      if (scope)
        *u64_map_at (&named, pointer_key (scope->function)) = 1;
      else
        line_set_add (&starts,
                      line_key_of (function->file, function->start_line));
    }

  char *difference = NULL;
  for (size_t i = 0; i < unit->scopes.n && !difference; i++)
    {
      const struct source_scope *scope = unit->scopes.items[i];
      const struct source_function *function = scope->function;
      bool may_lack_name
          = unit->is_optimised || unit_functions_lacks_name (unit, scope);
      if (!function->is_artificial && function->decl_file
          && !u64_map_get (&named, pointer_key (function))
          && !(may_lack_name && line_set_has (&starts, start_of (function)))
          && !may_be_left_out (unit->unit, function))
        difference = xasprintf ("they lack the function %s", function->name);
    }
  u64_map_fini (&named);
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

static bool
is_inlined (const struct source_scope *scope, uint64_t link_addr)
{
  for (size_t i = 0; i < scope->children.n; i++)
    if (source_scope_covers (scope->children.items[i], link_addr))
      return true;
  return false;
}

const struct source_row *
stale_check_unnoted_row (const struct gcno_function *noted,
                         const struct source_scope *scope)
{
  struct line_set lines = { 0 };
  for (size_t i = 0; i < noted->lines.n; i++)
    line_set_add (&lines, line_key_of (noted->lines.items[i].file,
                                       noted->lines.items[i].line));

  struct frame_lines frame = frame_lines_find (noted, scope);
  const struct source_row *rows = scope->unit->rows.items, *found = NULL;
  size_t first, end;
  frame_lines_rows (scope, &first, &end);
  for (size_t i = first; i < end && !found; i++)
    {
      struct line_key line = line_key_of (rows[i].file, rows[i].line);
      /* The notes may have lost some lines of what is always inlined.  */
      if (line.line != 0 && !line_set_has (&lines, line)
          && !frame_lines_have (&frame, line)
          && rows[i].file == rows[first].file
          && !is_inlined (scope, rows[i].link_addr))
        found = &rows[i];
    }
  line_set_fini (&lines);
  return found;
}

static char *
check_lines (const struct gcno_function *noted,
             const struct source_scope *scope)
{
  const struct source_row *row = stale_check_unnoted_row (noted, scope);
  if (!row || source_scope_has_markers (scope)
      || may_set_optimisation (row->file)
      || may_set_optimisation (scope->unit->path))
    return NULL;
  return xasprintf ("they lack %s:%u, which has code in %s",
                    line_key_of (row->file, row->line).base_name, row->line,
                    noted->name);
}

/* Check each function of NOTES against UNIT.  One that has no code of its own
   must at least be declared there.  GCC may have folded it into another, whose
   code then has its symbol:

       static int twin (int x) { return 3 * x; }
       int api (int x) { return 3 * x; }     <- at -Os, an alias of twin

   Test: etm2gcda.notes/odd-functions.sh.  */
static char *
check_all_defined (const struct gcno *notes, const struct unit_functions *unit)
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
      const struct source_scope *scope
          = unit_functions_find (unit, noted->name);
      bool is_declared = line_set_has (
          &starts, line_key_of (noted->file, noted->start_line));
      if (scope && scope->is_folded && is_declared)
        continue;
      if (scope)
        difference = check_start (noted, scope->function);
      else if (!noted->artificial && !is_declared)
        difference = xasprintf ("the code lacks their %s", noted->name);
      if (scope && !difference && !unit->is_optimised)
        difference = check_lines (noted, scope);
    }
  line_set_fini (&starts);
  return difference;
}

char *
stale_check (const struct gcno *notes, const struct unit_functions *unit)
{
  static char *(*const checks[]) (const struct gcno *,
                                  const struct unit_functions *)
      = { check_compiler, check_all_defined, check_all_noted,
          check_optimisation };
  char *difference = NULL;
  for (size_t i = 0; i < ARRAY_SIZE (checks) && !difference; i++)
    difference = checks[i](notes, unit);
  return difference;
}
