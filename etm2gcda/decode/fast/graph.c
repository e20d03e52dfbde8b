/* The code that the trace has reached, as a graph with an edge for each
   atom.  */

#include "config.h"

#include "etm2gcda/decode/fast/graph.h"

#include "gcov-io/support/cursor.h"

void
graph_fini (struct graph *graph)
{
  VEC_FINI (&graph->nodes);
  pair_map_fini (&graph->index);
  pair_map_fini (&graph->cuts);
}

static uint64_t
load_addr_of (uint64_t code_addr)
{
  return code_addr & ~UINT64_C (1);
}

static enum isa
isa_of (const struct node *block)
{
  return block->place.is_64_bit ? ISA_A64
         : block->addr & 1      ? ISA_T32
                                : ISA_A32;
}

static bool
is_counted (const struct node *node)
{
  return node->place.space && !node->place.space->ignored;
}

/* Return whether the T32 instruction at LOAD_ADDR of MAPPING could be in an
   IT block.  T32 cannot be read backwards, so this errs towards yes.  */
static bool
may_follow_it (const struct mapping *mapping, uint64_t load_addr)
{
  enum
  {
    LONGEST_REACH = 2 + 3 * 4
  };
  for (uint64_t back = 2; back <= LONGEST_REACH; back += 2)
    {
      struct insn insn;
      if (image_insn (mapping->image, load_addr - mapping->bias - back,
                      ISA_T32, &insn)
          && insn.it_length)
        return true;
    }
  return false;
}

/* End BLOCK with the branch INSN, which it already includes.  */
static void
end_with_branch (struct node *block, const struct insn *insn)
{
  uint64_t end = load_addr_of (block->end);
  block->kind = insn->kind == INSN_DIRECT ? NODE_DIRECT : NODE_INDIRECT;
  block->is_call = insn->is_call;
  block->target = insn->target | (insn->target_isa == ISA_T32);
  /* Some trace units give an N for a branch to the next instruction.  */
  block->may_fall_through
      = insn->is_conditional || block->place.no_retract
        || (insn->kind == INSN_DIRECT && insn->target == end)
        || (isa_of (block) == ISA_T32
            && may_follow_it (block->mapping, end - insn->size));
}

/* Read the instructions of BLOCK, whose place and address are set.  */
static void
classify (struct node *block)
{
  enum isa isa = isa_of (block);
  struct insn insn;
  size_t size;
  const uint8_t *code = address_space_bytes (
      block->place.space, load_addr_of (block->addr), &size, &block->mapping);

  block->end = block->addr;
  block->kind = NODE_UNMAPPED;
  while (code
         && insn_decode (&insn, isa, load_addr_of (block->end), code, size))
    {
      /* Stopping at UDF also keeps a stray walk out of zeroed memory.  */
      if (isa == ISA_A64 && insn.opcode <= UINT16_MAX
          && !block->place.no_retract)
        {
          block->kind = NODE_UNDEFINED;
          return;
        }
      code += insn.size;
      size -= insn.size;
      block->end += insn.size;
      block->last_size = insn.size;
      block->n_insns++;
      block->kind = NODE_OPEN;
      if (insn_is_branch (&insn))
        {
          end_with_branch (block, &insn);
          return;
        }
      if (insn.kind == INSN_BARRIER
          || (insn.kind == INSN_WAIT && block->place.wait_has_atom))
        {
          block->kind = NODE_BARRIER;
          return;
        }
    }
}

/* Return the node of KIND, PLACE and ADDR, adding it if it is new.  Every
   block goes by NODE_UNMAPPED here.  */
