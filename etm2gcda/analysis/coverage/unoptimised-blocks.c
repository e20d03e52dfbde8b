/* The shape of the graph of statements.  Without optimisation the machine's
   blocks are the compiler's, except where one operation took several.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"

#include "etm2gcda/source/library-functions.h"

static const struct cfg_block *
block_of (const struct unoptimised_graph *graph, size_t node)
{
  return &graph->body->view.graph.blocks.items[node];
}

static void
add_edge (struct unoptimised_graph *graph, struct node *node, struct edge edge)
{
  for (size_t i = 0; i < node->edges.n; i++)
    if (node->edges.items[i].to == edge.to)
      {
        node->edges.items[i].count += edge.count;
        return;
      }
  VEC_PUSH (&node->edges, edge);
  if (edge.to != CFG_NOWHERE)
    graph->nodes[edge.to].n_entries++;
}

static void
drop_edges (struct unoptimised_graph *graph, struct node *node)
{
  for (size_t i = 0; i < node->edges.n; i++)
    if (node->edges.items[i].to != CFG_NOWHERE)
      graph->nodes[node->edges.items[i].to].n_entries--;
  node->edges.n = 0;
}

static void
copy_block (struct unoptimised_graph *graph, size_t index)
{
  const struct cfg_block *block = block_of (graph, index);
  struct node *node = &graph->nodes[index];
  if (block->ends == CFG_END_CALL && !callee_is_unseen (block->callee))
    node->call = block;
  for (size_t i = 0; i < block->n_arcs; i++)
    {
      const struct cfg_arc *arc
          = &graph->body->view.graph.arcs.items[block->first_arc + i];
      if (arc->kind != CFG_ARC_RESUME || arc->count
          || !callee_never_returns (block->callee))
        add_edge (graph, node,
                  (struct edge){ arc->to, arc->count, arc->kind });
    }
}

static void
drop_if_padding (struct unoptimised_graph *graph, size_t index)
{
  const struct cfg_block *block = block_of (graph, index);
  struct node *node = &graph->nodes[index];
  if (node->n_entries > 0 || block->count > 0
      || index == graph->body->view.graph.entry)
    return;
  for (size_t i = 0; i < block->n_insns; i++)
    if (!cfg_insn_is_nop (
            &graph->body->view.graph.insns.items[block->first_insn + i]))
      return;
  node->is_gone = true;
  drop_edges (graph, node);
}

/* Return whether all of node INDEX comes from the same operation as ROW.  GCC
   gives an operation one row.  Clang puts rows without a line in between.  */
static bool
is_within (const struct unoptimised_graph *graph, size_t index,
           const struct source_row *row)
{
  const struct body *body = graph->body;
  const struct cfg_block *block = block_of (graph, index);
  for (size_t i = 0; i < block->n_insns; i++)
    {
      const struct source_row *other = body_row (body, block->first_insn + i);
      if (other != row
          && (body_is_by_gcc (body)
              || (other && !body_same_position (other, row))))
        return false;
    }
  return true;
}

/* Return the end of the run of nodes after HEAD that go on with its last
   operation, up to the first call.  */
static size_t
row_end (const struct unoptimised_graph *graph, size_t head)
{
  const struct source_row *row
      = body_last_row (graph->body, block_of (graph, head));
  size_t end = head + 1;
  while (row && end < graph->n_nodes && !graph->nodes[end].call
         && end != graph->body->view.graph.entry
         && is_within (graph, end, row))
    end++;
  return end;
}

/* Shorten the run [HEAD, END) until it can be entered only at HEAD.  INSIDE is
   scratch space, a number for each node.  */
