/* The flow graph of a function in the compiler's notes.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-graph.h"

static int
compare_arcs (const void *left, const void *right)
{
  const struct notes_arc *a = left, *b = right;
  if (a->from != b->from)
    return COMPARE (a->from, b->from);
  return a->to != b->to ? COMPARE (a->to, b->to)
                        : COMPARE (a->counter, b->counter);
}

/* Every computed goto leads to one block without lines.  The notes leave out
   its arcs, and give each label a fake arc from the entry.  Put them back.

       goto *labels[*code++];
     add:
       ...

   Test: computed_goto in etm2gcda.notes/programs/lowering.c.  */
static void
add_computed_gotos (struct notes_graph *graph)
{
  const struct gcno_function *function = graph->function;
  uint32_t dispatcher = GCNO_EXIT_BLOCK + 1;
  for (; dispatcher < graph->n_blocks; dispatcher++)
    {
      const struct notes_block *block = &graph->blocks[dispatcher];
      if (block->n_arcs == 0 && block->n_lines == 0 && block->n_preds > 0)
        break;
    }
  if (dispatcher == graph->n_blocks)
    return;

  for (size_t i = 0; i < function->arcs.n; i++)
    {
      const struct gcno_arc *arc = &function->arcs.items[i];
      if (arc->source != GCNO_ENTRY_BLOCK || !(arc->flags & GCNO_ARC_FAKE))
        continue;
      VEC_PUSH (&graph->arcs, (struct notes_arc){ dispatcher, arc->destination,
                                                  NO_ARC, false });
      graph->blocks[dispatcher].n_arcs++;
      graph->blocks[arc->destination].n_preds++;
    }
}

static void
collect_arcs (struct notes_graph *graph)
{
  uint32_t n_counters = 0;
  for (size_t i = 0; i < graph->function->arcs.n; i++)
    {
      const struct gcno_arc *arc = &graph->function->arcs.items[i];
      uint32_t counter = arc->flags & GCNO_ARC_ON_TREE ? NO_ARC : n_counters++;
      if (arc->flags & GCNO_ARC_FAKE)
        {
          graph->blocks[arc->source].may_stop
              |= arc->destination == GCNO_EXIT_BLOCK;
          continue;
        }
      VEC_PUSH (&graph->arcs,
                (struct notes_arc){ arc->source, arc->destination, counter,
                                    arc->flags & GCNO_ARC_FALLTHROUGH });
      graph->blocks[arc->source].n_arcs++;
      graph->blocks[arc->destination].n_preds++;
    }
}

/* Give each block its slices of the graph's arrays, and count its
   predecessors and lines from 0 again, for those who fill them in.  */
static void
place_blocks (struct notes_graph *graph)
{
  uint32_t n_arcs = 0, n_preds = 0, n_lines = 0;
  for (uint32_t i = 0; i < graph->n_blocks; i++)
    {
      struct notes_block *block = &graph->blocks[i];
      block->first_arc = n_arcs;
      block->first_pred = n_preds;
      block->first_line = n_lines;
      n_arcs += block->n_arcs;
      n_preds += block->n_preds;
      n_lines += block->n_lines;
      block->n_preds = block->n_lines = 0;
    }
}

/* Let control stop in each loop that has neither a call nor a branch.  GCC
   gives such a loop no arc to the exit:

       for (;;)
         turns++;

   Test: etm2gcda.notes/odd-functions.sh.  */
static void
mark_endless_loops (struct notes_graph *graph)
{
  /* For each block, the first walk that passed it; they count from 1.  */
  uint32_t *walk = xcalloc (graph->n_blocks, sizeof *walk);
  for (uint32_t start = 0; start < graph->n_blocks; start++)
    {
      uint32_t last = start, at = start;
      while (!walk[at] && !notes_graph_is_call_or_branch (graph, at))
        {
          walk[at] = start + 1;
          last = at;
          at = graph->arcs.items[graph->blocks[at].first_arc].to;
        }
      if (walk[at] != start + 1)
        continue;
      graph->blocks[last].may_stop = true;
      graph->arcs.items[graph->blocks[last].first_arc].falls_through = true;
    }
  free (walk);
}

void
notes_graph_init (struct notes_graph *graph,
                  const struct gcno_function *function)
{
  *graph = (struct notes_graph){
    .function = function,
    .n_blocks = function->n_blocks,
    .blocks = xcalloc (function->n_blocks, sizeof *graph->blocks),
    .lines = xcalloc (function->lines.n, sizeof *graph->lines),
  };
  for (size_t i = 0; i < function->lines.n; i++)
    graph->blocks[function->lines.items[i].block].n_lines++;
  collect_arcs (graph);
  add_computed_gotos (graph);
  VEC_SORT (&graph->arcs, compare_arcs);
  place_blocks (graph);
  mark_endless_loops (graph);

  graph->preds = xcalloc (graph->arcs.n, sizeof *graph->preds);
  for (uint32_t i = 0; i < graph->arcs.n; i++)
    {
      struct notes_block *to = &graph->blocks[graph->arcs.items[i].to];
      graph->preds[to->first_pred + to->n_preds++] = i;
    }
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct gcno_line *line = &function->lines.items[i];
      struct notes_block *block = &graph->blocks[line->block];
      struct line_key key = line_key_of (line->file, line->line);
      graph->lines[block->first_line + block->n_lines++] = key;
      line_set_add (&graph->all_lines, key);
    }
}

void
notes_graph_fini (struct notes_graph *graph)
{
  free (graph->blocks);
  VEC_FINI (&graph->arcs);
  free (graph->preds);
  free (graph->lines);
  line_set_fini (&graph->all_lines);
}

uint32_t
notes_graph_call_arc (const struct notes_graph *graph, uint32_t block,
                      bool returns)
{
  const struct notes_block *call = &graph->blocks[block];
  for (uint32_t i = call->first_arc; i < call->first_arc + call->n_arcs; i++)
    if (graph->arcs.items[i].falls_through == returns)
      return i;
  return NO_ARC;
}

bool
notes_graph_has_loop (const struct notes_graph *graph)
{
  /* Take away the blocks that nothing leads to, until only loops are left.  */
  uint32_t *n_gone = xcalloc (graph->n_blocks, sizeof *n_gone);
  VEC (uint32_t) gone = { 0 };
  for (uint32_t i = 0; i < graph->n_blocks; i++)
    if (graph->blocks[i].n_preds == 0)
      VEC_PUSH (&gone, i);
  for (size_t i = 0; i < gone.n; i++)
    {
      const struct notes_block *block = &graph->blocks[gone.items[i]];
      for (uint32_t j = 0; j < block->n_arcs; j++)
        {
          uint32_t to = graph->arcs.items[block->first_arc + j].to;
          if (++n_gone[to] == graph->blocks[to].n_preds)
            VEC_PUSH (&gone, to);
        }
    }
  bool has_loop = gone.n < graph->n_blocks;
  VEC_FINI (&gone);
  free (n_gone);
  return has_loop;
}

bool
notes_graph_has_line (const struct notes_graph *graph, uint32_t block,
                      struct line_key line)
{
  const struct notes_block *owner = &graph->blocks[block];
  for (uint32_t i = 0; i < owner->n_lines; i++)
    if (line_key_same (graph->lines[owner->first_line + i], line))
      return true;
  return false;
}
