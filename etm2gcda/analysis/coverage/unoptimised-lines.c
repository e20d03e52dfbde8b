/* The lines of each node of the graph of statements.  The line table has most
   of those that GCC's notes would, and a few that they would not.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"
#include "etm2gcda/source/names.h"

struct placer
{
  struct unoptimised_graph *graph;
  const struct body *body;
  const struct source_row *prologue, *epilogue; /* Either may be NULL.  */
  /* The set of the statements so far.  The keys are a file, and a line with a
     column.  */
  struct pair_map seen;
};

/* Return the row of BODY's opening brace, or NULL.  It is the first at the
   entry, and covers no instruction if the function needs no prologue:

       int seven (void)
       {                  <- on AArch64 both rows have the entry's address
         return 7;

   Test: programs/expect/leaf-functions.c.  */
static const struct source_row *
find_prologue (const struct body *body)
{
  const struct cfg *graph = &body->view.graph;
  if (graph->entry == CFG_NOWHERE)
    return NULL;
  for (size_t i = 0; i < body->view.rows.n && body_is_by_gcc (body); i++)
    if (body->view.rows.items[i]->link_addr == body->view.scope->entry_pc)
      return body->view.rows.items[i];
  return body_row (body, graph->blocks.items[graph->entry].first_insn);
}

static void
find_ends (struct placer *p)
{
  const struct cfg *code = &p->body->view.graph;
  if (p->body->context->unit->language == SOURCE_ASSEMBLY)
    return;
  p->prologue = find_prologue (p->body);
  for (size_t i = 0; i < code->blocks.n; i++)
    if (code->blocks.items[i].ends == CFG_END_RETURN)
      p->epilogue = body_last_row (p->body, &code->blocks.items[i]);

  /* All of a function that a macro defines is at one position.  */
  if (body_same_position (p->prologue, p->epilogue))
    p->prologue = p->epilogue = NULL;
}

/* Return whether instruction INDEX of NODE, which is in the row of the
   epilogue, is where a statement begins.  */
static bool
is_closing_statement (const struct placer *p, const struct node *node,
                      size_t index)
{
  const struct body *body = p->body;
  const struct cfg_insn *at = &body->view.graph.insns.items[index];
  bool is_void = body->view.scope->function->returns_void;
  bool starts_row = index == 0 || body_row (body, index - 1) != p->epilogue;
  if (body_is_by_gcc (body))
    {
      /* GCC leaves a NOP for the return that a closing brace implies, after
         any for the edges that lead there.  On 32-bit Arm a constructor
         returns its object instead.  */
      if (cfg_insn_is_nop (at))
        return is_void && index + 1 < body->view.graph.insns.n
               && !cfg_insn_is_nop (at + 1)
               && at[1].link_addr == at->link_addr + at->insn.size;
      /* A function with no row but those of its two braces is empty.  */
      return node->call
             || (starts_row
                 && (body->view.rows.n == 2
                     || (at->isa != ISA_A64
                         && names_is_structor (
                             names_linkage (body->view.scope)))));
    }

  /* Clang puts the epilogue on the return statement if there is only one.  */
  const struct source_row *row = p->epilogue;
  const struct source_text *text = body_text (body, row->file);
  return starts_row
         && (is_void
             || (text ? *source_text_at (text, row->line, row->column) != '}'
                      : node->n_entries < 2));
}

static struct place *
add_place (struct node *node, const char *file, uint32_t line,
           const struct cfg_insn *at)
{
  VEC_PUSH (&node->places,
            (struct place){ file, line, at->link_addr, at->count, false });
  return &node->places.items[node->places.n - 1];
}

/* Give node INDEX a first place, on LINE of FILE.  */
static struct place *
prepend_place (struct placer *p, size_t index, const char *file, uint32_t line)
{
  const struct cfg *code = &p->body->view.graph;
  struct node *node = &p->graph->nodes[index];
  struct place place
      = *add_place (node, file, line,
                    &code->insns.items[code->blocks.items[index].first_insn]);
  memmove (node->places.items + 1, node->places.items,
           (node->places.n - 1) * sizeof place);
  node->places.items[0] = place;
  return node->places.items;
}

/* Return whether the row that instruction INDEX starts is no more than that
   instruction, a NOP or a jump.  So GCC shows the position of an edge.  */
static bool
is_edge_row (const struct body *body, const struct cfg_block *block,
             size_t index)
{
  if (index + 1 == block->first_insn + block->n_insns)
    return block->ends == CFG_END_JUMP
           || cfg_insn_is_nop (&body->view.graph.insns.items[index]);
  return body_row (body, index + 1) != body_row (body, index)
         && cfg_insn_is_nop (&body->view.graph.insns.items[index]);
}

/* Clang puts the jump that leaves a block on its closing brace.  */
static bool
is_clang_brace (const struct body *body, const struct source_row *row)
{
  return !body_is_by_gcc (body)
         && *source_text_at (body_text (body, row->file), row->line,
                             row->column)
                == '}';
}

/* Return whether the row that instruction INDEX starts is an edge that only
   borrows the position of an earlier statement, as the jump back in an endless
   loop does.  GCC's notes leave that out.  */
static bool
is_borrowed (struct placer *p, const struct cfg_block *block, size_t index)
{
  const struct source_row *row = body_row (p->body, index);
  const struct source_row *before
      = index ? body_row (p->body, index - 1) : NULL;
  uint64_t *seen = pair_map_at (&p->seen, pointer_key (row->file),
                                (uint64_t)row->line << 32 | row->column);
  if (is_edge_row (p->body, block, index))
    return (*seen && before && before->line != row->line)
           || is_clang_brace (p->body, row);
  *seen = 1;
  return false;
}

/* Return whether the row in which BLOCK starts goes on there with its own
   statement, rather than with code that has no position.  */