static size_t
single_entry_end (const struct unoptimised_graph *graph, size_t head,
                  size_t end, size_t *inside)
{
  for (;;)
    {
      for (size_t i = head; i < end; i++)
        inside[i] = 0;
      for (size_t i = head; i < end; i++)
        for (size_t j = 0; j < graph->nodes[i].edges.n; j++)
          {
            size_t to = graph->nodes[i].edges.items[j].to;
            if (to > head && to < end)
              inside[to]++;
          }

      size_t open = head + 1;
      while (open < end && inside[open] == graph->nodes[open].n_entries
             && (inside[open] > 0 || graph->nodes[open].is_gone))
        open++;
      if (open == end)
        return end;
      end = open;
    }
}

/* Make one node of [HEAD, END): a tree of comparisons for a switch, a
   comparison of wide numbers, the choice within va_arg, and the like.  */
static void
fold (struct unoptimised_graph *graph, size_t head, size_t end)
{
  struct node folded = { 0 };
  for (size_t i = head; i < end; i++)
    {
      struct node *node = &graph->nodes[i];
      for (size_t j = 0; j < node->edges.n; j++)
        {
          struct edge edge = node->edges.items[j];
          if (edge.to <= head || edge.to >= end)
            add_edge (graph, &folded, edge);
        }
      drop_edges (graph, node);
      node->is_gone = i != head;
    }
  VEC_FINI (&graph->nodes[head].edges);
  folded.n_entries = graph->nodes[head].n_entries;
  graph->nodes[head] = folded;
}

static void
fold_rows (struct unoptimised_graph *graph)
{
  size_t *inside = xcalloc (graph->n_nodes, sizeof *inside);
  for (size_t head = 0; head < graph->n_nodes; head++)
    {
      if (graph->nodes[head].is_gone || graph->nodes[head].call
          || block_of (graph, head)->ends == CFG_END_JUMP)
        continue;
      size_t end
          = single_entry_end (graph, head, row_end (graph, head), inside);
      if (end > head + 1)
        fold (graph, head, end);
    }
  free (inside);
}

/* Append to node INDEX the one after it, if nothing but the machine parts
   them.  Return whether that was so.  */
static bool
join_next (struct unoptimised_graph *graph, size_t index)
{
  struct node *node = &graph->nodes[index];
  if (node->is_gone || node->call || node->edges.n != 1)
    return false;
  size_t to = node->edges.items[0].to;
  if (to == CFG_NOWHERE || to <= index || graph->nodes[to].n_entries != 1
      || to == graph->body->view.graph.entry)
    return false;
  for (size_t i = index + 1; i < to; i++)
    if (!graph->nodes[i].is_gone)
      return false;

  struct node *next = &graph->nodes[to];
  drop_edges (graph, node);
  for (size_t i = 0; i < next->edges.n; i++)
    add_edge (graph, node, next->edges.items[i]);
  for (size_t i = 0; i < next->places.n; i++)
    VEC_PUSH (&node->places, next->places.items[i]);
  node->call = next->call;
  drop_edges (graph, next);
  next->is_gone = true;
  return true;
}

void
unoptimised_shape (struct unoptimised_graph *graph, const struct body *body)
{
  graph->body = body;
  graph->n_nodes = body->view.graph.blocks.n;
  graph->nodes = xcalloc (graph->n_nodes, sizeof *graph->nodes);
  for (size_t i = 0; i < graph->n_nodes; i++)
    copy_block (graph, i);
  for (size_t i = 0; i < graph->n_nodes; i++)
    drop_if_padding (graph, i);
  fold_rows (graph);
}

void
unoptimised_init (struct unoptimised_graph *graph, const struct body *body)
{
  unoptimised_shape (graph, body);
  unoptimised_add_places (graph);
  for (size_t i = 0; i < graph->n_nodes; i++)
    while (join_next (graph, i))
      ;
}

void
unoptimised_fini (struct unoptimised_graph *graph)
{
  for (size_t i = 0; i < graph->n_nodes; i++)
    {
      VEC_FINI (&graph->nodes[i].edges);
      VEC_FINI (&graph->nodes[i].places);
    }
  free (graph->nodes);
}
