/* A function's machine code, reduced to its calls and decisions.  */

#include "config.h"

#include "etm2gcda/analysis/notes/code-graph.h"

/* A block without a node has this.  No block's node is the entry.  */
#define NO_NODE CODE_ENTRY
#define NOT_LANDED UINT64_MAX

struct block_facts
{
  uint32_t node;             /* The node that ends it, or NO_NODE.  */
  size_t first_row, end_row; /* The rows that start in it.  */
  bool is_empty;             /* It has only NOPs, and perhaps a jump.  */
};

struct builder
{
  struct code_graph *graph;
  const struct cfg *cfg;
  const struct source_unit *unit;
  const struct line_set *noted;
  struct block_facts *facts;
};

/* Return whether NAME, which may be NULL, is a routine that the compiler calls
   in place of an instruction, even between the branches of one comparison:

       double x;
       if (x < 2.5)     <- without an FPU, __aeabi_dcmplt and a branch
         ...

   Test: floats in etm2gcda.notes/programs/lowering.c.  */
static bool
is_helper (const char *name)
{
  static const char *const comparisons[]
      = { "__eq", "__ne", "__lt", "__le", "__gt", "__ge", "__unord" };
  if (!name)
    return false;
  for (size_t i = 0; i < ARRAY_SIZE (comparisons); i++)
    {
      size_t length = strlen (comparisons[i]);
      if (strncmp (name, comparisons[i], length) == 0 && name[length]
          && strcmp (name + length + 1, "f2") == 0)
        return true;
    }
  return strncmp (name, "__aeabi_", strlen ("__aeabi_")) == 0;
}

/* Return whether BLOCK just passes control on, by its one arc.  */
static bool
passes_on (const struct builder *b, size_t block)
{
  const struct cfg_block *from = &b->cfg->blocks.items[block];
  return from->n_arcs == 1 && from->ends != CFG_END_TABLE
         && (from->ends != CFG_END_CALL || is_helper (from->callee));
}

/* Return the block that such a BLOCK leads to, or CFG_NOWHERE.  */
static size_t
next_block (const struct builder *b, size_t block)
{
  return b->cfg->arcs.items[b->cfg->blocks.items[block].first_arc].to;
}

static bool
is_empty (const struct cfg *cfg, const struct cfg_block *block)
{
  if (block->ends != CFG_END_JUMP && block->ends != CFG_END_FALL)
    return false;
  size_t n_plain = block->n_insns - (block->ends == CFG_END_JUMP);
  for (size_t i = 0; i < n_plain; i++)
    if (!cfg_insn_is_nop (&cfg->insns.items[block->first_insn + i]))
      return false;
  return true;
}

static struct line_key
line_of_row (const struct builder *b, size_t index)
{
  const struct source_row *row = &b->unit->rows.items[index];
  return line_key_of (row->file, row->line);
}

static void
survey_blocks (struct builder *b)
{
  for (size_t i = 0; i < b->cfg->blocks.n; i++)
    {
      const struct cfg_block *block = &b->cfg->blocks.items[i];
      struct block_facts *facts = &b->facts[i];
      facts->first_row = source_row_from (b->unit, block->start);
      facts->end_row = source_row_from (b->unit, block->end);
      facts->is_empty = is_empty (b->cfg, block);
      for (size_t j = facts->first_row; j < facts->end_row; j++)
        line_set_add (&b->graph->all_lines, line_of_row (b, j));
    }
}

static void
add_node (struct builder *b, size_t index)
{
  const struct cfg_block *block = &b->cfg->blocks.items[index];
  struct block_facts *facts = &b->facts[index];
  struct code_node node = { .kind = CODE_CALL,
                            .line = { "", 0 },
                            .has_row = facts->first_row < facts->end_row };
  if (block->ends == CFG_END_TABLE)
    node.kind = CODE_TABLE;
  else if (block->ends == CFG_END_CALL)
    node.unreturned = block->unreturned;
  else if (block->ends == CFG_END_STOP)
    node.unreturned = cfg_last_insn (b->cfg, block)->count;
  else if (block->n_arcs > 1)
    node.kind = CODE_BRANCH;

  node.is_unbalanced = node.unreturned != 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    {
      struct cfg_arc arc = b->cfg->arcs.items[block->first_arc + i];
      node.is_unbalanced
          |= arc.kind == CFG_ARC_RESUME && arc.count != block->calls;
    }
  if (facts->end_row > 0)
    {
      node.line = line_of_row (b, facts->end_row - 1);
      node.column = b->unit->rows.items[facts->end_row - 1].column;
    }
  facts->node = b->graph->nodes.n;
  VEC_PUSH (&b->graph->nodes, node);
}

