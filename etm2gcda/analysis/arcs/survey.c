/* Going through the functions of an image, and tallying each that ran.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/survey.h"

#include "etm2gcda/analysis/arcs/identify.h"
#include "etm2gcda/source/names.h"

/* The indirect call at EVENT of CALLER went COUNT times to LINK_ADDR.  */
struct pending_target
{
  const struct side_graph *caller;
  size_t event;
  uint64_t link_addr;
  double count;
};

struct surveyor
{
  struct survey *survey;
  const struct image_with_dwarf *image;
  struct cfg_image *code;
  struct ptr_map by_entry; /* From the entry of a function to its graph.  */
  VEC (struct pending_target) targets;
  side_graphs found; /* Room for the results of one look-up.  */
  struct diag *diag;
};

void
survey_init (struct survey *survey, const struct side_build *build)
{
  *survey = (struct survey){
    .build = build, .tallies = xcalloc (build->graphs.n, sizeof (struct tally))
  };
}

void
survey_fini (struct survey *survey)
{
  for (size_t i = 0; i < survey->build->graphs.n; i++)
    tally_fini (&survey->tallies[i]);
  free (survey->tallies);
}

bool
survey_has_unit (const struct survey *survey, const struct side_unit *unit)
{
  bool has_own = false, has_shared = false;
  for (size_t i = 0; i < unit->graphs.n; i++)
    {
      const struct side_graph *graph = unit->graphs.items[i];
      bool is_defined = survey->tallies[graph->index].is_defined;
      if (is_defined && graph->units.n == 1)
        return true;
      has_own |= graph->units.n == 1;
      has_shared |= is_defined;
    }
  return has_shared && !has_own;
}

static struct tally *
tally_of (const struct surveyor *s, const struct side_graph *graph)
{
  return &s->survey->tallies[graph->index];
}

static void
mark_defined (struct surveyor *s, const struct side_graph *graph)
{
  tally_of (s, graph)->is_defined = true;
  tally_of (s, graph)->is_sampled |= s->image->part->is_estimate;
}

/* Mark the graphs that are defined where FUNCTION is.  Those of all instances
   of a template are.  */
static void
mark_defined_at (struct surveyor *s, const struct source_function *function)
{
  s->found.n = 0;
  side_build_find_at (s->survey->build, function, &s->found);
  for (size_t i = 0; i < s->found.n; i++)
    mark_defined (s, s->found.items[i]);
}

static bool
has_run (const struct surveyor *s, const struct source_scope *scope)
{
  for (size_t i = 0; i < scope->ranges.n; i++)
    if (profile_any_in (s->image->part, scope->ranges.items[i].start,
                        scope->ranges.items[i].end))
      return true;
  return false;
}

/* Note that whatever ran inlined in SCOPE has not been counted.  */
static void
mark_inlined_unseen (struct surveyor *s, const struct source_scope *scope)
{
  for (size_t i = 0; i < scope->children.n; i++)
    {
      const struct source_scope *child = scope->children.items[i];
      s->found.n = 0;
      if (has_run (s, child))
        side_build_find_at (s->survey->build, child->function, &s->found);
      for (size_t j = 0; j < s->found.n; j++)
        tally_of (s, s->found.items[j])->ran_unseen = true;
      mark_inlined_unseen (s, child);
    }
}

/* Queue the targets of the matched indirect CALL of VIEW.  */
static void
add_targets (struct surveyor *s, const struct function_view *view,
             const struct expansion *expansion,
             const struct matched_call *call)
{
  const struct cfg_block *block = &view->graph.blocks.items[call->block];
  const struct side_instance *instance
      = expansion_instance (expansion, call->point);
  const struct cfg_insn *insn = cfg_last_insn (&view->graph, block);
  size_t n;
  const struct profile_branch *branches
      = profile_branches_from (s->image->part, insn->link_addr, &n);
  double total = 0;
  for (size_t i = 0; i < n; i++)
    total += (double)branches[i].count;
  for (size_t i = 0; i < n; i++)
    VEC_PUSH (&s->targets,
              (struct pending_target){
                  instance->graph, call->point - instance->first_point,
                  branches[i].to,
                  call->count * (double)branches[i].count / total });
}

