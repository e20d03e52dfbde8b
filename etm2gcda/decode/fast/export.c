/* Turn the counts of a graph into the ranges and branches of a profile.  */

#include "config.h"

#include "etm2gcda/decode/fast/export.h"

static const struct place *
place_of (const struct graph *graph, const struct node *node)
{
  return &graph->places.items[node->place];
}

static bool
is_blamed (const struct graph *graph, const struct node *node)
{
  return node->mapping
         && blamed_has (&place_of (graph, node)->blamed, node->mapping->image);
}

static uint64_t
link_addr_of (const struct node *block, uint64_t code_addr)
{
  return load_addr_of (code_addr) - block->mapping->bias;
}

/* Add COUNT to the first SIZE bytes of BLOCK, which are N_INSNS instructions.
 */
static void
export_range (const struct graph *graph, const struct node *block,
              uint64_t size, uint64_t n_insns, uint64_t count,
              struct profile *profile)
{
  const struct place *place = place_of (graph, block);
  struct image_profile *part = profile_image (profile, block->mapping->image);
  uint64_t start = link_addr_of (block, block->start);
  profile_add_range (part,
                     (struct profile_range){ start, start + size, count,
                                             place_isa (place, block->start) },
                     n_insns);
  if (atom_format_is_dense (place->atom_format))
    part->instructions_with_conditions += n_insns * count;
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
          inside ? link_addr_of (target, target->at) : PROFILE_OUTSIDE,
          count });
}

void
export_arrival (const struct graph *graph, uint32_t await, uint32_t target,
                uint64_t count, struct profile *profile)
{
  const struct node *nodes = graph->nodes.items;
  const struct node *block = &nodes[nodes[await].branch];
  if (is_blamed (graph, block))
    return;
  export_branch (block, &nodes[target], count, profile);
  export_branch (block, NULL, -count, profile);
}

static void
export_unmapped (const struct node *node, uint64_t count,
                 struct profile *profile)
{
  profile->stats[STAT_ATOMS] += count;
  profile->stats[STAT_UNMAPPED_ATOMS] += count;
  if (node->mapping && node->mapping->image->kind == IMAGE_MISSING)
    profile_image (profile, node->mapping->image)->unmapped_atoms += count;
  if (node->kind == NODE_UNMAPPED)
    {
      profile->stats[STAT_UNMAPPED] += count;
      *pair_map_at (&profile->unmapped, load_addr_of (node->at), 0) += count;
    }
}

/* Export NODE, which has code and was passed COUNT times.  */
static void
export_code (const struct graph *graph, const struct node *node,
             uint64_t count, struct profile *profile)
{
  if (node->kind != NODE_OPEN)
    profile->stats[STAT_ATOMS] += count;
  if (node->kind != NODE_PLAIN)
    export_range (graph, node, node->end - node->start, node->n_insns, count,
                  profile);

  if (node->kind == NODE_DIRECT || node->kind == NODE_INDIRECT)
    {
      if (node->counts[1])
        export_branch (node,
                       node->kind == NODE_DIRECT
                           ? &graph->nodes.items[node->next[1]]
                           : NULL,
                       node->counts[1], profile);
    }
  else if (node->counts[0]
           && atom_format_is_dense (place_of (graph, node)->atom_format))
    *pair_map_at (
        &profile_image (profile, node->mapping->image)->failed_conditions,
        link_addr_of (node, node->at), 0)
        += node->counts[0];
}

static void
export_cut (const struct graph *graph, const struct pair_entry *cut,
            struct profile *profile)
{
  const struct node *block = &graph->nodes.items[cut->first];
  const struct mapping *mapping;
  struct code_window code
      = place_code (place_of (graph, block), block->start, &mapping);
  uint64_t size;
  uint32_t n_insns;
  block_measure (&code, load_addr_of (cut->second), &n_insns, &size);
  if (n_insns && !is_blamed (graph, block))
    export_range (graph, block, size, n_insns, cut->value, profile);
}

void
export_graph (const struct graph *graph, struct profile *profile)
{
  for (size_t i = 1; i < graph->nodes.n; i++)
    {
      const struct node *node = &graph->nodes.items[i];
      const struct place *place = place_of (graph, node);
      uint64_t count = node->counts[0] + node->counts[1];
      if (!(node->counts[0] || node->counts[1]) || !place->space
          || place->space->ignored)
        continue;
      if (is_blamed (graph, node))
        profile_image (profile, node->mapping->image)->retracted_atoms
            += node->kind == NODE_OPEN ? 0 : count;
      else if (node->kind < NODE_UNMAPPED)
        export_code (graph, node, count, profile);
      /* A walk that has gone wrong finds addresses that nothing ran at.  */
      else if (!place->blamed.images[0])
        export_unmapped (node, count, profile);
    }

  for (size_t i = 0; i < graph->cuts.n; i++)
    if (graph->cuts.entries[i].value)
      export_cut (graph, &graph->cuts.entries[i], profile);
}
