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
    if (profile_any_in (part, scope->ranges.items[i].start,
                        scope->ranges.items[i].end))
      return true;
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
                   const struct unit_functions *functions,
                   const struct link_time_code *link_time,
                   const struct image_profile *part,
                   const struct cfg_image *code)
{
  *unit = (struct counted_unit){ .functions = functions,
                                 .part = part,
                                 .code = code };
  if (functions->is_optimised)
    {
      add_copies (unit, functions->unit);
      if (functions->unit->scopes.n == 0)
        for (size_t i = 0; i < link_time->units.n; i++)
          add_copies (unit, link_time->units.items[i]);
    }
  else
    for (size_t i = 0; i < functions->scopes.n; i++)
      if (unit_functions_lacks_name (functions, functions->scopes.items[i])
          && scope_ran (part, functions->scopes.items[i]))
        VEC_PUSH (&unit->copies, functions->scopes.items[i]);
  VEC_SORT (&unit->copies, compare_copies);
}

void
counted_unit_fini (struct counted_unit *unit)
{
  VEC_FINI (&unit->copies);
  index_map_fini (&unit->optimisations);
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

static int
compare_copy_with_line (const void *item, const void *line)
{
  return COMPARE (
      (*(const struct source_scope *const *)item)->function->decl_line,
      *(const uint32_t *)line);
}

/* Return whether NOTED may have run in other code than OWN.  */
static bool
ran_elsewhere (const struct counted_unit *unit,
               const struct gcno_function *noted,
               const struct source_scope *own)
{
  uint32_t line = own ? own->function->decl_line : noted->start_line;
  size_t low = VEC_LOWER_BOUND (&unit->copies, &line, compare_copy_with_line);
  for (; low < unit->copies.n
         && unit->copies.items[low]->function->decl_line == line;
       low++)
    if (is_copy_of (unit->copies.items[low], noted, own))
      return true;
  return false;
}

/* Return whether the optimised code of UNIT must follow NOTES closely, if it
   seems to.  A loop that was rotated, peeled or unrolled keeps its shape but
   not its counts:

       for (i = 0; i < n; i++)     <- the test runs N + 1 times in the notes,
         sum += a[i];                 and N times at the end of the loop

   -Og does none of that.  Nor does the code show where setjmp comes back in,
   which the notes mark with a fake arc.  Test: etm2gcda.notes/unmatched.sh. */
static bool
shape_is_proof (const struct source_unit *unit,
                const struct notes_graph *notes)
{
  for (size_t i = 0; i < notes->function->arcs.n; i++)
    if (notes->function->arcs.items[i].source == GCNO_ENTRY_BLOCK
        && (notes->function->arcs.items[i].flags & GCNO_ARC_FAKE))
      return false;
  return unit->compiler.level == 'g' || !notes_graph_has_loop (notes);
}

static enum optimisation
optimisation_of (struct counted_unit *unit, const struct source_scope *scope)
{
  const char *path = scope->function->decl_file;
  if (unit->functions->is_optimised || source_scope_has_markers (scope))
    return OPTIMISATION_ON;
  if (!path)
    return OPTIMISATION_OFF;
  if (index_map_get (&unit->optimisations, pointer_key (path)) == NO_INDEX)
    index_map_set (&unit->optimisations, pointer_key (path),
                   stale_check_sets_optimisation (path) ? OPTIMISATION_MAYBE
                                                        : OPTIMISATION_OFF);
  return index_map_get (&unit->optimisations, pointer_key (path));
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

  struct cfg cfg;
  cfg_init_scope (&cfg, unit->code, scope);
  bool found = false;
  unsigned doubts = 0;
  if (cfg.entry != CFG_NOWHERE)
    {
      struct code_graph code;
      code_graph_init (&code, &cfg, scope->unit, optimisation,
                       &notes->all_lines);
      struct routes graphs
          = { notes, &code, frame_lines_find (notes->function, scope) };
      found = match_graphs (&graphs, totals, &doubts);
      code_graph_fini (&code);
    }
  cfg_fini (&cfg);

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
      = unit_functions_find (unit->functions, function->name);
  if (ran_elsewhere (unit, function, scope))
    return unit->functions->is_optimised ? VERDICT_INLINED : VERDICT_NO_SYMBOL;
  if (!scope || !scope_ran (unit->part, scope))
    return VERDICT_NOT_RUN;
  if (scope->is_folded)
    return VERDICT_FOLDED;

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
