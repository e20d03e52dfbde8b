/* Estimate how often each block of a function ran.

   Each block becomes an edge between two nodes of a flow graph, and each arc
   an edge from one block's second node to another's first.  Samples of a
   branch that show its outcome go to the arcs, and all others to the block. */

#include "config.h"

#include "etm2gcda/analysis/samples/smooth.h"

#include <math.h>

#include "etm2gcda/analysis/samples/flow.h"

/* Each way out of a branch is given this much of a sample, so that a block
   without one gets a small count, and a smaller one the more its neighbours
   have.  With this value the code that seems to do 99.9% of the work of tcc,
   Lua and TinyXML-2 is as large by SPE as by trace.  With 0.1 it is twice
   that.  */
#define PRIOR_OF_CHOICE 0.01
/* Any other edge needs only a positive number of samples and exposure.  */
#define PRIOR_OF_EDGE 1e-4
#define EXPOSURE_MIN 1e-2
/* Flow may also appear at any block and vanish at any, as in an endless loop
   or by longjmp.  That costs as much as this many instructions without a
   sample, so it happens only where no path explains the samples.  */
#define EXPOSURE_OF_LEAK 1e3
/* No count is larger, so that sums of counts do not wrap.  */
#define COUNT_MAX 0x1p48

enum
{
  /* A jump whose targets the code does not show leads to this node.  */
  NODE_OF_JUMPS = FLOW_OUTSIDE + 1,
  N_SHARED_NODES
};

struct smoothed_block
{
  /* How many NOPs at its start are padding, which nothing falls into.  */
  size_t n_padding;
  size_t edge;         /* The block's own edge in the flow graph.  */
  bool is_jump_target; /* NODE_OF_JUMPS leads here.  */
  uint64_t count;
};

struct smoother
{
  const struct cfg *graph;
  const struct weights *weights;
  struct smoothed_block *blocks; /* One for each of GRAPH's.  */
  size_t *arc_edges;             /* The edge of each of GRAPH's arcs.  */
  struct flow_graph flow;
  bool has_unknown_jumps;
  double scale;
};

uint64_t
smooth_count (double weight, double scale)
{
  return (uint64_t)fmin (fmax (round (weight * scale), 1), COUNT_MAX);
}

static size_t
start_node (size_t block)
{
  return N_SHARED_NODES + 2 * block;
}

static size_t
end_node (size_t block)
{
  return start_node (block) + 1;
}

static size_t
add_edge (struct smoother *smoother, size_t from, size_t to, double samples,
          double exposure)
{
  VEC_PUSH (&smoother->flow.edges,
            (struct flow_edge){ .from = from,
                                .to = to,
                                .samples = samples + PRIOR_OF_EDGE,
                                .exposure = exposure + EXPOSURE_MIN });
  return smoother->flow.edges.n - 1;
}

/* Return whether BLOCK ends in a computed goto, a jump table that could not be
   read, or a tail call through a pointer.  */
static bool
ends_in_unknown_jump (const struct cfg *graph, const struct cfg_block *block)
{
  const struct insn *last = &cfg_last_insn (graph, block)->insn;
  return last->kind == INSN_INDIRECT && !last->is_call && !last->is_return
         && block->ends != CFG_END_TABLE;
}

/* Note where the unknown jump that ends BLOCK was seen to go.  */
static void
mark_jump_targets (struct smoother *smoother, const struct cfg_block *block)
{
  size_t count;
  double sum;
  const struct pair_entry *targets = weights_targets (
      smoother->weights, cfg_last_insn (smoother->graph, block)->link_addr,
      &count, &sum);
  for (size_t i = 0; i < count; i++)
    {
      size_t target = cfg_block_at (smoother->graph, targets[i].second);
      if (target != CFG_NOWHERE && target != smoother->graph->entry)
        smoother->blocks[target].is_jump_target = true;
    }
  smoother->has_unknown_jumps = true;
}

