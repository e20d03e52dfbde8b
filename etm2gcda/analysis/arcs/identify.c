/* Finding a function's graph, and refusing a stale side build.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/identify.h"

#include <inttypes.h>

#include "etm2gcda/analysis/arcs/dump.h"
#include "etm2gcda/source/names.h"
#include "gcov-io/support/paths.h"

#define STALE_REMEDY                                                          \
  "; make the side build again from the sources of the traced program"

/* Return whether GRAPH is defined where FUNCTION is.  The position of a
   function that the compiler made up means nothing.  */
static bool
is_in_place (const struct side_graph *graph,
             const struct source_function *function)
{
  return function->is_artificial || function->decl_line == 0
         || (graph->line == function->decl_line
             && (function->decl_column == 0
                 || graph->column == function->decl_column));
}

/* Return how many of the last components of the paths A and B agree.  */
static size_t
count_common_names (const char *a, const char *b)
{
  size_t i = strlen (a), j = strlen (b), n = 0;
  for (; i > 0 && j > 0 && a[i - 1] == b[j - 1]; i--, j--)
    n += a[i - 1] == '/';
  return n + ((i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/'));
}

/* Give UNIT a vote for the unit of each of FOUND, and empty that.  */
static void
vote (struct identifier *identifier, const struct source_unit *unit,
      side_graphs *found)
{
  for (size_t i = 0; i < found->n; i++)
    if (found->items[i]->units.n == 1)
      ++*pair_map_at (&identifier->votes, unit->index,
                      found->items[i]->units.items[0]);
  found->n = 0;
}

void
identifier_add_unit (struct identifier *identifier,
                     const struct source_unit *unit)
{
  side_graphs found = { 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    {
      side_build_find_scope (identifier->build, unit->scopes.items[i], &found);
      vote (identifier, unit, &found);
    }
  for (size_t i = 0; unit->scopes.n == 0 && i < unit->abstract_functions.n;
       i++)
    {
      const struct source_function *function
          = unit->abstract_functions.items[i];
      index_map_set (&identifier->unit_of, pointer_key (function),
                     unit->index);
      side_build_find_at (identifier->build, function, &found);
      vote (identifier, unit, &found);
    }
  VEC_FINI (&found);
}

void
identifier_fini (struct identifier *identifier)
{
  pair_map_fini (&identifier->votes);
  index_map_fini (&identifier->unit_of);
}

/* Return a number that is the larger, the likelier GRAPH is SCOPE's.  A
   header's static function is in every unit that includes it, and two folders
   may each have a util.c.  */
static uint64_t
likelihood (const struct identifier *identifier,
            const struct side_graph *graph, const struct source_scope *scope)
{
  const struct source_function *function = scope->function;
  size_t unit = index_map_get (&identifier->unit_of, pointer_key (function));
  if (unit == NO_INDEX)
    unit = scope->unit->index;
  uint64_t most = 0;
  for (size_t i = 0; i < graph->units.n; i++)
    most = MAX (
        most, pair_map_get (&identifier->votes, unit, graph->units.items[i]));
  uint64_t names = function->decl_file
                       ? count_common_names (graph->path, function->decl_file)
                       : 0;
  return (uint64_t)is_in_place (graph, function) << 63 | names << 40 | most;
}

static const char *
notes_path (const struct side_build *build, const struct side_graph *graph)
{
  return build->units.items[graph->units.items[0]].path;
}

bool
identify_scope (const struct identifier *identifier,
                const struct source_scope *scope, side_graphs *found,
                struct diag *diag)
{
  const struct source_function *function = scope->function;
  side_build_find_scope (identifier->build, scope, found);
  uint64_t best = 0;
  size_t kept = 0;
  for (size_t i = 0; i < found->n; i++)
    {
      uint64_t own = likelihood (identifier, found->items[i], scope);
      if (own > best)
        kept = 0;
      best = MAX (best, own);
      if (own == best && !found->items[i]->is_thunk)
        found->items[kept++] = found->items[i];
    }
  found->n = kept;
  if (kept == 0 || is_in_place (found->items[0], function))
    return true;
  const struct side_graph *graph = found->items[0];
  return diag_error_in (diag, notes_path (identifier->build, graph),
                        "the side build is stale: it has %s at %s:%" PRIu32
                        ":%" PRIu32 ", and the traced program has it at "
                        "%" PRIu32 ":%" PRIu32 STALE_REMEDY,
                        function->name, paths_base_name (graph->path),
                        graph->line, graph->column, function->decl_line,
                        function->decl_column);
}

/* Return whether GRAPH has a marker besides the one at its name.  */
static bool
has_markers (const struct side_graph *graph)
{
  for (size_t i = 1; i < graph->events.n; i++)
    if (graph->events.items[i].kind == EVENT_MARKER)
      return true;
  return false;
}

/* Return whether ROW's line is one of GRAPH's own, and not that of a lambda
   within it.  The marker of an inlined function whose scope is lost may seem
   to be its caller's.  */
static bool
is_own_line (const struct side_build *build, const struct side_graph *graph,
             const struct source_row *row)
{
  if (row->line < graph->line || row->line > graph->end_line
      || strcmp (paths_base_name (row->file), paths_base_name (graph->path))
             != 0)
    return false;
  side_graphs nested = { 0 };
  struct source_function place = { .decl_file = row->file };
  for (place.decl_line = row->line;
       place.decl_line > graph->line && nested.n == 0; place.decl_line--)
    side_build_find_at (build, &place, &nested);
  bool is_own = nested.n == 0;
  VEC_FINI (&nested);
  return is_own;
}

/* Return whether an instruction of ROW's line ran, other than a jump.  A side
   build with other options may have dropped any statement but such a one.  */
static bool
has_code_that_ran (const struct function_view *view,
                   const struct source_row *row)
{
  for (size_t i = 0; i < view->graph.insns.n; i++)
    {
      const struct cfg_insn *at = &view->graph.insns.items[i];
      const struct source_row *own = view->insns[i].row;
      if (at->count > 0 && own && own->line == row->line
          && own->file == row->file
          && (at->insn.kind != INSN_DIRECT || at->insn.is_call
              || at->insn.is_conditional))
        return true;
    }
  return false;
}

bool
identify_check_statements (const struct function_view *view,
                           const struct expansion *expansion,
                           struct diag *diag)
{
  const struct side_graph *graph = expansion->instances.items[0].graph;
  const struct source_row *first = NULL;
  /* The first marker is at the opening brace, and is made much later.  */
  for (size_t i = 1; i < view->markers.n && !first; i++)
    {
      const struct function_row *marker = &view->markers.items[i];
      size_t n;
      if (marker->frame == 0
          && !expansion_find (expansion,
                              expansion_row_key (expansion, marker->row), &n)
          && is_own_line (expansion->build, graph, marker->row)
          && has_code_that_ran (view, marker->row))
        first = marker->row;
    }
  if (!first)
    return true;
  if (!has_markers (graph))
    return diag_error_in (diag, notes_path (expansion->build, graph),
                          "%s has no statement markers here; make the side "
                          "build with the -O option of the traced program, "
                          "and with " SIDE_BUILD_OPTIONS,
                          view->scope->function->name);
  return diag_error_in (
      diag, notes_path (expansion->build, graph),
      "the side build is stale: its %s lacks the statement "
      "that the traced program has at %s:%" PRIu32 ":%" PRIu32 STALE_REMEDY,
      view->scope->function->name, paths_base_name (first->file), first->line,
      first->column);
}