/* Make a node of each call and decision, and of one block in each loop that
   has neither.  Every edge then ends.  */
static void
add_nodes (struct builder *b)
{
  size_t n_blocks = b->cfg->blocks.n;
  size_t *walker = xcalloc (n_blocks, sizeof *walker);
  for (size_t i = 0; i < n_blocks; i++)
    {
      if (!passes_on (b, i))
        add_node (b, i);
      size_t last = i, at = i;
      while (at != CFG_NOWHERE && !walker[at] && passes_on (b, at))
        {
          walker[at] = i + 1;
          last = at;
          at = next_block (b, at);
        }
      if (at != CFG_NOWHERE && walker[at] == i + 1)
        add_node (b, last);
    }
  free (walker);
}

/* Add BLOCK's lines to EDGE, which is the last one.  Return whether all of
   them are the line of its source.  */
static bool
add_lines (struct builder *b, struct code_edge *edge, size_t block)
{
  struct code_graph *graph = b->graph;
  bool same_line = true;
  for (size_t i = b->facts[block].first_row; i < b->facts[block].end_row; i++)
    {
      const struct source_row *row = &b->unit->rows.items[i];
      if (row->end_sequence || row->line == 0)
        continue;
      struct line_key line = line_key_of (row->file, row->line);
      /* An optimiser moves instructions, but leaves the marks of statements
         in place.  The notes lack those that it found no use for, and those
         that it inlined later.  */
      if (graph->optimisation == OPTIMISATION_ON
          && (!row->is_stmt || !line_set_has (b->noted, line)))
        continue;
      same_line &= line_key_same (line, graph->nodes.items[edge->from].line);
      if (edge->n_lines > 0
          && line_key_same (line, graph->lines.items[graph->lines.n - 1]))
        continue;
      VEC_PUSH (&graph->lines, line);
      edge->n_lines++;
    }
  return same_line;
}

/* Return whether the row of BLOCK, a jump, is on the line of its target.  */
static bool
has_line_of_target (const struct builder *b, size_t block)
{
  const struct block_facts *target = &b->facts[next_block (b, block)];
  return target->first_row < target->end_row
         && line_key_same (line_of_row (b, b->facts[block].first_row),
                           line_of_row (b, target->first_row));
}

/* Let EDGE land at block AT in each view that has not landed and does not
   look past AT.  SAME_LINE says that AT has no line but the branch's.  */
static void
land (const struct builder *b, struct code_edge *edge, size_t at,
      bool same_line)
{
  const struct cfg_block *block = &b->cfg->blocks.items[at];
  const struct block_facts *facts = &b->facts[at];
  bool has_row = facts->first_row < facts->end_row;
  bool is_empty = facts->is_empty && facts->node == NO_NODE;
  bool is_jump
      = is_empty && block->ends == CFG_END_JUMP && block->n_insns == 1;
  const bool passes[N_LANDINGS] = {
    [LANDING_USUAL] = is_jump && (!has_row || has_line_of_target (b, at)),
    [LANDING_NEAR] = is_jump && !has_row,
    [LANDING_FAR] = is_jump || (is_empty && same_line),
  };
  const struct source_row *row
      = has_row ? &b->unit->rows.items[facts->first_row] : NULL;
  if (edge->landing[LANDING_NEAR] == NOT_LANDED)
    edge->row = row && row->link_addr == block->start ? row : NULL;
  for (size_t i = 0; i < N_LANDINGS; i++)
    if (edge->landing[i] == NOT_LANDED && !passes[i])
      edge->landing[i] = block->start;
}