/* Find the padding, and the blocks that only an unknown jump can reach.  */
static void
survey_blocks (struct smoother *smoother)
{
  const struct cfg *graph = smoother->graph;
  for (size_t i = 0; i < graph->blocks.n; i++)
    {
      const struct cfg_block *block = &graph->blocks.items[i];
      struct smoothed_block *smoothed = &smoother->blocks[i];
      if (ends_in_unknown_jump (graph, block))
        mark_jump_targets (smoother, block);
      if (block->n_preds || i == graph->entry)
        continue;
      const struct cfg_insn *insns = &graph->insns.items[block->first_insn];
      while (smoothed->n_padding < block->n_insns
             && cfg_insn_is_nop (&insns[smoothed->n_padding]))
        smoothed->n_padding++;
      smoothed->is_jump_target |= smoothed->n_padding < block->n_insns;
    }
}

static bool
is_padding (const struct smoother *smoother, size_t block)
{
  return smoother->blocks[block].n_padding
         == smoother->graph->blocks.items[block].n_insns;
}

/* Return whether the samples of BLOCK's last instruction go to its arcs.  */
static bool
has_sampled_arcs (const struct smoother *smoother,
                  const struct cfg_block *block)
{
  const struct insn *last = &cfg_last_insn (smoother->graph, block)->insn;
  return smoother->weights->kind != WEIGHTS_OF_INSTRUCTIONS && !last->is_call
         && insn_is_branch (last) && block->n_arcs > 1;
}

static void
add_block_edge (struct smoother *smoother, size_t index)
{
  const struct cfg *graph = smoother->graph;
  const struct cfg_block *block = &graph->blocks.items[index];
  size_t end = block->n_insns - has_sampled_arcs (smoother, block);
  double samples = 0, exposure = 0;
  for (size_t i = smoother->blocks[index].n_padding; i < end; i++)
    {
      const struct cfg_insn *at = &graph->insns.items[block->first_insn + i];
      if (smoother->weights->kind == WEIGHTS_OF_BRANCHES
          && !insn_is_branch (&at->insn))
        continue;
      samples += weights_ran (smoother->weights, at->link_addr);
      exposure++;
    }
  smoother->blocks[index].edge = add_edge (
      smoother, start_node (index), end_node (index), samples, exposure);
}

/* What the samples show of the branch that ends a block.  */
struct sampled_branch
{
  uint64_t link_addr;
  double ran, taken; /* These are weights.  */
  double of_targets; /* The sum of its entries in SAMPLED_BRANCHES, or 1.  */
};

static struct sampled_branch
sampled_branch_at (const struct weights *weights, uint64_t link_addr)
{
  size_t n_targets;
  double sum;
  weights_targets (weights, link_addr, &n_targets, &sum);
  return (struct sampled_branch){ link_addr, weights_ran (weights, link_addr),
                                  weights_taken (weights, link_addr),
                                  fmax (sum, 1) };
}

/* Return the weight with which BLOCK, which ends in LAST, left by ARC.  */
static double
arc_samples (const struct smoother *smoother, const struct cfg_block *block,
             const struct sampled_branch *last, const struct cfg_arc *arc)
{
  const struct weights *weights = smoother->weights;
  double taken = last->taken;
  if (arc->kind == CFG_ARC_SKIP)
    return last->ran - taken;
  if (block->ends != CFG_END_TABLE)
    return taken;

  uint64_t to = smoother->graph->blocks.items[arc->to].start;
  return taken
         * (double)pair_map_get (&weights->counts->tables[SAMPLED_BRANCHES],
                                 last->link_addr, to)
         / last->of_targets;
}

static size_t
arc_end_node (const struct cfg *graph, const struct cfg_block *block,
              const struct cfg_arc *arc)
{
  if (arc->to != CFG_NOWHERE)
    return start_node (arc->to);
  return arc->kind == CFG_ARC_TAKEN && ends_in_unknown_jump (graph, block)
             ? NODE_OF_JUMPS
             : FLOW_OUTSIDE;
}