/* Add to the tallies the COUNTS that were carried from VIEW to EXPANSION.  */
static void
add_counts (struct surveyor *s, const struct function_view *view,
            const struct expansion *expansion, struct carried_counts *counts)
{
  for (size_t i = 0; i < expansion->instances.n; i++)
    {
      const struct side_instance *instance = &expansion->instances.items[i];
      mark_defined (s, instance->graph);
      tally_add (tally_of (s, instance->graph), instance, counts);
    }
  for (size_t i = 0; i < expansion->points.n; i++)
    {
      const struct side_graph *callee
          = expansion->points.items[i].event->callee;
      if (callee && counts->points[i].missed > 0)
        tally_of (s, callee)->ran_unseen = true;
    }
  for (size_t i = 0; i < counts->indirect_calls.n; i++)
    add_targets (s, view, expansion, &counts->indirect_calls.items[i]);
  s->survey->n_branches += counts->n_branches;
  s->survey->n_matched_branches += counts->n_matched_branches;
}

/* Align VIEW with EXPANSION and tally the result.  Return whether that could
   be done.  */
static bool
align (struct surveyor *s, const struct function_view *view,
       const struct expansion *expansion)
{
  /* A part starts somewhere within its function.  */
  uint32_t start
      = names_is_split_part (names_symbol (view->scope)) ? POINT_LOST : 0;
  struct code_events events;
  struct alignment alignment;
  code_events_init (&events, view, expansion);
  bool ok = alignment_init (&alignment, &events, expansion, start);
  if (ok)
    {
      struct carried_counts counts;
      carry_counts (&counts, &alignment, start);
      add_counts (s, view, expansion, &counts);
      carried_counts_fini (&counts);
    }
  alignment_fini (&alignment);
  code_events_fini (&events);
  return ok;
}

static double
count_instructions (const struct cfg *graph)
{
  double sum = 0;
  for (size_t i = 0; i < graph->insns.n; i++)
    sum += (double)graph->insns.items[i].count;
  return sum;
}

/* Return whether GCC optimised the function of VIEW.  A small function may not
   show that its rows are markers.  */
static bool
can_be_aligned (const struct function_view *view)
{
  const struct source_unit *unit = view->scope->unit;
  return view->has_markers
         || (unit->compiler.family == COMPILER_GCC
             && source_unit_is_optimised (unit));
}

/* Tally SCOPE, which ran, in each of its GRAPHS.  It may have none.  */
static bool
add_function (struct surveyor *s, const struct source_scope *scope,
              const side_graphs *graphs)
{
  struct survey *survey = s->survey;
  struct function_view view;
  function_view_init (&view, s->code, scope);
  bool ok = true, is_aligned = false;
  for (size_t i = 0; ok && i < graphs->n; i++)
    {
      struct expansion expansion;
      expansion_init (&expansion, survey->build, graphs->items[i], scope);
      ok = identify_check_statements (&view, &expansion, s->diag);
      is_aligned
          = ok && can_be_aligned (&view) && align (s, &view, &expansion);
      tally_of (s, graphs->items[i])->is_unsolved |= !is_aligned;
      expansion_fini (&expansion);
    }

  double n_insns = count_instructions (&view.graph);
  function_view_fini (&view);
  if (is_aligned)
    survey->n_aligned += n_insns;
  else
    {
      *(graphs->n ? &survey->n_unaligned : &survey->n_foreign) += n_insns;
      mark_inlined_unseen (s, scope);
    }
  if (graphs->n == 0 && n_insns > survey->n_hottest_foreign)
    {
      survey->hottest_foreign = scope->function->name;
      survey->n_hottest_foreign = n_insns;
    }
  return ok;
}

