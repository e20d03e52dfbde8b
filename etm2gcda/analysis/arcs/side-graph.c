/* The flow graph of one function of the side build, made from its notes.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/side-graph.h"

#include "gcov-io/support/paths.h"

/* Copy the arcs of NOTES.  Fail unless those of each block stand together. */
static bool
add_arcs (struct side_graph *graph, const struct gcno_function *notes)
{
  for (size_t i = 0; i < notes->arcs.n; i++)
    {
      const struct gcno_arc *arc = &notes->arcs.items[i];
      struct side_block *block = &graph->blocks[arc->source];
      if (block->n_arcs == 0)
        block->first_arc = i;
      if (block->first_arc + block->n_arcs++ != i
          || arc->source == GCNO_EXIT_BLOCK
          || arc->destination == GCNO_ENTRY_BLOCK)
        return false;
      VEC_PUSH (&graph->arcs,
                (struct side_arc){ .from = arc->source,
                                   .to = arc->destination,
                                   .guess = 1,
                                   .is_fake = arc->flags & GCNO_ARC_FAKE,
                                   .has_counter
                                   = !(arc->flags & GCNO_ARC_ON_TREE) });
    }
  return graph->blocks[GCNO_ENTRY_BLOCK].n_arcs > 0;
}

/* Fill in GRAPH's PREDS, by a counting sort of the arcs.  */
static void
index_preds (struct side_graph *graph)
{
  for (size_t i = 0; i < graph->arcs.n; i++)
    graph->blocks[graph->arcs.items[i].to].n_preds++;
  uint32_t end = 0;
  for (size_t i = 0; i < graph->n_blocks; i++)
    graph->blocks[i].first_pred = end += graph->blocks[i].n_preds;
  graph->preds = xcalloc (graph->arcs.n, sizeof *graph->preds);
  for (size_t i = graph->arcs.n; i-- > 0;)
    graph->preds[--graph->blocks[graph->arcs.items[i].to].first_pred] = i;
}

struct side_graph *
side_graph_new (const struct gcno_function *notes, struct string_table *files,
                struct string_table *strings)
{
  if (notes->n_blocks <= GCNO_EXIT_BLOCK)
    return NULL;
  size_t file = string_table_add (files, paths_base_name (notes->file));
  struct side_graph *graph = xmalloc (sizeof *graph);
  *graph = (struct side_graph){
    .name = string_table_intern (strings, notes->name),
    .path = string_table_intern (strings, notes->file),
    .line = notes->start_line,
    .column = notes->start_column,
    .key = position_key (file, notes->start_line, notes->start_column),
    .end_line = notes->end_line,
    .ident = notes->ident,
    .cfg_checksum = notes->cfg_checksum,
    .is_thunk = notes->line_checksum == 0 && notes->cfg_checksum == 0,
    .n_blocks = notes->n_blocks,
    .blocks = xcalloc (notes->n_blocks, sizeof *graph->blocks),
  };
  if (!add_arcs (graph, notes))
    {
      side_graph_free (graph);
      return NULL;
    }
  index_preds (graph);
  return graph;
}

void
side_graph_free (struct side_graph *graph)
{
  if (!graph)
    return;
  free (graph->blocks);
  free (graph->preds);
  VEC_FINI (&graph->units);
  VEC_FINI (&graph->arcs);
  VEC_FINI (&graph->events);
  VEC_FINI (&graph->code);
  VEC_FINI (&graph->loops);
  free (graph);
}

struct side_event *
side_graph_add_event (struct side_graph *graph, uint32_t block,
                      enum event_kind kind, uint64_t key)
{
  if (graph->blocks[block].n_events++ == 0)
    graph->blocks[block].first_event = graph->events.n;
  VEC_PUSH (&graph->events,
            (struct side_event){ .kind = kind, .block = block, .key = key });
  return &graph->events.items[graph->events.n - 1];
}

void
side_graph_add_ends (struct side_graph *graph)
{
  /* Where GCC inlines a function, it puts a marker at the function's name.  */
  side_graph_add_event (graph, GCNO_ENTRY_BLOCK, EVENT_MARKER, graph->key);
  side_graph_add_event (graph, GCNO_ENTRY_BLOCK, EVENT_END, 0);
  side_graph_add_event (graph, GCNO_EXIT_BLOCK, EVENT_RETURN, 0);
  graph->dispatch = graph->events.n;
  VEC_PUSH (&graph->events, (struct side_event){ .kind = EVENT_DISPATCH,
                                                 .block = GCNO_ENTRY_BLOCK });
}

bool
side_graph_same_arcs (const struct side_graph *a, const struct side_graph *b)
{
  if (a->cfg_checksum != b->cfg_checksum || a->n_blocks != b->n_blocks
      || a->arcs.n != b->arcs.n)
    return false;
  for (size_t i = 0; i < a->arcs.n; i++)
    if (a->arcs.items[i].from != b->arcs.items[i].from
        || a->arcs.items[i].to != b->arcs.items[i].to
        || a->arcs.items[i].has_counter != b->arcs.items[i].has_counter)
      return false;
  return true;
}

size_t
side_graph_fake_exit (const struct side_graph *graph, size_t block)
{
  const struct side_block *b = &graph->blocks[block];
  for (size_t i = b->first_arc; i < b->first_arc + b->n_arcs; i++)
    if (graph->arcs.items[i].is_fake
        && graph->arcs.items[i].to == GCNO_EXIT_BLOCK)
      return i;
  return NO_INDEX;
}