static void
add_arc_edges (struct smoother *smoother, size_t index)
{
  const struct cfg *graph = smoother->graph;
  const struct cfg_block *block = &graph->blocks.items[index];
  struct sampled_branch last = sampled_branch_at (
      smoother->weights, cfg_last_insn (graph, block)->link_addr);
  bool is_sampled = has_sampled_arcs (smoother, block);
  bool is_choice = block->ends == CFG_END_TABLE
                   || cfg_last_insn (graph, block)->insn.is_conditional;
  for (size_t i = 0; i < block->n_arcs; i++)
    {
      const struct cfg_arc *arc = cfg_succ (graph, block, i);
      double samples
          = is_sampled ? arc_samples (smoother, block, &last, arc) : 0;
      smoother->arc_edges[block->first_arc + i] = add_edge (
          smoother, end_node (index), arc_end_node (graph, block, arc),
          samples + (is_choice ? PRIOR_OF_CHOICE : 0), is_sampled);
    }
}

static void
build_flow_graph (struct smoother *smoother)
{
  const struct cfg *graph = smoother->graph;
  smoother->flow.n_nodes = start_node (graph->blocks.n);
  /* With no unknown jump, a block that nothing reaches is entered from another
     function, as the hot part of one is from its cold part.  */
  add_edge (smoother, FLOW_OUTSIDE, NODE_OF_JUMPS, 0,
            smoother->has_unknown_jumps ? EXPOSURE_OF_LEAK : 0);
  add_edge (smoother, NODE_OF_JUMPS, FLOW_OUTSIDE, 0, 0);

  for (size_t i = 0; i < graph->blocks.n; i++)
    {
      bool is_entry = i == graph->entry;
      add_block_edge (smoother, i);
      add_arc_edges (smoother, i);
      add_edge (smoother, FLOW_OUTSIDE, start_node (i),
                is_entry ? PRIOR_OF_CHOICE : 0,
                is_entry ? 0 : EXPOSURE_OF_LEAK);
      add_edge (smoother, end_node (i), FLOW_OUTSIDE, 0,
                graph->blocks.items[i].n_arcs ? EXPOSURE_OF_LEAK : 0);
      if (smoother->blocks[i].is_jump_target)
        add_edge (smoother, NODE_OF_JUMPS, start_node (i),
                  smoother->has_unknown_jumps ? PRIOR_OF_CHOICE : 0, 0);
    }
}

/* Set the flows of block INDEX and its arcs from its own samples.  This is for
   a graph that is too dense to solve, such as a generated state machine's.  */
static void
estimate_alone (struct smoother *smoother, size_t index)
{
  const struct cfg_block *block = &smoother->graph->blocks.items[index];
  struct flow_edge *edges = smoother->flow.edges.items;
  struct flow_edge *own = &edges[smoother->blocks[index].edge];
  const size_t *arcs = &smoother->arc_edges[block->first_arc];
  double of_arcs = 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    of_arcs += edges[arcs[i]].samples;
  own->flow = (own->samples + of_arcs)
              / fmax (own->exposure + has_sampled_arcs (smoother, block), 1);
  for (size_t i = 0; i < block->n_arcs; i++)
    edges[arcs[i]].flow = own->flow * edges[arcs[i]].samples / of_arcs;
}

static uint64_t
edge_count (const struct smoother *smoother, size_t edge)
{
  return smooth_count (smoother->flow.edges.items[edge].flow, smoother->scale);
}

/* Add the branch at FROM, which was taken COUNT times to targets that only
   samples show.  One more sample might have shown another, so a share of that
   size has no target.  */
static void
add_indirect_branch (const struct smoother *smoother, uint64_t from,
                     uint64_t count, struct image_profile *estimate)
{
  size_t n_targets;
  double sum;
  const struct pair_entry *targets
      = weights_targets (smoother->weights, from, &n_targets, &sum);
  double count_per_period
      = (double)count / (sum + smoother->weights->event->mean_period);
  for (size_t i = 0; i < n_targets; i++)
    {
      uint64_t share = (uint64_t)(count_per_period * (double)targets[i].value);
      share = MIN (share, count);
      profile_add_branch (
          estimate, (struct profile_branch){ from, targets[i].second, share });
      count -= share;
    }
  profile_add_branch (estimate,
                      (struct profile_branch){ from, PROFILE_OUTSIDE, count });
}

