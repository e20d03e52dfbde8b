/* The coverage of one compilation unit: which functions it has, how each is
   counted, and how often each was called.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/unit.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"
#include "etm2gcda/source/address-map.h"

/* Add to the functions of BODY their addresses and returns; and their calls,
   unless it IS_ESTIMATED.  */
static void
count_calls (const struct body *body, bool is_estimated)
{
  const struct cfg *graph = &body->view.graph;
  const struct image_profile *part = body->context->image->part;
  for (size_t i = 0; i < body->view.frames.n; i++)
    {
      const struct source_scope *scope = body->view.frames.items[i].scope;
      if (body->function_of[i] == NO_INDEX)
        continue;
      struct coverage_function *function
          = &body->context->report->unit.functions.items[body->function_of[i]];
      for (size_t j = 0; j < scope->ranges.n; j++)
        VEC_PUSH (&function->ranges,
                  (struct coverage_range){
                      part->image, scope->ranges.items[j].start,
                      scope->ranges.items[j].end, scope->parent != NULL });
      uint64_t calls = graph->entry_count;
      if (scope->parent)
        calls = profile_count_at (part, scope->entry_pc);
      else if (!body_is_split_part (scope))
        function->unreturned += calls - MIN (calls, graph->exit_count);
      if (!is_estimated)
        function->calls += calls;
    }
}

static void
count_unoptimised (const struct body *body)
{
  for (size_t i = 0; i < body->view.rows.n; i++)
    {
      const struct source_row *row = body->view.rows.items[i];
      unit_report_extend (
          body->context->report,
          body_owner (body, row->file, row->line, row->link_addr), row->file,
          row->line, row->column);
    }

  struct unoptimised_graph graph;
  unoptimised_init (&graph, body);
  unoptimised_count (&graph);
  unoptimised_fini (&graph);
}

static void
count_function (struct unit_slice *slice, const struct source_scope *scope)
{
  struct body body;
  body_init (&body, &slice->context, scope);
  bool is_estimated = slice->survey->is_optimised || body.view.has_markers;
  slice->has_estimates |= is_estimated;
  if (is_estimated)
    estimator_add (&slice->estimator, &body);
  else
    count_unoptimised (&body);
  count_calls (&body, is_estimated);
  body_fini (&body);
}

/* Count SCOPE, and take from its first row what the DWARF does not say.  */
static void
count_scope (struct unit_slice *slice, const struct source_scope *scope)
{
  const struct source_unit *unit = slice->context.unit;
  if (scope->ranges.n == 0 || body_is_library_function (unit, scope->function)
      || source_find_unit (slice->survey->source, scope->entry_pc) != unit)
    return;
  if (scope->function->decl_file && scope->function->decl_line)
    {
      count_function (slice, scope);
      return;
    }

  size_t index = source_row_from (unit, scope->entry_pc);
  const struct source_row *row = &unit->rows.items[index];
  while (index < unit->rows.n && (row->end_sequence || row->line == 0))
    row = &unit->rows.items[++index];
  if (index == unit->rows.n || !source_scope_covers (scope, row->link_addr))
    return;

  struct source_function function = *scope->function;
  struct source_scope placed = *scope;
  function.decl_file = row->file;
  function.decl_line = row->line;
  placed.function = &function;
  size_t n_before = slice->report.origins.n;
  count_function (slice, &placed);
  /* FUNCTION ends here, so the report may not keep it.  */
  if (slice->report.origins.n > n_before)
    slice->report.origins.items[n_before] = NULL;
}

/* Count the code of [START, END), which no scope describes, as NAME.  */
static void
count_bare_code (struct unit_slice *slice, const char *name, uint64_t start,
                 uint64_t end)
{
  struct source_range range = { start, end };
  struct source_function function = { .name = name };
  struct source_scope scope = { .function = &function,
                                .unit = slice->context.unit,
                                .ranges = { &range, 1, 1 },
                                .entry_pc = start };
  count_scope (slice, &scope);
}

