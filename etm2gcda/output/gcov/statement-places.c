/* The lines of each node of the graph of statements.  The line table has most
   of those that GCC's notes would, and a few that they would not.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/output/gcov/statements.h"

struct placer
{
  struct statements *graph;
  const struct body *body;
  const struct source_row *prologue, *epilogue; /* Or NULL.  */
};

static bool
same_position (const struct source_row *a, const struct source_row *b)
{
  return a && b && a->file == b->file && a->line == b->line
         && a->column == b->column;
}

static const struct source_row *
last_row (const struct body *body, const struct flow_block *block)
{
  return body->row_of[block->first_insn + block->n_insns - 1];
}

static void
find_ends (struct placer *p)
{
  const struct flow_graph *flow = &p->body->graph;
  if (p->body->context->unit->language == SOURCE_ASSEMBLY)
    return;
  if (flow->entry != FLOW_NOWHERE)
    p->prologue = p->body->row_of[flow->blocks.items[flow->entry].first_insn];
  for (size_t i = 0; i < flow->blocks.n; i++)
    if (flow->blocks.items[i].ends == FLOW_END_RETURN)
      p->epilogue = last_row (p->body, &flow->blocks.items[i]);
}

/* Return whether the row of the epilogue, which starts with FIRST in NODE,
   stands for a statement.  */
static bool
epilogue_is_statement (const struct placer *p, const struct node *node,
                       const struct flow_insn *first)
{
  /* GCC leaves a NOP for the return that the closing brace implies.  */
  bool is_void = p->body->scope->function->returns_void;
  if (p->body->context->by_gcc)
    return node->call || (is_void && flow_insn_is_nop (first));

  /* Clang puts the epilogue on the return statement if there is only one.  */
  const struct source_row *row = p->epilogue;
  const struct source_text *text = body_text (p->body, row->file);
  if (text)
    return is_void || *source_text_at (text, row->line, row->column) != '}';
  return is_void || node->n_entries < 2;
}

static void
add_place (struct node *node, const char *file, uint32_t line,
           const struct flow_insn *at)
{
  VEC_PUSH (&node->places,
            (struct place){ file, line, at->link_addr, at->count });
}

/* Return whether instruction INDEX is a jump, of the kind that GCC adds after
   the NOP that stands for a break or a goto.  It repeats the position of the
   branch that led there.  */
static bool
is_added_jump (const struct placer *p, const struct flow_block *block,
               size_t index)
{
  const struct flow_insn *insns = p->body->graph.insns.items;
  return block->ends == FLOW_END_JUMP && block->n_insns == 2
         && index == block->first_insn + 1
         && flow_insn_is_nop (&insns[index - 1]);
}

static void
add_rows (struct placer *p, size_t index)
{
  const struct body *body = p->body;
  const struct source_function *function = body->scope->function;
  const struct flow_block *block = &body->graph.blocks.items[index];
  struct node *node = &p->graph->nodes[index];

  for (size_t i = block->first_insn; i < block->first_insn + block->n_insns;
       i++)
    {
      const struct flow_insn *at = &body->graph.insns.items[i];
      const struct source_row *row = body->row_of[i];
      bool is_entry = at->link_addr == body->scope->entry_pc;
      if (is_entry && p->prologue)
        add_place (node, function->decl_file, function->decl_line, at);
      if (!row || (i > 0 && row == body->row_of[i - 1] && !node->call)
          || same_position (row, p->prologue) || is_added_jump (p, block, i))
        continue;
      if (i > block->first_insn && row == body->row_of[i - 1])
        continue;
      if (row != p->epilogue || epilogue_is_statement (p, node, at))
        add_place (node, row->file, row->line, at);
    }
}

static void
add_labels (struct placer *p)
{
  const struct source_scope *scope = p->body->scope;
  const struct flow_graph *flow = &p->body->graph;
  for (size_t i = 0; i < scope->labels.n; i++)
    {
      const struct source_label *label = &scope->labels.items[i];
      size_t index = label->has_addr && label->file && label->line
                         ? flow_block_at (flow, label->link_addr)
                         : FLOW_NOWHERE;
      size_t insn = flow_insn_from (flow, label->link_addr);
      if (index != FLOW_NOWHERE && insn < flow->insns.n)
        add_place (&p->graph->nodes[index], label->file, label->line,
                   &flow->insns.items[insn]);
    }
}

/* Add the case label, if any, that leads to node INDEX.  */
static void
add_case (struct placer *p, size_t index)
{
  struct node *node = &p->graph->nodes[index];
  const struct flow_block *block = &p->body->graph.blocks.items[index];
  if (node->places.n == 0)
    return;

  struct place first = node->places.items[0];
  for (size_t i = 1; i < node->places.n; i++)
    if (node->places.items[i].file == first.file)
      first.line = MIN (first.line, node->places.items[i].line);
  uint32_t line = body_case_line (p->body, first.file, first.line);
  if (line)
    add_place (node, first.file, line,
               &p->body->graph.insns.items[block->first_insn]);
}

/* The line table has no rows for case labels, so look for them in the source,
   above the targets of each switch.  */
static void
add_cases (struct placer *p)
{
  struct statements *graph = p->graph;
  bool *done = xcalloc (graph->n_nodes, sizeof *done);
  for (size_t i = 0; i < graph->n_nodes; i++)
    {
      const struct node *node = &graph->nodes[i];
      const struct source_row *row
          = last_row (p->body, &p->body->graph.blocks.items[i]);
      if (node->call || node->edges.n < 2 || !row
          || !strstr (
              source_text_at (body_text (p->body, row->file), row->line, 0),
              "switch"))
        continue;
      for (size_t j = 0; j < node->edges.n; j++)
        {
          size_t to = node->edges.items[j].to;
          if (to != FLOW_NOWHERE && !done[to])
            add_case (p, to);
          if (to != FLOW_NOWHERE)
            done[to] = true;
        }
    }
  free (done);
}

void
statements_add_places (struct statements *graph)
{
  struct placer p = { .graph = graph, .body = graph->body };
  find_ends (&p);
  for (size_t i = 0; i < graph->n_nodes; i++)
    if (!graph->nodes[i].is_gone)
      add_rows (&p, i);
  add_cases (&p);
  add_labels (&p);
}