/* Add the branches of block INDEX, whose count is known.  */
static void
add_branches (const struct smoother *smoother, size_t index,
              struct image_profile *estimate)
{
  const struct cfg *graph = smoother->graph;
  const struct cfg_block *block = &graph->blocks.items[index];
  const struct cfg_insn *last = cfg_last_insn (graph, block);
  uint64_t taken = smoother->blocks[index].count;
  if (last->insn.is_conditional)
    taken -= MIN (
        taken, edge_count (smoother, smoother->arc_edges[block->first_arc]));

  if (last->insn.kind == INSN_DIRECT)
    profile_add_branch (
        estimate,
        (struct profile_branch){ last->link_addr, last->insn.target, taken });
  else if (block->ends != CFG_END_TABLE)
    add_indirect_branch (smoother, last->link_addr, taken, estimate);
  else
    for (size_t i = last->insn.is_conditional; i < block->n_arcs; i++)
      profile_add_branch (
          estimate,
          (struct profile_branch){
              last->link_addr,
              graph->blocks.items[cfg_succ (graph, block, i)->to].start,
              edge_count (smoother,
                          smoother->arc_edges[block->first_arc + i]) });
}

/* Set the count of block INDEX.  It is the sum of its arcs where they are a
   choice, so that rounding leaves none of them at 0.  */
static void
count_block (struct smoother *smoother, size_t index)
{
  const struct cfg_block *block = &smoother->graph->blocks.items[index];
  struct smoothed_block *smoothed = &smoother->blocks[index];
  uint64_t by_arcs = 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    by_arcs
        += edge_count (smoother, smoother->arc_edges[block->first_arc + i]);
  smoothed->count = MAX (edge_count (smoother, smoothed->edge), by_arcs);
}

/* Add the ranges of the blocks from FIRST to LAST, each of which but the last
   runs on into the next.  As in a trace, every range reaches to the end.  */
static void
add_ranges (struct smoother *smoother, size_t first, size_t last,
            struct image_profile *estimate)
{
  const struct cfg *graph = smoother->graph;
  const struct cfg_block *end = &graph->blocks.items[last];
  uint64_t running = 0;
  for (size_t i = first; i <= last; i++)
    {
      struct smoothed_block *smoothed = &smoother->blocks[i];
      if (is_padding (smoother, i))
        continue;
      count_block (smoother, i);
      size_t insn = graph->blocks.items[i].first_insn + smoothed->n_padding;
      const struct cfg_insn *at = &graph->insns.items[insn];
      if (smoothed->count > running)
        profile_add_range (estimate,
                           (struct profile_range){ at->link_addr, end->end,
                                                   smoothed->count - running,
                                                   at->isa },
                           end->first_insn + end->n_insns - insn);
      running = smoothed->count = MAX (smoothed->count, running);
    }
}

static void
add_counts (struct smoother *smoother, struct image_profile *estimate)
{
  const struct cfg *graph = smoother->graph;
  for (size_t first = 0, last = 0; last < graph->blocks.n; last++)
    {
      const struct cfg_block *block = &graph->blocks.items[last];
      if (block->ends == CFG_END_FALL)
        continue;
      add_ranges (smoother, first, last, estimate);
      if (insn_is_branch (&cfg_last_insn (graph, block)->insn))
        add_branches (smoother, last, estimate);
      first = last + 1;
    }
}

void
smooth_function (const struct cfg *graph, const struct weights *weights,
                 double scale, struct image_profile *estimate)
{
  struct smoother smoother
      = { .graph = graph,
          .weights = weights,
          .blocks = xcalloc (graph->blocks.n, sizeof *smoother.blocks),
          .arc_edges = xcalloc (graph->arcs.n, sizeof *smoother.arc_edges),
          .scale = scale };
  survey_blocks (&smoother);
  build_flow_graph (&smoother);
  if (!flow_solve (&smoother.flow))
    for (size_t i = 0; i < graph->blocks.n; i++)
      estimate_alone (&smoother, i);
  add_counts (&smoother, estimate);
  free (smoother.blocks);
  free (smoother.arc_edges);
  VEC_FINI (&smoother.flow.edges);
}
