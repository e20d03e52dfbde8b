/* The code that the trace has reached, as a graph with an edge for each
   atom.  */

#include "config.h"

#include "etm2gcda/decode/fast/graph.h"

#include "etm2gcda/decode/code.h"

enum
{
  /* An ETMv3 block ends after this many instructions, so that the nodes of one
     block never fill the tables.  */
  MAX_DENSE_BLOCK = 4096
};

void
graph_fini (struct graph *graph)
{
  VEC_FINI (&graph->nodes);
  VEC_FINI (&graph->places);
  index_map_fini (&graph->node_index);
  index_map_fini (&graph->place_index);
  pair_map_fini (&graph->cuts);
}

/* Return the index of the place whose key is POINTER and NUMBER.  If there is
   none, add PLACE as that.  */
static uint32_t
intern_place (struct graph *graph, const void *pointer, uint64_t number,
              const struct place *place)
{
  size_t index = index_map_intern_pair (
      &graph->place_index, pointer_key (pointer), number, graph->places.n);
  if (index == graph->places.n)
    VEC_PUSH (&graph->places, *place);
  return (uint32_t)index;
}

uint32_t
graph_place (struct graph *graph, const struct place *place)
{
  /* A place with a patching or a blamed image goes by that, and by the place
     without it.  */
  struct place partial = *place;
  partial.blamed = (struct blamed){ 0 };
  partial.patching = NULL;
  uint32_t index
      = intern_place (graph, place->space,
                      place->atom_format << 16 | place->block_rules << 8
                          | place->is_64_bit << 1 | place->no_retract,
                      &partial);
  partial.patching = place->patching;
  if (place->patching)
    index = intern_place (graph, place->patching, ~(uint64_t)index, &partial);
  for (size_t i = 0; i < MAX_BLAMED && place->blamed.images[i]; i++)
    {
      partial.blamed.images[i] = place->blamed.images[i];
      index = intern_place (graph, partial.blamed.images[i], ~(uint64_t)index,
                            &partial);
    }
  return index;
}

struct code_window
place_code (const struct place *place, uint64_t addr,
            const struct mapping **mapping)
{
  return code_at (place->space, place_isa (place, addr), load_addr_of (addr),
                  mapping);
}

/* Cut *CODE down to its first instruction.  Return whether it had another.  */
static bool
keep_one_insn (struct code_window *code)
{
  struct insn insn;
  if (!code->bytes
      || !insn_decode (&insn, code->isa, code->addr, code->bytes, code->size))
    return false;
  size_t left = code->size - insn.size;
  code->size = insn.size;
  return insn_decode (&insn, code->isa, 0, code->bytes + code->size, left);
}

/* Read what NODE's atom stands for.  NODE describes its block up to AT.  */
static void
classify (struct node *node, const struct place *place)
{
  static const uint8_t kinds[]
      = { [BLOCK_DIRECT] = NODE_DIRECT,       [BLOCK_INDIRECT] = NODE_INDIRECT,
          [BLOCK_BARRIER] = NODE_BARRIER,     [BLOCK_OPEN] = NODE_OPEN,
          [BLOCK_UNDEFINED] = NODE_UNDEFINED, [BLOCK_EMPTY] = NODE_UNMAPPED };
  struct code_window code = place_code (place, node->at, &node->mapping);
  bool is_dense = atom_format_is_dense (place->atom_format);
  bool goes_on = is_dense && keep_one_insn (&code)
                 && node->n_insns + 1 < MAX_DENSE_BLOCK;
  struct block block = place->patching && place->is_64_bit && code.bytes
                           ? patching_scan (place->patching, node->mapping,
                                            &code, place->block_rules)
                           : block_scan (&code, place->block_rules);

  node->kind = kinds[block.end];
  if (is_dense && block.end == BLOCK_OPEN)
    node->kind = goes_on ? NODE_PLAIN : NODE_BARRIER;
  node->end = node->at + block.size;
  node->n_insns += block.n_insns;
  node->last_size = block.last.size;
  node->is_call = block.last.is_call;
  node->is_return = block.last.is_return;
  node->may_fall_through = block.may_fall_through || place->no_retract;
  node->target = block.last.target | (block.last.target_isa == ISA_T32);
}

static uint32_t
add_node (struct graph *graph, struct node node)
{
  if (graph->nodes.n == 0)
    VEC_PUSH (&graph->nodes, (struct node){ .kind = NODE_NOWHERE });
  VEC_PUSH (&graph->nodes, node);
  return (uint32_t)graph->nodes.n - 1;
}

/* Return the node that goes by KIND, PLACE and KEY.  If there is none, return
   0; the caller must then add it, before any other.  */
static uint32_t
look_up (struct graph *graph, enum node_kind kind, uint32_t place,
         uint64_t key)
{
  size_t next = MAX (graph->nodes.n, 1);
  size_t index = index_map_intern_pair (&graph->node_index, key,
                                        (uint64_t)place << 8 | kind, next);
  return index == next ? 0 : (uint32_t)index;
}

/* Return the node that is like NODE and goes by KEY, adding NODE if need be.
 */
static uint32_t
intern (struct graph *graph, struct node node, uint64_t key)
{
  uint32_t index = look_up (graph, node.kind, node.place, key);
  return index ? index : add_node (graph, node);
}

uint32_t
graph_block (struct graph *graph, uint32_t place, uint64_t addr)
{
  /* A block's kind is not known yet, so all go by the same one.  */
  uint32_t index = look_up (graph, NODE_PLAIN, place, addr);
  if (index)
    return index;
  struct node node = { .place = place, .start = addr, .at = addr };
  classify (&node, &graph->places.items[place]);
  return add_node (graph, node);
}

