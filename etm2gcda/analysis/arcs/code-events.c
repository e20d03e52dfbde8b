/* From a function's flow graph and line table to its graph of events.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/code-events.h"

#include "etm2gcda/analysis/markers/vector-factor.h"
#include "etm2gcda/source/names.h"

enum
{
  /* Blocks that never ran are kept up to this far from one that did.  They
     tell which test is which, and show what did not run.  */
  COLD_DEPTH = 4
};

struct block_nodes
{
  size_t first_marker, n_markers; /* Its slice of the builder's MARKERS.  */
  /* The nodes at which a jump and a fall enter the block.  */
  size_t by_jump, by_fall;
  unsigned coldness; /* How many blocks away the nearest that ran is.  */
  bool is_ordered;
};

/* An edge whose TO is the index of a block, until all blocks have nodes.  */
struct pending_edge
{
  size_t edge;
  bool is_jump;
};

/* A marker of the code, and the key of the event that it stands for.  */
struct keyed_marker
{
  const struct source_row *row;
  uint64_t key;
};

struct builder
{
  struct code_events *events;
  const struct expansion *expansion;
  const struct cfg *graph;
  struct block_nodes *blocks;
  /* For each frame of the view, the opaque one that it is in, or NO_INDEX.  */
  size_t *opaque_frames;
  VEC (struct keyed_marker) markers;
  VEC (size_t) postorder;
  VEC (struct pending_edge) pending;
};

static bool
has_marker_at (const struct expansion *expansion, uint64_t key)
{
  size_t n;
  const struct keyed_point *found = expansion_find (expansion, key, &n);
  for (size_t i = 0; i < n; i++)
    if (expansion->points.items[found[i].point].event->kind == EVENT_MARKER)
      return true;
  return false;
}

/* Return the point of the call that FRAME is the opaque callee of, or
   NO_INDEX.  */
static size_t
opaque_call (const struct builder *b, size_t frame)
{
  return index_map_get (
      &b->expansion->opaque_scopes,
      pointer_key (b->events->view->frames.items[frame].scope));
}

/* Find the frames that are in opaque callees.  Their tests and calls are no
   events, since the side build lacks them, and would lead the alignment
   astray:

       text += word;    <- a test of the length, and a call of _M_append

   Test: etm2gcda.profile-use/strings.sh.  */
static void
find_opaque_frames (struct builder *b)
{
  const struct function_view *view = b->events->view;
  b->opaque_frames = xcalloc (view->frames.n, sizeof *b->opaque_frames);
  b->opaque_frames[0] = NO_INDEX;
  for (size_t i = 1; i < view->frames.n; i++)
    {
      size_t outer = b->opaque_frames[view->frames.items[i].parent];
      b->opaque_frames[i]
          = outer == NO_INDEX && opaque_call (b, i) != NO_INDEX ? i : outer;
    }
}

static bool
is_opaque_insn (const struct builder *b, size_t insn)
{
  return b->opaque_frames[b->events->view->insns[insn].frame] != NO_INDEX;
}

/* Return the key of the event that the marker ROW of FRAME stands for, or 0.
   The marker at the name of an opaque callee stands for its call.  */
static uint64_t
marker_key (const struct builder *b, const struct source_row *row,
            size_t frame)
{
  if (b->opaque_frames[frame] == NO_INDEX)
    {
      uint64_t key = expansion_row_key (b->expansion, row);
      return has_marker_at (b->expansion, key) ? key : 0;
    }
  const struct source_function *callee
      = function_view_function (b->events->view, frame);
  return b->opaque_frames[frame] == frame && row->line == callee->decl_line
                 && row->column == callee->decl_column
             ? b->expansion->points.items[opaque_call (b, frame)].key
             : 0;
}

static void
list_markers (struct builder *b)
{
  const struct function_view *view = b->events->view;
  for (size_t i = 0, next = 0; i < view->rows.n; i++)
    {
      const struct source_row *row = view->rows.items[i];
      if (!row->is_stmt)
        continue;
      bool has_frame
          = next < view->markers.n && view->markers.items[next].row == row;
      uint64_t key = marker_key (
          b, row, has_frame ? view->markers.items[next++].frame : 0);
      size_t block = cfg_block_at (b->graph, row->link_addr);
      if (block == CFG_NOWHERE || !key)
        continue;
      *u64_map_at (&b->events->kinds_at, key) |= 1 << NODE_MARKER;
      if (b->blocks[block].n_markers++ == 0)
        b->blocks[block].first_marker = b->markers.n;
      VEC_PUSH (&b->markers, (struct keyed_marker){ row, key });
    }
}