static bool
continues_statement (const struct placer *p, size_t index)
{
  const struct node *node = &p->graph->nodes[index];
  const struct cfg_block *block = &p->body->view.graph.blocks.items[index];
  if ((node->call || node->edges.n > 1)
      && body_row (p->body, block->first_insn)
             == body_row (p->body, block->first_insn + block->n_insns - 1))
    return true;
  return block[-1].ends == CFG_END_CALL && node->n_entries == 1;
}

static void
add_rows (struct placer *p, size_t index)
{
  const struct body *body = p->body;
  const struct cfg_block *block = &body->view.graph.blocks.items[index];
  struct node *node = &p->graph->nodes[index];

  for (size_t i = block->first_insn; i < block->first_insn + block->n_insns;
       i++)
    {
      const struct cfg_insn *at = &body->view.graph.insns.items[i];
      const struct source_row *row = body_row (body, i);
      if (!row || body_same_position (row, p->prologue))
        continue;
      bool is_listed;
      if (row == p->epilogue)
        is_listed = is_closing_statement (p, node, i);
      else if (i > 0 && row == body_row (body, i - 1))
        is_listed = i == block->first_insn && continues_statement (p, index);
      else
        is_listed = !is_borrowed (p, block, i);
      if (is_listed)
        add_place (node, row->file, row->line, at)->stands_alone
            = i == block->first_insn && cfg_insn_is_nop (at);
    }
}

/* GCC lists the function's own line in its first block, which the prologue is
   no part of if that block starts a loop.  */
static void
add_declaration (struct placer *p)
{
  const struct source_function *function = p->body->view.scope->function;
  const struct cfg *code = &p->body->view.graph;
  size_t index = code->entry;
  const struct node *node = &p->graph->nodes[index];
  if (node->places.n == 0 && code->blocks.items[index].ends == CFG_END_FALL
      && node->edges.n == 1 && body_is_by_gcc (p->body))
    index = node->edges.items[0].to;
  prepend_place (p, index, function->decl_file, function->decl_line);
}

/* Return how often node INDEX was reached by the loop that starts there, below
   a label on LINE.  The label's own block has no code, and so is gone.  */
static uint64_t
loop_trips (const struct placer *p, size_t index, const char *file,
            uint32_t line)
{
  const struct source_text *text = body_text (p->body, file);
  if (!source_text_is_loop (source_text_labelled (text, line)))
    return 0;

  uint64_t trips = 0;
  for (size_t i = 0; i < p->graph->n_nodes; i++)
    {
      const struct node *node = &p->graph->nodes[i];
      if (node->places.n == 0)
        continue;
      const struct place *last = &node->places.items[node->places.n - 1];
      for (size_t j = 0; j < node->edges.n; j++)
        if (node->edges.items[j].to == index && last->line > line
            && !strstr (source_text_at (text, last->line, 0), "goto"))
          trips += node->edges.items[j].count;
    }
  return trips;
}

static void
add_label (struct placer *p, size_t index, const char *file, uint32_t line)
{
  uint64_t trips = loop_trips (p, index, file, line);
  struct place *place = prepend_place (p, index, file, line);
  place->count -= MIN (place->count, trips);
}

static void
add_labels (struct placer *p)
{
  const struct source_scope *scope = p->body->view.scope;
  const struct cfg *code = &p->body->view.graph;
  for (size_t i = 0; i < scope->labels.n; i++)
    {
      const struct source_label *label = &scope->labels.items[i];
      size_t index = label->has_addr && label->file && label->line
                         ? cfg_block_at (code, label->link_addr)
                         : CFG_NOWHERE;
      if (index != CFG_NOWHERE)
        add_label (p, index, label->file, label->line);
    }
}

/* Add the case label, if any, that leads to node INDEX.  */
static void
add_case (struct placer *p, size_t index)
{
  const struct node *node = &p->graph->nodes[index];
  if (node->places.n == 0)
    return;

  struct place first = node->places.items[0];
  for (size_t i = 1; i < node->places.n; i++)
    if (node->places.items[i].file == first.file)
      first.line = MIN (first.line, node->places.items[i].line);
  uint32_t line = body_case_line (p->body, first.file, first.line);
  if (line)
    add_label (p, index, first.file, line);
}

/* The line table has no rows for case labels, so look for them in the source,
   above the targets of each switch.  */
static void
add_cases (struct placer *p)
{
  struct unoptimised_graph *graph = p->graph;
  bool *done = xcalloc (graph->n_nodes, sizeof *done);
  for (size_t i = 0; i < graph->n_nodes; i++)
    {
      const struct node *node = &graph->nodes[i];
      const struct source_row *row
          = body_last_row (p->body, &p->body->view.graph.blocks.items[i]);
      if (node->call || node->edges.n < 2 || !row
          || !strstr (
              source_text_at (body_text (p->body, row->file), row->line, 0),
              "switch"))
        continue;
      for (size_t j = 0; j < node->edges.n; j++)
        {
          size_t to = node->edges.items[j].to;
          if (to != CFG_NOWHERE && !done[to])
            add_case (p, to);
          if (to != CFG_NOWHERE)
            done[to] = true;
        }
    }
  free (done);
}

void
unoptimised_add_places (struct unoptimised_graph *graph)
{
  struct placer p = { .graph = graph, .body = graph->body };
  find_ends (&p);
  for (size_t i = 0; i < graph->n_nodes; i++)
    if (!graph->nodes[i].is_gone)
      add_rows (&p, i);
  add_cases (&p);
  add_labels (&p);
  if (p.body->view.graph.entry != CFG_NOWHERE
      && p.body->context->unit->language != SOURCE_ASSEMBLY)
    add_declaration (&p);
  pair_map_fini (&p.seen);
}
