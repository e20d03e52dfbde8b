/* Going through the functions of an image, and tallying each that ran.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/survey.h"

#include "etm2gcda/analysis/arcs/call-targets.h"
#include "etm2gcda/analysis/arcs/identify.h"
#include "etm2gcda/source/names.h"

struct surveyor
{
  struct survey *survey;
  const struct image_with_dwarf *image;
  struct cfg_image *code;
  struct identifier identifier;
  struct ptr_map by_entry; /* From the entry of a function to its graph.  */
  found_targets targets;   /* They are tallied once every entry is known.  */
  side_graphs found;       /* Room for the results of one look-up.  */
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

/* Note the functions that ran inlined in SCOPE and that its EXPANSION lacks.
   With no EXPANSION, that is all of them.  One may be reached only through a
   function that has no graph, as the members of std::string have none:

       std::string name (first, last);   <- inlines std::distance and more

   GCC's notes leave out every extern template.  */
static void
mark_inlined_unseen (struct surveyor *s, const struct source_scope *scope,
                     const struct expansion *expansion)
{
  for (size_t i = 0; i < scope->children.n; i++)
    {
      const struct source_scope *child = scope->children.items[i];
      const struct source_function *function = child->function;
      if (!has_run (s, child))
        continue;
      size_t n;
      uint64_t key
          = side_build_key (s->survey->build, function->decl_file,
                            function->decl_line, function->decl_column);
      s->found.n = 0;
      if (!expansion
          || !expansion_find (expansion, key & expansion->key_mask, &n))
        {
          side_build_find_scope (s->survey->build, child, &s->found);
          if (s->found.n == 0 && !child->linkage_name)
            side_build_find_at (s->survey->build, function, &s->found);
        }
      for (size_t j = 0; j < s->found.n; j++)
        tally_of (s, s->found.items[j])->ran_unseen = true;
      mark_inlined_unseen (s, child, expansion);
    }
}

/* Add to the tallies the COUNTS that were carried to EXPANSION.  */
static void
add_counts (struct surveyor *s, const struct expansion *expansion,
            struct carried_counts *counts)
{
  /* A callee comes first, since its returns may decide a test of its caller.
   */
  for (size_t i = expansion->instances.n; i-- > 0;)
    {
      const struct side_instance *instance = &expansion->instances.items[i];
      /* A twin that was inlined for a function counts for that function.  */
      const struct side_graph *graph
          = i > 0 ? expansion->points.items[instance->call].event->callee
                  : NULL;
      if (!graph)
        graph = instance->graph;
      mark_defined (s, graph);
      tally_of (s, graph)->is_inlined |= i > 0;
      tally_add (tally_of (s, graph), instance, counts);
    }
  for (size_t i = 0; i < expansion->points.n; i++)
    {
      const struct side_graph *callee
          = expansion->points.items[i].event->callee;
      if (callee && counts->points[i].missed > 0)
        tally_of (s, callee)->ran_unseen = true;
    }
  call_targets_find (&s->targets, counts, s->image->part);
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
      add_counts (s, expansion, &counts);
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
      mark_inlined_unseen (s, scope, &expansion);
      expansion_fini (&expansion);
    }

  double n_insns = count_instructions (&view.graph);
  function_view_fini (&view);
  if (is_aligned)
    survey->n_aligned += n_insns;
  else
    {
      *(graphs->n ? &survey->n_unaligned : &survey->n_foreign) += n_insns;
      mark_inlined_unseen (s, scope, NULL);
    }
  if (graphs->n == 0 && n_insns > survey->n_hottest_foreign)
    {
      survey->hottest_foreign = scope->function->name;
      survey->n_hottest_foreign = n_insns;
    }
  return ok;
}

static bool
add_scope (struct surveyor *s, const struct source_scope *scope)
{
  side_graphs graphs = { 0 };
  bool ok = identify_scope (&s->identifier, scope, &graphs, s->diag);
  for (size_t i = 0; i < graphs.n; i++)
    {
      mark_defined (s, graphs.items[i]);
      tally_of (s, graphs.items[i])->has_code = true;
    }
  /* Each unit that has a C++ inline function claims the linker's one copy.  */
  if (ok && !ptr_map_get (&s->by_entry, scope->entry_pc)
      && (graphs.n > 0
          || source_find_unit (s->image->source, scope->entry_pc)
                 == scope->unit))
    {
      ptr_map_set (&s->by_entry, scope->entry_pc,
                   graphs.n > 0 ? graphs.items[0] : NULL);
      ok = !has_run (s, scope) || add_function (s, scope, &graphs);
    }
  else if (has_run (s, scope))
    for (size_t i = 0; i < graphs.n; i++)
      /* The linker has folded it into another function.  */
      tally_of (s, graphs.items[i])->ran_unseen
          |= ptr_map_get (&s->by_entry, scope->entry_pc) != graphs.items[i];
  VEC_FINI (&graphs);
  return ok;
}