static void
list_instructions (struct builder *b)
{
  struct code_events *events = b->events;
  events->insn_keys = xcalloc (b->graph->insns.n, sizeof *events->insn_keys);
  for (size_t i = 0; i < b->graph->insns.n; i++)
    {
      const struct cfg_insn *insn = &b->graph->insns.items[i];
      uint64_t key
          = expansion_row_key (b->expansion, events->view->insns[i].row);
      events->insn_keys[i] = key;
      if (!insn_is_branch (&insn->insn))
        {
          if (key && insn->count > 0)
            *u64_map_at (&events->computed_lines, key & KEY_LINE_MASK) = 1;
          continue;
        }
      key = expansion_row_key (b->expansion,
                               events->view->insns[i].covering_row);
      if (key && !is_opaque_insn (b, i))
        *u64_map_at (&events->kinds_at, key)
            |= 1 << (insn->insn.is_conditional ? NODE_TEST : NODE_CALL);
    }
}

/* Set the coldness of each block, up to one more than COLD_DEPTH.  */
static void
measure_coldness (struct builder *b)
{
  const struct cfg *graph = b->graph;
  for (size_t i = 0; i < graph->blocks.n; i++)
    b->blocks[i].coldness = graph->blocks.items[i].count ? 0 : COLD_DEPTH + 1;
  for (unsigned depth = 0; depth < COLD_DEPTH; depth++)
    for (size_t i = 0; i < graph->arcs.n; i++)
      {
        const struct cfg_arc *arc = &graph->arcs.items[i];
        if (arc->to != CFG_NOWHERE && b->blocks[arc->from].coldness == depth)
          b->blocks[arc->to].coldness
              = MIN (b->blocks[arc->to].coldness, depth + 1);
      }
}

/* Return whether ARC becomes an edge to another block.  */
static bool
is_followed (const struct builder *b, const struct cfg_arc *arc)
{
  return arc->to != CFG_NOWHERE && b->blocks[arc->from].coldness <= COLD_DEPTH
         && (arc->kind != CFG_ARC_THROW || arc->count > 0);
}

/* Append to the postorder the blocks that ROOT leads to and that it lacks.  */
static void
order_from (struct builder *b, size_t root)
{
  struct visit
  {
    size_t block, next_arc;
  };
  VEC (struct visit) stack = { 0 };
  b->blocks[root].is_ordered = true;
  VEC_PUSH (&stack, (struct visit){ root, 0 });
  while (stack.n > 0)
    {
      struct visit *top = &stack.items[stack.n - 1];
      const struct cfg_block *block = &b->graph->blocks.items[top->block];
      if (top->next_arc == block->n_arcs)
        {
          VEC_PUSH (&b->postorder, top->block);
          stack.n--;
          continue;
        }
      const struct cfg_arc *arc = cfg_succ (b->graph, block, top->next_arc++);
      if (is_followed (b, arc) && !b->blocks[arc->to].is_ordered)
        {
          b->blocks[arc->to].is_ordered = true;
          VEC_PUSH (&stack, (struct visit){ arc->to, 0 });
        }
    }
  VEC_FINI (&stack);
}

/* Add a node of KIND to BLOCK, at the position of ROW, which may be NULL.  */
static void
add_node (struct builder *b, enum node_kind kind, size_t block,
          const struct source_row *row, uint64_t count)
{
  VEC_PUSH (&b->events->nodes,
            (struct event_node){ .kind = kind,
                                 .key = expansion_row_key (b->expansion, row),
                                 .discriminator = row ? row->discriminator : 0,
                                 .block = block,
                                 .count = count,
                                 .first_edge = b->events->edges.n });
}

/* Add an edge from the last node to the one that is AHEAD places after it.  */
static void
add_edge_ahead (struct builder *b, size_t ahead, uint64_t count)
{
  size_t last = b->events->nodes.n - 1;
  VEC_PUSH (&b->events->edges, (struct event_edge){ last + ahead, count });
  b->events->nodes.items[last].n_edges++;
}

/* Add an edge from the last node along ARC.  */
static void
add_edge_along (struct builder *b, const struct cfg_arc *arc)
{
  bool is_jump = arc->kind == CFG_ARC_TAKEN || arc->kind == CFG_ARC_THROW;
  VEC_PUSH (&b->pending, (struct pending_edge){ b->events->edges.n, is_jump });
  VEC_PUSH (&b->events->edges, (struct event_edge){ arc->to, arc->count });
  b->events->nodes.items[b->events->nodes.n - 1].n_edges++;
}