static uint32_t
intern (struct graph *graph, enum node_kind kind, struct place place,
        uint64_t addr)
{
  uint64_t key = (uint64_t)(uintptr_t)place.space << 8 | kind << 4
                 | place.no_retract << 3 | place.is_64_bit << 2
                 | place.wait_has_atom << 1 | place.return_stack;
  uint64_t *index = pair_map_at (&graph->index, addr, key);
  if (*index == 0)
    {
      struct node node = { .addr = addr, .place = place, .kind = kind };
      if (kind == NODE_UNMAPPED)
        classify (&node);
      if (graph->nodes.n == 0)
        VEC_PUSH (&graph->nodes, (struct node){ .kind = NODE_NOWHERE });
      *index = graph->nodes.n;
      VEC_PUSH (&graph->nodes, node);
    }
  return (uint32_t)*index;
}

uint32_t
graph_block (struct graph *graph, struct place place, uint64_t addr)
{
  return intern (graph, NODE_UNMAPPED, place, addr);
}

uint32_t
graph_nowhere (struct graph *graph, struct place place)
{
  return intern (graph, NODE_NOWHERE, place, 0);
}

uint32_t
graph_lost (struct graph *graph, struct place place,
            const struct mapping *mapping)
{
  uint32_t node = intern (graph, NODE_LOST, place, (uintptr_t)mapping);
  graph->nodes.items[node].mapping = mapping;
  return node;
}

struct spot
graph_spot (const struct graph *graph, uint32_t node)
{
  const struct node *at = &graph->nodes.items[node];
  const struct node *block
      = at->kind == NODE_AWAIT ? &graph->nodes.items[at->addr] : at;
  return (struct spot){ at->kind, at->place, block->place, block->addr,
                        at->mapping };
}

uint32_t
graph_find (struct graph *graph, struct spot spot)
{
  switch (spot.kind)
    {
    case NODE_AWAIT:
      return intern (graph, NODE_AWAIT, spot.place,
                     graph_block (graph, spot.block_place, spot.addr));
    case NODE_LOST:
      return graph_lost (graph, spot.place, spot.mapping);
    case NODE_NOWHERE:
      return graph_nowhere (graph, spot.place);
    default:
      return graph_block (graph, spot.place, spot.addr);
    }
}

static uint32_t
find_next (struct graph *graph, uint32_t index, bool taken)
{
  struct node node = graph->nodes.items[index];
  switch (node.kind)
    {
    case NODE_DIRECT:
    case NODE_INDIRECT:
      if (!taken)
        return node.may_fall_through
                   ? graph_block (graph, node.place, node.end)
                   : 0;
      return node.kind == NODE_DIRECT
                 ? graph_block (graph, node.place, node.target)
                 : intern (graph, NODE_AWAIT, node.place, index);
    case NODE_BARRIER:
    case NODE_OPEN:
      return graph_block (graph, node.place, node.end);
    case NODE_UNMAPPED:
    case NODE_LOST:
      return graph_lost (graph, node.place, node.mapping);
    default:
      return node.place.no_retract ? index : 0;
    }
}

uint32_t
graph_next (struct graph *graph, uint32_t node, bool taken)
{
  uint32_t next = graph->nodes.items[node].next[taken];
  if (!next)
    {
      next = find_next (graph, node, taken);
      graph->nodes.items[node].next[taken] = next;
    }
  return next;
}

uint32_t
graph_pass_open (struct graph *graph, uint32_t node, uint64_t delta)
{
  while (graph->nodes.items[node].kind == NODE_OPEN)
    {
      graph->nodes.items[node].counts[0] += delta;
      node = graph_next (graph, node, false);
    }
  return node;
}

/* Return how many instructions BLOCK has before the code address STOP, or
   UINT64_MAX if none of them ends there.  */
static uint64_t
count_insns (const struct node *block, uint64_t stop)
{
  uint64_t count = 0, addr = load_addr_of (block->addr);
  struct insn insn;
  for (; addr < load_addr_of (stop); addr += insn.size, count++)
    if (!image_insn (block->mapping->image, addr - block->mapping->bias,
                     isa_of (block), &insn))
      return UINT64_MAX;
  return addr == load_addr_of (stop) ? count : UINT64_MAX;
}