static bool
add_scope (struct surveyor *s, const struct unit_votes *votes,
           const struct source_scope *scope)
{
  side_graphs graphs = { 0 };
  bool ok = identify_scope (votes, scope, &graphs, s->diag);
  for (size_t i = 0; i < graphs.n; i++)
    {
      mark_defined (s, graphs.items[i]);
      tally_of (s, graphs.items[i])->has_code = true;
    }
  /* Each unit that has a C++ inline function claims the linker's one copy.  */
  if (ok && has_run (s, scope) && !ptr_map_get (&s->by_entry, scope->entry_pc)
      && (graphs.n > 0
          || source_find_unit (s->image->source, scope->entry_pc)
                 == scope->unit))
    {
      ptr_map_set (&s->by_entry, scope->entry_pc,
                   graphs.n > 0 ? graphs.items[0] : NULL);
      ok = source_load_rows (s->image->source, scope->unit, s->diag)
           && add_function (s, scope, &graphs);
    }
  VEC_FINI (&graphs);
  return ok;
}

static bool
add_unit (struct surveyor *s, const struct source_unit *unit)
{
  if (!source_load_scopes (s->image->source, unit, s->diag))
    return false;
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    mark_defined_at (s, unit->abstract_functions.items[i]);
  for (size_t i = 0; i < unit->discarded.n; i++)
    mark_defined_at (s, unit->discarded.items[i].function);

  struct unit_votes votes;
  unit_votes_init (&votes, s->survey->build, unit);
  bool ok = true;
  for (size_t i = 0; ok && i < unit->scopes.n; i++)
    ok = add_scope (s, &votes, unit->scopes.items[i]);
  unit_votes_fini (&votes);
  source_release_rows (s->image->source, unit);
  return ok;
}

/* Take in the functions that have a symbol, and no debug information for its
   code: thunks, and functions that were folded into others.  */
static void
add_symbols (struct surveyor *s)
{
  const struct symbols *symbols = cfg_image_symbols (s->code);
  for (size_t i = 0; i < symbols->all.n; i++)
    {
      const struct symbol *symbol = &symbols->all.items[i];
      s->found.n = 0;
      if (symbol->is_function)
        side_build_find_named (s->survey->build, symbol->name, &s->found);
      uint64_t count = profile_count_at (s->image->part, symbol->link_addr);
      for (size_t j = 0; j < s->found.n; j++)
        {
          const struct side_graph *graph = s->found.items[j];
          struct tally *tally = tally_of (s, graph);
          if (graph->is_thunk)
            {
              mark_defined (s, graph);
              tally->thunk_calls += count;
              ptr_map_set (&s->by_entry, symbol->link_addr, graph);
            }
          else if (count > 0 && (symbol->is_global || !tally->has_code)
                   && ptr_map_get (&s->by_entry, symbol->link_addr) != graph)
            tally->ran_unseen = true;
        }
    }
}

bool
survey_add_image (struct survey *survey, const struct image_with_dwarf *image,
                  struct diag *diag)
{
  struct surveyor s = { .survey = survey,
                        .image = image,
                        .code = cfg_image_new (image->part),
                        .diag = diag };
  bool ok = true;
  for (size_t i = 0; ok && i < image->source->units.n; i++)
    if (image->source->units.items[i]->language != SOURCE_ASSEMBLY)
      ok = add_unit (&s, image->source->units.items[i]);
  add_symbols (&s);
  for (size_t i = 0; i < s.targets.n; i++)
    {
      const struct pending_target *target = &s.targets.items[i];
      VEC_PUSH (
          &tally_of (&s, target->caller)->targets,
          (struct call_target){ target->event,
                                ptr_map_get (&s.by_entry, target->link_addr),
                                target->count });
    }
  cfg_image_free (s.code);
  ptr_map_fini (&s.by_entry);
  VEC_FINI (&s.targets);
  VEC_FINI (&s.found);
  return ok;
}