/* Return the condition on which the branch that ends BLOCK is taken.  */
static struct condition
condition_of (const struct cfg *graph, const struct cfg_block *block)
{
  const struct cfg_insn *branch = cfg_last_insn (graph, block);
  struct condition condition
      = { operands_taken_when (&branch->insn, branch->isa), WITH_UNKNOWN, 0 };
  if (operands_is_zero_branch (&branch->insn, branch->isa))
    condition.with = WITH_CONSTANT;
  else if (block->n_insns > 1)
    {
      /* GCC keeps a comparison next to its branch, so that they fuse.  */
      const struct cfg_insn *before = branch - 1;
      struct operation op = operation_of_range_check (
          &before->insn, before->isa, before->link_addr);
      if (op.kind == OPERATION_LIMIT && op.index == REGISTER_NONE
          && op.offset <= INT32_MAX)
        condition
            = (struct condition){ condition.when, WITH_CONSTANT, op.offset };
    }
  return condition;
}

/* Add the nodes of the instruction that ends the block NUMBER.  */
static void
add_ending (struct builder *b, size_t number)
{
  const struct cfg_block *block = &b->graph->blocks.items[number];
  size_t last = block->first_insn + block->n_insns - 1;
  const struct source_row *row = b->events->view->insns[last].covering_row;
  bool is_opaque = is_opaque_insn (b, last);
  uint64_t count = cfg_last_insn (b->graph, block)->count;
  size_t first = 0;
  if (block->n_arcs > 1 && cfg_succ (b->graph, block, 0)->kind == CFG_ARC_SKIP
      && cfg_succ (b->graph, block, 0)->to != CFG_NOWHERE)
    {
      const struct cfg_arc *skip = cfg_succ (b->graph, block, first++);
      add_node (b, is_opaque ? NODE_FORK : NODE_TEST, number, row, count);
      b->events->nodes.items[b->events->nodes.n - 1].condition
          = condition_of (b->graph, block);
      add_edge_along (b, skip);
      if (block->ends == CFG_END_CONDITION
          && cfg_succ (b->graph, block, 1)->to != CFG_NOWHERE)
        {
          add_edge_along (b, cfg_succ (b->graph, block, 1));
          return;
        }
      count -= MIN (count, skip->count);
      add_edge_ahead (b, 1, count);
    }

  enum node_kind call
      = names_is_split_part (block->callee) ? NODE_PART_CALL : NODE_CALL;
  if (is_opaque)
    call = NODE_FORK;
  if (block->ends == CFG_END_TAIL_CALL || block->ends == CFG_END_CONDITION)
    {
      add_node (b, call, number, row, count);
      add_edge_ahead (b, 1, count);
      add_node (b, NODE_RETURN, number, NULL, count);
      return;
    }
  if (block->ends == CFG_END_CALL)
    add_node (b, call, number, row, count);
  else
    add_node (b, block->ends == CFG_END_RETURN ? NODE_RETURN : NODE_FORK,
              number, NULL, count);
  for (size_t i = first; i < block->n_arcs; i++)
    if (is_followed (b, cfg_succ (b->graph, block, i)))
      add_edge_along (b, cfg_succ (b->graph, block, i));
}

/* Return how many of the markers of the block NUMBER may stand before its
   label.  Those at its very start may, if control can also fall into it:

       if (p)
         keep = p;     <- no instruction, so its marker has the next address
       next ();

   Test: etm2gcda.profile-use/exact.sh.  */
static size_t
count_doubtful_markers (const struct builder *b, size_t number)
{
  const struct cfg_block *block = &b->graph->blocks.items[number];
  bool has_fall = number == b->graph->entry, has_jump = false;
  for (size_t i = 0; i < block->n_preds; i++)
    {
      enum cfg_arc_kind kind = cfg_pred (b->graph, block, i)->kind;
      *(kind == CFG_ARC_TAKEN || kind == CFG_ARC_THROW ? &has_jump : &has_fall)
          = true;
    }
  const struct block_nodes *nodes = &b->blocks[number];
  size_t n = 0;
  while (has_fall && has_jump && n < nodes->n_markers
         && b->markers.items[nodes->first_marker + n].row->link_addr
                == block->start)
    n++;
  return n;
}