/* Load UNIT, and take in the functions that it defines with no code.  */
static bool
load_unit (struct surveyor *s, const struct source_unit *unit)
{
  if (!source_load_scopes (s->image->source, unit, s->diag))
    return false;
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    mark_defined_at (s, unit->abstract_functions.items[i]);
  for (size_t i = 0; i < unit->discarded.n; i++)
    mark_defined_at (s, unit->discarded.items[i].function);
  identifier_add_unit (&s->identifier, unit);
  return true;
}

/* Return the symbol of the method that the thunk NAME calls, or NULL.  The
   caller owns it.  In the Itanium ABI, "_ZT" is followed by "h" and one
   offset, by "v" and two, or by "c" and two of those forms.  */
static char *
thunk_target (const char *name)
{
  if (strncmp (name, "_ZT", strlen ("_ZT")) != 0)
    return NULL;
  const char *at = name + strlen ("_ZT");
  unsigned n_forms = *at == 'c' ? 2 : 1;
  for (at += n_forms - 1; at && n_forms > 0; n_forms--)
    for (unsigned n_offsets = *at == 'v' ? 2 : 1; at && n_offsets > 0;
         n_offsets--)
      if ((at = strchr (at, '_')))
        at++;
  return at ? xasprintf ("_Z%s", at) : NULL;
}

/* Return whether the code of the thunk SYMBOL goes on to the method TARGET.
   GCC may inline a short method into its thunk, with no debug information:

       struct square : named, shape
       { int area () const override { return side * side; } };

   Test: etm2gcda.profile-use/units.sh.  */
static bool
reaches_method (const struct surveyor *s, const struct symbol *symbol,
                const char *target)
{
  struct cfg graph;
  cfg_init_range (&graph, s->code, symbol->link_addr,
                  symbol->link_addr + symbol->size);
  bool found = false;
  for (size_t i = 0; i < graph.blocks.n; i++)
    found |= graph.blocks.items[i].callee
             && strstr (graph.blocks.items[i].callee, target);
  cfg_fini (&graph);
  return found;
}

/* Tally THUNK, whose code SYMBOL ran COUNT times.  */
static void
add_thunk (struct surveyor *s, const struct symbol *symbol,
           const struct side_graph *thunk, uint64_t count)
{
  mark_defined (s, thunk);
  tally_of (s, thunk)->thunk_calls += count;
  ptr_map_set (&s->by_entry, symbol->link_addr, thunk);
  char *target = thunk_target (symbol->name);
  side_graphs methods = { 0 };
  if (target && count > 0 && !reaches_method (s, symbol, target))
    side_build_find_named (s->survey->build, target, &methods);
  for (size_t i = 0; i < methods.n; i++)
    tally_of (s, methods.items[i])->ran_unseen = true;
  VEC_FINI (&methods);
  free (target);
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
            add_thunk (s, symbol, graph, count);
          else if (count > 0 && (symbol->is_global || !tally->has_code)
                   && ptr_map_get (&s->by_entry, symbol->link_addr) != graph)
            tally->ran_unseen = true;
        }
    }
}

static void
add_targets (struct surveyor *s)
{
  for (size_t i = 0; i < s->targets.n; i++)
    {
      const struct found_target *target = &s->targets.items[i];
      const struct side_graph *callee
          = target->callee ? target->callee
                           : ptr_map_get (&s->by_entry, target->link_addr);
      if (callee && target->is_unseen)
        tally_of (s, callee)->ran_unseen = true;
      VEC_PUSH (&tally_of (s, target->caller)->targets,
                (struct call_target){ target->event, callee, target->count });
    }
}

bool
survey_add_image (struct survey *survey, const struct image_with_dwarf *image,
                  struct diag *diag)
{
  struct surveyor s = { .survey = survey,
                        .image = image,
                        .code = cfg_image_new (image->part),
                        .identifier.build = survey->build,
                        .diag = diag };
  bool ok = true;
  struct source_unit *const *units = image->source->units.items;
  for (size_t i = 0; ok && i < image->source->units.n; i++)
    ok = units[i]->language == SOURCE_ASSEMBLY || load_unit (&s, units[i]);
  for (size_t i = 0; ok && i < image->source->units.n; i++)
    for (size_t j = 0; ok && j < units[i]->scopes.n; j++)
      ok = units[i]->language == SOURCE_ASSEMBLY
           || add_scope (&s, units[i]->scopes.items[j]);
  if (ok)
    add_symbols (&s);
  add_targets (&s);
  cfg_image_free (s.code);
  identifier_fini (&s.identifier);
  ptr_map_fini (&s.by_entry);
  VEC_FINI (&s.targets);
  VEC_FINI (&s.found);
  return ok;
}