/* Count the code of GAP by the symbols in it.  */
static void
count_gap (struct unit_slice *slice, struct source_range gap)
{
  const struct symbols *symbols = cfg_image_symbols (slice->context.image);
  const struct symbol *all = symbols->all.items, *open = NULL;
  size_t low
      = gap.start == 0
            ? 0
            : count_up_to (VEC_KEYS (&symbols->all, link_addr), gap.start - 1);
  for (; low < symbols->all.n && all[low].link_addr < gap.end; low++)
    if (all[low].is_function || all[low].is_global || !open)
      {
        if (open && open->link_addr < all[low].link_addr)
          count_bare_code (slice, open->name, open->link_addr,
                           all[low].link_addr);
        open = &all[low];
      }
  if (open)
    count_bare_code (slice, open->name, open->link_addr, gap.end);
}

/* Assembly, and Clang's -gline-tables-only, have rows without scopes.  */
static void
count_gaps (struct unit_slice *slice)
{
  const struct source_unit *unit = slice->context.unit;
  source_ranges taken = { 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    for (size_t j = 0; j < unit->scopes.items[i]->ranges.n; j++)
      VEC_PUSH (&taken, unit->scopes.items[i]->ranges.items[j]);
  ranges_tidy (&taken);

  size_t next = 0;
  for (size_t i = 0; i < unit->ranges.n; i++)
    {
      struct source_range left = unit->ranges.items[i];
      for (; next < taken.n && taken.items[next].start < left.end; next++)
        {
          if (taken.items[next].start > left.start)
            count_gap (slice, (struct source_range){
                                  left.start, taken.items[next].start });
          left.start = MAX (left.start, taken.items[next].end);
        }
      if (left.start < left.end)
        count_gap (slice, left);
    }
  VEC_FINI (&taken);
}

static void
find_split_functions (struct unit_survey *survey)
{
  const struct source_unit *unit = survey->context.unit;
  VEC (const struct source_scope *) pending = { 0 };
  for (size_t i = 0; i < unit->scopes.n; i++)
    VEC_PUSH (&pending, unit->scopes.items[i]);
  while (pending.n > 0)
    {
      const struct source_scope *scope = pending.items[--pending.n];
      for (size_t i = 0; i < scope->children.n; i++)
        VEC_PUSH (&pending, scope->children.items[i]);
      if (body_is_split_part (scope))
        *u64_map_at (&survey->split_functions, pointer_key (scope->function))
            = 1;
    }
  VEC_FINI (&pending);
}

void
unit_survey_init (struct unit_survey *survey, struct body_context context,
                  const struct source_image *source)
{
  const struct source_unit *unit = context.unit;
  context.code_lines = &survey->code_lines;
  *survey = (struct unit_survey){ .context = context,
                                  .source = source,
                                  .is_optimised
                                  = source_unit_is_optimised (unit) };

  const struct source_row *rows = unit->rows.items;
  for (size_t i = 0; i < unit->rows.n; i++)
    if (i == 0 || rows[i].line != rows[i - 1].line
        || rows[i].file != rows[i - 1].file)
      *pair_map_at (&survey->code_lines, pointer_key (rows[i].file),
                    rows[i].line)
          = 1;
  learnt_names_init (&survey->learnt, unit);
  find_split_functions (survey);
}

void
unit_survey_fini (struct unit_survey *survey)
{
  pair_map_fini (&survey->code_lines);
  learnt_names_fini (&survey->learnt);
  u64_map_fini (&survey->split_functions);
}

void
unit_slice_init (struct unit_slice *slice, const struct unit_survey *survey,
                 size_t first, size_t end)
{
  *slice = (struct unit_slice){ .survey = survey,
                                .context = survey->context,
                                .report.learnt = &survey->learnt };
  slice->context.report = &slice->report;
  estimator_init (&slice->estimator, &slice->context,
                  &survey->split_functions);

  struct source_scope *const *scopes = survey->context.unit->scopes.items;
  for (size_t i = first; i < end; i++)
    if (i == 0 || scopes[i]->entry_pc != scopes[i - 1]->entry_pc)
      count_scope (slice, scopes[i]);
}

void
unit_slice_fini (struct unit_slice *slice)
{
  unit_report_fini (&slice->report);
  estimator_fini (&slice->estimator);
}

void
unit_finish (struct unit_slice *slices, size_t n)
{
  struct unit_slice *whole = &slices[0];
  for (size_t i = 1; i < n; i++)
    {
      size_t *indices = unit_report_merge (&whole->report, &slices[i].report);
      estimator_merge (&whole->estimator, &slices[i].estimator, indices);
      free (indices);
      whole->has_estimates |= slices[i].has_estimates;
    }
  count_gaps (whole);
  estimator_finish (&whole->estimator);
}
