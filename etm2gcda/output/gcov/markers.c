/* Line counts of optimised code.

   An optimiser moves a line's instructions about, so that they no longer run
   when the line does.  But it keeps a marker where each statement began, which
   the line table has as an is_stmt row, and copies it with the code.  */

#include "config.h"

#include "etm2gcda/output/gcov/markers.h"

#include <string.h>

#include "etm2gcda/output/gcov/callees.h"

/* What one row tells of its line.  */
struct evidence
{
  const struct source_row *row;
  const struct body_member *owner;
  size_t block;
  uint64_t count;
  bool is_marker;
  bool is_unsure; /* The code is conditional, and may have had no effect.  */
};

struct counter
{
  const struct body *body;
  VEC (struct evidence) all;
  size_t n_unsure_lines;
};

static void
gather (struct counter *c)
{
  const struct body *body = c->body;
  const struct flow_graph *graph = &body->graph;
  const struct pair_map *failed = &body->context->part->failed_conditions;
  for (size_t i = 0; i < body->rows.n; i++)
    {
      const struct source_row *row = body->rows.items[i];
      size_t index = flow_insn_from (graph, row->link_addr);
      if (index == graph->insns.n
          || graph->insns.items[index].link_addr != row->link_addr)
        continue;

      const struct flow_insn *at = &graph->insns.items[index];
      struct evidence e = {
        .row = row,
        .owner = body_owner (body, row->file, row->line, row->link_addr),
        .block = flow_block_at (graph, row->link_addr),
        .count = at->count,
        .is_marker = row->is_stmt,
      };
      tally_extend (body->context->tally, e.owner->function, row);
      if (at->insn.it_length && index + 1 < graph->insns.n)
        at++;
      if (at->insn.is_conditional && !insn_is_branch (&at->insn)
          && !row->is_stmt)
        {
          e.count -= MIN (e.count, pair_map_get (failed, at->link_addr, 0));
          e.is_unsure = failed->n == 0 && e.count > 0;
        }
      VEC_PUSH (&c->all, e);
    }
}

static int
compare_lines (const struct evidence *a, const struct evidence *b)
{
  if (a->owner->function != b->owner->function)
    return COMPARE (a->owner->function, b->owner->function);
  if (a->row->file != b->row->file)
    return strcmp (a->row->file, b->row->file);
  return COMPARE (a->row->line, b->row->line);
}

static int
compare_evidence (const void *left, const void *right)
{
  const struct evidence *a = left, *b = right;
  int order = compare_lines (a, b);
  if (order == 0)
    order = COMPARE (a->row->column, b->row->column);
  return order ? order : COMPARE (a->row, b->row);
}

/* Return whether the source shows that LINE of FILE has no statement.  */
static bool
is_empty_line (const struct body *body, const char *file, uint32_t line)
{
  const char *code = source_text_at (body_text (body, file), line, 0);
  return *code && code[strspn (code, "{}; \t")] == '\0';
}

static void
count_line (struct counter *c, const struct evidence *e, size_t n)
{
  uint64_t marked = 0, column = 0, other = 0;
  bool has_marker = false, has_other = false;
  for (size_t i = 0; i < n; i++)
    {
      if (i > 0 && e[i].row->column != e[i - 1].row->column)
        column = 0;
      if (e[i].is_marker)
        {
          column += e[i].count;
          marked = MAX (marked, column);
          has_marker = true;
        }
      else if (!e[i].is_unsure)
        {
          other = MAX (other, e[i].count);
          has_other = true;
        }
    }

  const struct source_row *row = e->row;
  if (is_empty_line (c->body, row->file, row->line))
    return;
  if (!has_marker && !has_other)
    {
      c->n_unsure_lines++;
      return;
    }
  struct report_line line = { .file = row->file,
                              .line = row->line,
                              .count = has_marker ? marked : other };
  struct tally *tally = c->body->context->tally;
  tally_add_line (tally, e->owner->function, line);
}

static void
add_forks (const struct body *body)
{
  const struct flow_graph *graph = &body->graph;
  for (size_t i = 0; i < graph->blocks.n; i++)
    {
      const struct flow_block *block = &graph->blocks.items[i];
      const struct source_row *row
          = body->row_of[block->first_insn + block->n_insns - 1];
      if (row && block->ends == FLOW_END_CALL
          && !callee_is_unseen (block->callee))
        body_add_call (body, row->file, row->line, block);
    }
}

size_t
markers_count (const struct body *body)
{
  struct counter c = { .body = body };
  gather (&c);
  VEC_SORT (&c.all, compare_evidence);
  for (size_t first = 0, end = 0; first < c.all.n; first = end)
    {
      while (end < c.all.n
             && compare_lines (&c.all.items[first], &c.all.items[end]) == 0)
        end++;
      count_line (&c, &c.all.items[first], end - first);
    }
  add_forks (body);
  VEC_FINI (&c.all);
  return c.n_unsure_lines;
}
