/* The arc counters of a function in the notes, from the code that ran.  */

#include "config.h"

#include "etm2gcda/analysis/notes/counters.h"

#include "etm2gcda/analysis/notes/conserve.h"
#include "etm2gcda/analysis/notes/costs.h"
#include "etm2gcda/analysis/notes/match.h"
#include "etm2gcda/analysis/notes/stale-check.h"

static bool
scope_ran (const struct image_profile *part, const struct source_scope *scope)
{
  for (size_t i = 0; i < scope->ranges.n; i++)
    {
      size_t span = profile_span_from (part, scope->ranges.items[i].start);
      if (span < part->spans.n
          && part->spans.items[span].start < scope->ranges.items[i].end)
        return true;
    }
  return scope->has_entry_pc && profile_count_at (part, scope->entry_pc) != 0;
}

/* Add to UNIT's copies those among the scopes of DWARF that ran.  */
static void
add_copies (struct counted_unit *unit, const struct source_unit *dwarf)
{
  size_t next = unit->copies.n;
  for (size_t i = 0; i < dwarf->scopes.n; i++)
    if (scope_ran (unit->part, dwarf->scopes.items[i]))
      VEC_PUSH (&unit->copies, dwarf->scopes.items[i]);
  for (; next < unit->copies.n; next++)
    {
      const struct source_scope *scope = unit->copies.items[next];
      for (size_t i = 0; i < scope->children.n; i++)
        if (scope_ran (unit->part, scope->children.items[i]))
          VEC_PUSH (&unit->copies, scope->children.items[i]);
    }
}

static int
compare_copies (const void *left, const void *right)
{
  const struct source_scope *a = *(const struct source_scope *const *)left;
  const struct source_scope *b = *(const struct source_scope *const *)right;
  return COMPARE (a->function->decl_line, b->function->decl_line);
}

void
counted_unit_init (struct counted_unit *unit,
                   const struct inventory *inventory,
                   const struct link_time_code *link_time,
                   const struct image_profile *part,
                   const struct cfg_image *flow)
{
  *unit = (struct counted_unit){ .inventory = inventory,
                                 .part = part,
                                 .flow = flow };
  if (inventory->is_optimised)
    {
      add_copies (unit, inventory->unit);
      if (inventory->unit->scopes.n == 0)
        for (size_t i = 0; i < link_time->units.n; i++)
          add_copies (unit, link_time->units.items[i]);
    }
  else
    for (size_t i = 0; i < inventory->scopes.n; i++)
      if (inventory_lacks_name (inventory, inventory->scopes.items[i])
          && scope_ran (part, inventory->scopes.items[i]))
        VEC_PUSH (&unit->copies, inventory->scopes.items[i]);
  VEC_SORT (&unit->copies, compare_copies);
}

void
counted_unit_fini (struct counted_unit *unit)
{
  VEC_FINI (&unit->copies);
  pair_map_fini (&unit->optimisations);
}

/* Return whether COPY may hold some of the code of NOTED, whose own code is
   OWN or NULL.  */
static bool
is_copy_of (const struct source_scope *copy, const struct gcno_function *noted,
            const struct source_scope *own)
{
  const struct source_function *function = copy->function;
  if (own)
    return function == own->function && copy != own;
  return function->decl_file
         && line_key_same (
             line_key_of (function->decl_file, function->decl_line),
             line_key_of (noted->file, noted->start_line));
}

/* Return whether NOTED may have run in other code than OWN.  */
static bool
ran_elsewhere (const struct counted_unit *unit,
               const struct gcno_function *noted,
               const struct source_scope *own)
{
  uint32_t line = own ? own->function->decl_line : noted->start_line;
  size_t low = 0, high = unit->copies.n;
  while (low < high)
    if (unit->copies.items[(low + high) / 2]->function->decl_line < line)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < unit->copies.n
         && unit->copies.items[low]->function->decl_line == line;
       low++)
    if (is_copy_of (unit->copies.items[low], noted, own))
      return true;
  return false;
}