bool
graph_cut (struct graph *graph, uint32_t node, uint64_t stop, uint64_t delta)
{
  struct node *block = &graph->nodes.items[node];
  stop = load_addr_of (stop) | (block->addr & 1);
  while (block->kind == NODE_OPEN && stop >= block->end)
    {
      block->counts[0] += delta;
      node = graph_next (graph, node, false);
      block = &graph->nodes.items[node];
    }
  if (stop == block->addr || block->kind == NODE_UNMAPPED)
    return true;

  uint64_t last
      = block->end - (block->kind == NODE_UNDEFINED ? 0 : block->last_size);
  if (stop < block->addr || (stop > last && !block->place.no_retract)
      || (!pair_map_get (&graph->cuts, node, stop)
          && count_insns (block, stop) == UINT64_MAX))
    return false;
  *pair_map_at (&graph->cuts, node, stop) += delta;
  return true;
}

static uint64_t
link_addr_of (const struct node *block, uint64_t code_addr)
{
  return load_addr_of (code_addr) - block->mapping->bias;
}

static void
export_range (const struct node *block, uint64_t end, uint64_t n_insns,
              uint64_t count, struct profile *profile)
{
  profile_add_range (profile_image (profile, block->mapping->image),
                     (struct profile_range){ link_addr_of (block, block->addr),
                                             link_addr_of (block, end), count,
                                             isa_of (block) },
                     n_insns);
}

/* Add COUNT to the branch from the end of BLOCK to TARGET, which is NULL if
   it is not known.  */
static void
export_branch (const struct node *block, const struct node *target,
               uint64_t count, struct profile *profile)
{
  const struct image *image = block->mapping->image;
  bool inside = target && target->kind != NODE_UNMAPPED
                && target->mapping->image == image;
  profile_add_branch (
      profile_image (profile, image),
      (struct profile_branch){
          link_addr_of (block, block->end) - block->last_size,
          inside ? link_addr_of (target, target->addr) : PROFILE_OUTSIDE,
          count });
}

void
graph_export_arrival (const struct graph *graph, uint32_t await,
                      uint32_t target, uint64_t count, struct profile *profile)
{
  /* graph_export puts every indirect branch down as going outside.  */
  const struct node *block
      = &graph->nodes.items[graph->nodes.items[await].addr];
  export_branch (block, &graph->nodes.items[target], count, profile);
  export_branch (block, NULL, -count, profile);
}

static void
export_unmapped (const struct node *node, uint64_t count,
                 struct profile *profile)
{
  profile->stats[STAT_UNMAPPED_ATOMS] += count;
  if (node->mapping && node->mapping->image->kind == IMAGE_MISSING)
    profile_image (profile, node->mapping->image)->unmapped_atoms += count;
  if (node->kind == NODE_UNMAPPED)
    {
      profile->stats[STAT_UNMAPPED] += count;
      *pair_map_at (&profile->unmapped, load_addr_of (node->addr), 0) += count;
    }
}

void
graph_export (const struct graph *graph, struct profile *profile)
{
  const struct node *nodes = graph->nodes.items;
  for (size_t i = 1; i < graph->nodes.n; i++)
    {
      const struct node *node = &nodes[i];
      uint64_t count = node->counts[0] + node->counts[1];
      if (!(node->counts[0] || node->counts[1]) || !is_counted (node))
        continue;
      if (node->kind != NODE_OPEN)
        profile->stats[STAT_ATOMS] += count;
      if (node->kind >= NODE_UNMAPPED)
        export_unmapped (node, count, profile);
      else
        export_range (node, node->end, node->n_insns, count, profile);
      if (node->kind == NODE_DIRECT && node->counts[1])
        export_branch (node, &nodes[node->next[1]], node->counts[1], profile);
      else if (node->kind == NODE_INDIRECT)
        export_branch (node, NULL, node->counts[1], profile);
    }

  for (size_t i = 0; i < graph->cuts.n; i++)
    {
      const struct pair_entry *cut = &graph->cuts.entries[i];
      const struct node *block = &nodes[cut->first];
      if (cut->value)
        export_range (block, cut->second, count_insns (block, cut->second),
                      cut->value, profile);
    }
}
