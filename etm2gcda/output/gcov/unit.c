/* The coverage of one compilation unit: which functions it has, how each is
   counted, and how often each was called.  */

#include "config.h"

#include "etm2gcda/output/gcov/unit.h"

#include <string.h>

#include "etm2gcda/output/gcov/evidence.h"
#include "etm2gcda/output/gcov/statements.h"
#include "etm2gcda/source/address-map.h"

struct counter
{
  const struct body_context *context;
  const struct source_image *source;
  bool is_optimised; /* As a whole.  */
  bool is_surveyed;
  struct evidence evidence;
  size_t n_undecided;
};

/* Add to the functions of BODY their returns; and their calls, unless it
   IS_ESTIMATED.  */
static void
count_calls (const struct counter *c, const struct body *body,
             bool is_estimated)
{
  for (size_t i = 0; i < body->members.n; i++)
    {
      const struct source_scope *scope = body->members.items[i].scope;
      struct report_function *function
          = &c->context->tally->report.functions
                 .items[body->members.items[i].function];
      uint64_t calls = body->graph.entry_count;
      if (scope->parent)
        calls = profile_count_at (c->context->part, scope->entry_pc);
      else if (!body_is_split_part (c->context, scope))
        function->unreturned += calls - MIN (calls, body->graph.exit_count);
      if (!is_estimated)
        function->calls += calls;
    }
}

static void
count_unoptimised (const struct body *body)
{
  for (size_t i = 0; i < body->rows.n; i++)
    {
      const struct source_row *row = body->rows.items[i];
      const struct body_member *owner
          = body_owner (body, row->file, row->line, row->link_addr);
      tally_extend (body->context->tally, owner->function, row->file,
                    row->line, row->column);
    }

  struct statements graph;
  statements_init (&graph, body);
  statements_count (&graph);
  statements_fini (&graph);
}

static void
count_function (struct counter *c, const struct source_scope *scope)
{
  struct body body;
  body_init (&body, c->context, scope);
  bool is_estimated = c->is_optimised || source_scope_has_markers (scope);
  if (is_estimated)
    {
      if (!c->is_surveyed)
        evidence_survey (&c->evidence);
      c->is_surveyed = true;
      evidence_add (&c->evidence, &body);
      c->n_undecided += evidence_estimate (&c->evidence);
    }
  else
    count_unoptimised (&body);
  count_calls (c, &body, is_estimated);
  body_fini (&body);
}

/* Count SCOPE, and take from its first row what the DWARF does not say.  */
static void
count_scope (struct counter *c, const struct source_scope *scope)
{
  const struct source_unit *unit = c->context->unit;
  if (scope->ranges.n == 0
      || source_find_unit (c->source, scope->entry_pc) != unit)
    return;
  if (scope->function->decl_file && scope->function->decl_line)
    {
      count_function (c, scope);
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
  count_function (c, &placed);
}

/* Count the code of [START, END), which no scope describes, as NAME.  */
static void
count_bare_code (struct counter *c, const char *name, uint64_t start,
                 uint64_t end)
{
  struct source_range range = { start, end };
  struct source_function function = { .name = name };
  struct source_scope scope = { .function = &function,
                                .unit = c->context->unit,
                                .ranges = { &range, 1, 1 },
                                .entry_pc = start };
  count_scope (c, &scope);
}

/* Count the code of GAP by the symbols in it.  */
static void
count_gap (struct counter *c, struct source_range gap)
{
  const struct symbol *all = c->context->symbols->all.items, *open = NULL;
  size_t low = 0, high = c->context->symbols->all.n;
  while (low < high)
    if (all[(low + high) / 2].link_addr < gap.start)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  for (; low < c->context->symbols->all.n && all[low].link_addr < gap.end;
       low++)
    if (all[low].is_function || all[low].is_global || !open)
      {
        if (open && open->link_addr < all[low].link_addr)
          count_bare_code (c, open->name, open->link_addr, all[low].link_addr);
        open = &all[low];
      }
  if (open)
    count_bare_code (c, open->name, open->link_addr, gap.end);
}

/* Assembly, and Clang's -gline-tables-only, have rows without scopes.  */
static void
count_gaps (struct counter *c)
{
  const struct source_unit *unit = c->context->unit;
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
            count_gap (c, (struct source_range){ left.start,
                                                 taken.items[next].start });
          left.start = MAX (left.start, taken.items[next].end);
        }
      if (left.start < left.end)
        count_gap (c, left);
    }
  VEC_FINI (&taken);
}

struct unit_summary
unit_count (struct body_context context, const struct source_image *source)
{
  const struct source_unit *unit = context.unit;
  struct pair_map code_lines = { 0 };
  const struct source_row *rows = unit->rows.items;
  for (size_t i = 0; i < unit->rows.n; i++)
    if (i == 0 || rows[i].line != rows[i - 1].line
        || rows[i].file != rows[i - 1].file)
      *pair_map_at (&code_lines, (uintptr_t)rows[i].file, rows[i].line) = 1;
  context.code_lines = &code_lines;
  unsigned major, minor;
  context.by_gcc = source_unit_gcc_version (unit, &major, &minor);

  struct counter c = { .context = &context,
                       .source = source,
                       .is_optimised = source_unit_is_optimised (unit),
                       .evidence.context = &context };
  tally_learn_names (context.tally, unit, context.symbols);
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (i == 0
        || unit->scopes.items[i]->entry_pc
               != unit->scopes.items[i - 1]->entry_pc)
      count_scope (&c, unit->scopes.items[i]);
  count_gaps (&c);

  c.n_undecided += evidence_estimate_split (&c.evidence);
  tally_reconcile (context.tally);
  evidence_fini (&c.evidence);
  pair_map_fini (&code_lines);
  return (struct unit_summary){ c.n_undecided, c.is_surveyed };
}