uint32_t
graph_nowhere (struct graph *graph, uint32_t place)
{
  return intern (graph, (struct node){ .kind = NODE_NOWHERE, .place = place },
                 0);
}

uint32_t
graph_lost (struct graph *graph, uint32_t place, const struct mapping *mapping)
{
  struct node node = { .kind = NODE_LOST, .place = place, .mapping = mapping };
  return intern (graph, node, pointer_key (mapping));
}

static uint32_t
await_target (struct graph *graph, uint32_t place, uint32_t branch)
{
  struct node node = { .kind = NODE_AWAIT,
                       .place = place,
                       .mapping = graph->nodes.items[branch].mapping,
                       .branch = branch };
  return intern (graph, node, branch);
}

uint32_t
graph_as_indirect (struct graph *graph, uint32_t node)
{
  struct node twin = graph->nodes.items[node];
  twin.kind = NODE_INDIRECT;
  twin.next[0] = twin.next[1] = 0;
  twin.counts[0] = twin.counts[1] = 0;
  return intern (graph, twin, node);
}

struct spot
graph_spot (const struct graph *graph, uint32_t node)
{
  const struct node *at = &graph->nodes.items[node];
  const struct node *block
      = at->kind == NODE_AWAIT ? &graph->nodes.items[at->branch] : at;
  return (struct spot){ .kind = at->kind,
                        .place = graph->places.items[at->place],
                        .block_place = graph->places.items[block->place],
                        .start = block->start,
                        .at = block->at,
                        .mapping = at->mapping };
}

/* Return the node of PLACE that is at SPOT's address, in SPOT's block.  */
static uint32_t
find_in_block (struct graph *graph, uint32_t place, const struct spot *spot)
{
  uint32_t node = graph_block (graph, place, spot->start);
  while (graph->nodes.items[node].at != spot->at)
    node = graph_next (graph, node, true);
  return node;
}

uint32_t
graph_find (struct graph *graph, const struct spot *spot)
{
  uint32_t place = graph_place (graph, &spot->place);
  switch (spot->kind)
    {
    case NODE_AWAIT:
      return await_target (
          graph, place,
          find_in_block (graph, graph_place (graph, &spot->block_place),
                         spot));
    case NODE_LOST:
      return graph_lost (graph, place, spot->mapping);
    case NODE_NOWHERE:
      return graph_nowhere (graph, place);
    default:
      return find_in_block (graph, place, spot);
    }
}

/* Return a new node for the instruction after that of PLAIN.  */
static uint32_t
add_next_insn (struct graph *graph, const struct node *plain)
{
  struct node node = { .place = plain->place,
                       .start = plain->start,
                       .at = plain->end,
                       .n_insns = plain->n_insns };
  classify (&node, &graph->places.items[node.place]);
  return add_node (graph, node);
}

static uint32_t
find_next (struct graph *graph, uint32_t index, bool taken)
{
  const struct node node = graph->nodes.items[index];
  switch (node.kind)
    {
    case NODE_PLAIN:
      return node.next[!taken] ? node.next[!taken]
                               : add_next_insn (graph, &node);
    case NODE_DIRECT:
    case NODE_INDIRECT:
      if (!taken)
        return node.may_fall_through
                   ? graph_block (graph, node.place, node.end)
                   : 0;
      return node.kind == NODE_DIRECT
                 ? graph_block (graph, node.place, node.target)
                 : await_target (graph, node.place, index);
    case NODE_BARRIER:
    case NODE_OPEN:
      return graph_block (graph, node.place, node.end);
    case NODE_UNMAPPED:
    case NODE_LOST:
      return graph_lost (graph, node.place, node.mapping);
    default:
      return graph->places.items[node.place].no_retract ? index : 0;
    }
}

uint32_t
graph_link (struct graph *graph, uint32_t node, bool taken)
{
  uint32_t next = find_next (graph, node, taken);
  graph->nodes.items[node].next[taken] = next;
  return next;
}

/* Return whether BLOCK, of PLACE, can stop at the code address STOP.  */
static bool
can_stop_at (const struct node *block, const struct place *place,
             uint64_t stop)
{
  const struct mapping *mapping;
  struct code_window code = place_code (place, block->start, &mapping);
  uint64_t size;
  uint32_t n_insns;
  return stop > block->start
         && (stop < block->end + (block->kind == NODE_UNDEFINED)
             || place->no_retract)
         && block_measure (&code, load_addr_of (stop), &n_insns, &size);
}

bool
graph_cut (struct graph *graph, uint32_t node, uint64_t stop, uint64_t delta)
{
  struct node *block = &graph->nodes.items[node];
  stop = load_addr_of (stop) | (block->start & 1);
  while (block->kind == NODE_OPEN && stop >= block->end)
    {
      block->counts[0] += delta;
      node = graph_next (graph, node, false);
      block = &graph->nodes.items[node];
    }
  if (stop == block->start || block->kind == NODE_UNMAPPED)
    return true;
  if (!pair_map_get (&graph->cuts, node, stop)
      && !can_stop_at (block, &graph->places.items[block->place], stop))
    return false;
  *pair_map_at (&graph->cuts, node, stop) += delta;
  return true;
}

uint32_t
graph_replay (struct graph *graph, uint32_t node, struct atoms atoms,
              uint64_t count)
{
  for (; atoms.count; atoms.count--, atoms.bits >>= 1)
    {
      node = graph_pass_open (graph, node, count);
      graph->nodes.items[node].counts[atoms.bits & 1] += count;
      node = graph_next (graph, node, atoms.bits & 1);
    }
  return node;
}