static void
add_block (struct builder *b, size_t number)
{
  const struct cfg_block *block = &b->graph->blocks.items[number];
  struct block_nodes *nodes = &b->blocks[number];
  nodes->by_jump = nodes->by_fall = b->events->nodes.n;
  if (nodes->coldness > COLD_DEPTH)
    {
      add_node (b, NODE_FORK, number, NULL, 0);
      return;
    }
  size_t n_doubtful = count_doubtful_markers (b, number);
  if (n_doubtful > 0)
    {
      add_node (b, NODE_LABEL, number, NULL, block->count);
      for (size_t i = 0; i <= n_doubtful; i++)
        add_edge_ahead (b, 1 + i, 0);
      nodes->by_fall++;
    }
  for (size_t i = 0; i < nodes->n_markers; i++)
    {
      struct keyed_marker marker = b->markers.items[nodes->first_marker + i];
      add_node (b, NODE_MARKER, number, marker.row, block->count);
      b->events->nodes.items[b->events->nodes.n - 1].key = marker.key;
      add_edge_ahead (b, 1, block->count);
    }
  add_ending (b, number);

  uint64_t arrivals = block->count;
  for (size_t i = 0; i < block->n_preds; i++)
    arrivals -= MIN (arrivals, cfg_pred (b->graph, block, i)->count);
  if (number != b->graph->entry)
    b->events->nodes.items[nodes->by_jump].arrivals = arrivals;
}

/* Add the blocks that ROOT leads to and that have no nodes yet.  */
static void
add_blocks_from (struct builder *b, size_t root)
{
  order_from (b, root);
  while (b->postorder.n > 0)
    add_block (b, b->postorder.items[--b->postorder.n]);
}

/* Return how many more turns the source made than the block NUMBER did, if
   that is a whole loop.  SET has the factors of vectorised code.  */
static uint64_t
count_hidden_turns (const struct marker_set *set, size_t number)
{
  const struct cfg_block *block = markers_block (set, number);
  bool is_loop = false;
  for (size_t i = 0; i < block->n_preds; i++)
    is_loop |= markers_pred (set, number, i)->from == number;
  uint32_t factor = 1;
  for (size_t i = set->first_marker[number];
       is_loop && i < set->first_marker[number + 1]; i++)
    factor = MAX (factor, set->markers.items[i].factor);
  return MIN (block->count, UINT64_MAX / factor) * (factor - 1);
}

/* Count each vectorised loop of EVENTS by the turns of its source:

       for (i = 0; i < n; i++)
         out[i] = in[i] * 3;     <- one turn of the code is four of these

   Test: etm2gcda.profile-use/loops.sh.  */
static void
add_vector_turns (struct code_events *events)
{
  struct marker_set set;
  markers_init (&set, events->view);
  vector_factors_find (&set);
  uint64_t hidden = 0;
  /* The first node stands for the function's entry, before any loop.  */
  for (size_t i = 1; i < events->nodes.n; i++)
    {
      struct event_node *node = &events->nodes.items[i];
      if (i == 1 || node->block != node[-1].block)
        hidden = count_hidden_turns (&set, node->block);
      node->count += hidden;
      for (size_t j = 0; node->kind != NODE_LABEL && j < node->n_edges; j++)
        {
          struct event_edge *edge = &events->edges.items[node->first_edge + j];
          if (events->nodes.items[edge->to].block == node->block)
            edge->count += hidden;
        }
    }
  markers_fini (&set);
}

void
code_events_init (struct code_events *events, const struct function_view *view,
                  const struct expansion *expansion)
{
  const struct cfg *graph = &view->graph;
  *events = (struct code_events){ .view = view };
  if (graph->entry == CFG_NOWHERE)
    return;
  struct builder b = { .events = events,
                       .expansion = expansion,
                       .graph = graph,
                       .blocks = xcalloc (graph->blocks.n, sizeof *b.blocks) };
  find_opaque_frames (&b);
  list_instructions (&b);
  list_markers (&b);
  measure_coldness (&b);

  add_node (&b, NODE_FORK, graph->entry, NULL, graph->entry_count);
  events->nodes.items[0].arrivals = graph->entry_count;
  add_edge_along (&b, &(struct cfg_arc){ .to = graph->entry,
                                         .count = graph->entry_count,
                                         .kind = CFG_ARC_FALL });
  add_blocks_from (&b, graph->entry);
  for (size_t i = 0; i < graph->blocks.n; i++)
    if (graph->blocks.items[i].count > 0 && !b.blocks[i].is_ordered)
      add_blocks_from (&b, i);

  for (size_t i = 0; i < b.pending.n; i++)
    {
      struct event_edge *edge = &events->edges.items[b.pending.items[i].edge];
      edge->to = b.pending.items[i].is_jump ? b.blocks[edge->to].by_jump
                                            : b.blocks[edge->to].by_fall;
    }
  add_vector_turns (events);
  free (b.opaque_frames);
  free (b.blocks);
  VEC_FINI (&b.markers);
  VEC_FINI (&b.postorder);
  VEC_FINI (&b.pending);
}

void
code_events_fini (struct code_events *events)
{
  VEC_FINI (&events->nodes);
  VEC_FINI (&events->edges);
  free (events->insn_keys);
  u64_map_fini (&events->computed_lines);
  u64_map_fini (&events->kinds_at);
}