/* Return whether the optimised code of UNIT must follow NOTES closely, if it
   seems to.  A loop that was rotated, peeled or unrolled keeps its shape but
   not its counts; -Og does none of that.  Nor does the code show where setjmp
   comes back in, which the notes mark with a fake arc.  */
static bool
shape_is_proof (const struct source_unit *unit,
                const struct notes_graph *notes)
{
  for (size_t i = 0; i < notes->function->arcs.n; i++)
    if (notes->function->arcs.items[i].source == GCNO_ENTRY_BLOCK
        && (notes->function->arcs.items[i].flags & GCNO_ARC_FAKE))
      return false;
  const char *level = strstr (unit->producer, " -Og");
  return (level && !strstr (level + 1, " -O"))
         || !notes_graph_has_loop (notes);
}

static enum optimisation
optimisation_of (struct counted_unit *unit, const struct source_scope *scope)
{
  const char *path = scope->function->decl_file;
  if (unit->inventory->is_optimised || source_scope_has_markers (scope))
    return OPTIMISATION_ON;
  if (!path)
    return OPTIMISATION_OFF;
  uint64_t *known = pair_map_at (&unit->optimisations, (uintptr_t)path, 0);
  if (*known == 0)
    *known = 1
             + (stale_check_sets_optimisation (path) ? OPTIMISATION_MAYBE
                                                     : OPTIMISATION_OFF);
  return *known - 1;
}

/* Fill in TOTALS, as match_graphs does, from the code of SCOPE.  */
static enum verdict
match_scope (struct counted_unit *unit, const struct source_scope *scope,
             const struct notes_graph *notes, uint64_t *totals)
{
  enum optimisation optimisation = optimisation_of (unit, scope);
  bool is_optimised = optimisation == OPTIMISATION_ON;
  if (is_optimised && !shape_is_proof (scope->unit, notes))
    return VERDICT_OPTIMISED;

  struct cfg flow;
  cfg_init_scope (&flow, unit->flow, scope);
  bool found = false;
  unsigned doubts = 0;
  if (flow.entry != CFG_NOWHERE)
    {
      struct code_graph code;
      code_graph_init (&code, &flow, scope->unit, optimisation,
                       &notes->all_lines);
      struct routes graphs
          = { notes, &code, frame_lines_find (notes->function, scope) };
      found = match_graphs (&graphs, totals, &doubts);
      code_graph_fini (&code);
    }
  cfg_fini (&flow);

  if (is_optimised)
    return found && doubts == 0 ? VERDICT_EXACT : VERDICT_OPTIMISED;
  if (!found)
    return VERDICT_OTHER_SHAPE;
  return doubts != 0 || stale_check_unnoted_row (notes->function, scope)
             ? VERDICT_UNCERTAIN
             : VERDICT_EXACT;
}

enum verdict
counters_add (struct counted_unit *unit, const struct gcno_function *function,
              uint64_t *counters)
{
  const struct source_scope *scope
      = inventory_find (unit->inventory, function->name);
  if (ran_elsewhere (unit, function, scope))
    return unit->inventory->is_optimised ? VERDICT_INLINED : VERDICT_NO_SYMBOL;
  if (!scope || !scope_ran (unit->part, scope))
    return VERDICT_NOT_RUN;

  struct notes_graph notes;
  notes_graph_init (&notes, function);
  uint64_t *totals = xcalloc (notes.arcs.n + notes.n_blocks, sizeof *totals);
  enum verdict verdict = match_scope (unit, scope, &notes, totals);
  if (verdict <= VERDICT_UNCERTAIN)
    {
      if (conserve_counts (&notes, totals, totals + notes.arcs.n))
        verdict = MAX (verdict, VERDICT_TRIMMED);
      for (size_t i = 0; i < notes.arcs.n; i++)
        if (notes.arcs.items[i].counter != NO_ARC)
          counters[notes.arcs.items[i].counter] += totals[i];
    }
  free (totals);
  notes_graph_fini (&notes);
  return verdict;
}