/* Add the edge that starts as ARC does from the node FROM.  */
static void
add_edge (struct builder *b, uint32_t from, struct cfg_arc arc)
{
  struct code_edge edge
      = { .from = from,
          .to = CODE_EXIT,
          .count = arc.count,
          .first_line = b->graph->lines.n,
          .is_throw = arc.kind == CFG_ARC_THROW,
          .is_empty = true,
          .landing = { NOT_LANDED, NOT_LANDED, NOT_LANDED } };
  bool joined = false;
  for (size_t at = arc.to; at != CFG_NOWHERE; at = next_block (b, at))
    {
      const struct cfg_block *block = &b->cfg->blocks.items[at];
      const struct block_facts *facts = &b->facts[at];
      land (b, &edge, at, add_lines (b, &edge, at));
      joined |= block->n_preds > 1;
      if (!joined)
        edge.n_own_lines = edge.n_lines;
      edge.is_empty &= joined || facts->is_empty;
      edge.count = MIN (edge.count, cfg_last_insn (b->cfg, block)->count);
      if (facts->node != NO_NODE)
        {
          edge.to = facts->node;
          break;
        }
    }
  b->graph->nodes.items[from].n_edges++;
  b->graph->nodes.items[edge.to].n_preds++;
  VEC_PUSH (&b->graph->edges, edge);
}

static void
add_edges (struct builder *b)
{
  const struct cfg *cfg = b->cfg;
  add_edge (b, CODE_ENTRY,
            (struct cfg_arc){ .to = cfg->entry, .count = cfg->entry_count });
  for (size_t i = 0; i < cfg->blocks.n; i++)
    {
      const struct cfg_block *block = &cfg->blocks.items[i];
      uint32_t node = b->facts[i].node;
      if (node == NO_NODE)
        continue;
      b->graph->nodes.items[node].first_edge = b->graph->edges.n;
      for (size_t j = 0; j < block->n_arcs; j++)
        add_edge (b, node, cfg->arcs.items[block->first_arc + j]);
    }
}

/* Set GRAPH's order to the reverse of a depth-first search's postorder.  */
static void
order_nodes (struct code_graph *graph)
{
  /* A node's progress is 0 until it is seen, and then one more than the number
     of its edges that were followed.  */
  uint32_t *progress = xcalloc (graph->nodes.n, sizeof *progress);
  VEC (uint32_t) stack = { 0 };
  VEC_PUSH (&stack, CODE_ENTRY);
  progress[CODE_ENTRY] = 1;
  while (stack.n > 0)
    {
      uint32_t at = stack.items[stack.n - 1];
      const struct code_node *node = &graph->nodes.items[at];
      if (progress[at] > node->n_edges)
        {
          VEC_PUSH (&graph->order, at);
          stack.n--;
          continue;
        }
      /* The last edge goes first, which keeps near the order of the code.  */
      uint32_t edge = node->first_edge + node->n_edges - progress[at]++;
      uint32_t to = graph->edges.items[edge].to;
      if (progress[to] == 0)
        {
          progress[to] = 1;
          VEC_PUSH (&stack, to);
        }
    }

  for (size_t i = 0, j = graph->order.n - 1; i < j; i++, j--)
    {
      uint32_t first = graph->order.items[i];
      graph->order.items[i] = graph->order.items[j];
      graph->order.items[j] = first;
    }
  for (size_t i = 0; i < graph->edges.n; i++)
    graph->has_stray_counts |= graph->edges.items[i].count != 0
                               && progress[graph->edges.items[i].from] == 0;
  VEC_FINI (&stack);
  free (progress);
}

void
code_graph_init (struct code_graph *graph, const struct cfg *cfg,
                 const struct source_unit *unit,
                 enum optimisation optimisation, const struct line_set *noted)
{
  struct builder b
      = { graph, cfg, unit, noted, xcalloc (cfg->blocks.n, sizeof *b.facts) };
  struct code_node boundary = { .kind = CODE_BOUNDARY, .line = { "", 0 } };
  *graph = (struct code_graph){ .optimisation = optimisation };
  VEC_PUSH (&graph->nodes, boundary);
  VEC_PUSH (&graph->nodes, boundary);
  survey_blocks (&b);
  add_nodes (&b);
  add_edges (&b);
  order_nodes (graph);
  free (b.facts);
}

void
code_graph_fini (struct code_graph *graph)
{
  VEC_FINI (&graph->nodes);
  VEC_FINI (&graph->edges);
  VEC_FINI (&graph->lines);
  line_set_fini (&graph->all_lines);
  VEC_FINI (&graph->order);
}

bool
code_graph_stays_in_row (const struct code_graph *graph,
                         const struct code_node *node)
{
  for (uint32_t i = 0; i < node->n_edges; i++)
    if (!graph->edges.items[node->first_edge + i].row)
      return true;
  return false;
}
