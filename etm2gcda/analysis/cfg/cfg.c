/* The machine flow graph of a function: its blocks, arcs and counts.  */

#include "config.h"

#include "etm2gcda/analysis/cfg/cfg.h"

#include "etm2gcda/arch/operands.h"

/* In place of an arc's count, until it is worked out from its target's.  */
#define BY_ARRIVAL UINT64_MAX

struct builder
{
  struct cfg *graph;
  const struct cfg_image *image;
  const struct cfg_extent *extent;
  /* Holds 1 under the addresses of a table branch and each of its targets.  */
  struct pair_map table_targets;
  size_t next_target; /* The first of the sorted TABLE_TARGETS with no arc. */
};

size_t
cfg_insn_from (const struct cfg *graph, uint64_t link_addr)
{
  return link_addr
             ? count_up_to (VEC_KEYS (&graph->insns, link_addr), link_addr - 1)
             : 0;
}

static int
compare_addr_with_block (const void *key, const void *item)
{
  uint64_t link_addr = *(const uint64_t *)key;
  const struct cfg_block *block = item;
  return link_addr < block->start ? -1 : link_addr >= block->end;
}

size_t
cfg_block_at (const struct cfg *graph, uint64_t link_addr)
{
  if (graph->blocks.n == 0)
    return CFG_NOWHERE;
  const struct cfg_block *block
      = bsearch (&link_addr, graph->blocks.items, graph->blocks.n,
                 sizeof *block, compare_addr_with_block);
  return block ? (size_t)(block - graph->blocks.items) : CFG_NOWHERE;
}

bool
cfg_insn_is_nop (const struct cfg_insn *at)
{
  return operands_is_nop (&at->insn, at->isa);
}

static bool
is_trap (const struct cfg_insn *at)
{
  return operands_is_trap (&at->insn, at->isa);
}

static size_t
block_starting_at (const struct cfg *graph, uint64_t link_addr)
{
  size_t index = cfg_block_at (graph, link_addr);
  return index != CFG_NOWHERE && graph->blocks.items[index].start == link_addr
             ? index
             : CFG_NOWHERE;
}

/* Add to the table targets those that the trace shows: all that is known of a
   computed goto, or of a table that could not be read.  */
static void
add_seen_targets (struct builder *b)
{
  for (size_t i = 0; i < b->graph->insns.n; i++)
    {
      const struct cfg_insn *at = &b->graph->insns.items[i];
      if (at->insn.kind != INSN_INDIRECT || at->insn.is_call
          || at->insn.is_return || !at->count)
        continue;
      size_t n;
      const struct profile_branch *seen
          = profile_branches_from (b->image->part, at->link_addr, &n);
      for (size_t j = 0; j < n; j++)
        if (seen[j].to != b->extent->entry_addr
            && cfg_extent_covers (b->extent, seen[j].to))
          *pair_map_at (&b->table_targets, at->link_addr, seen[j].to) = 1;
    }
  pair_map_sort (&b->table_targets);
}

static void
mark_leader (const struct cfg *graph, bool *leads, uint64_t link_addr)
{
  size_t i = cfg_insn_from (graph, link_addr);
  if (i < graph->insns.n && graph->insns.items[i].link_addr == link_addr)
    leads[i] = true;
}

/* Return, for each instruction, whether it starts a block.  */
static bool *
find_leaders (const struct builder *b)
{
  const struct cfg *graph = b->graph;
  bool *leads = xcalloc (graph->insns.n + 1, sizeof *leads);
  leads[0] = true;
  mark_leader (graph, leads, b->extent->entry_addr);
  for (size_t i = 0; i < b->table_targets.n; i++)
    mark_leader (graph, leads, b->table_targets.entries[i].second);

  for (size_t i = 0; i < graph->insns.n; i++)
    {
      const struct cfg_insn *at = &graph->insns.items[i];
      if (insn_is_branch (&at->insn) || is_trap (at) || i + 1 == graph->insns.n
          || at[1].link_addr != at->link_addr + at->insn.size)
        leads[i + 1] = true;
      if (at->insn.kind == INSN_DIRECT)
        mark_leader (graph, leads, at->insn.target);
      const struct call_site *site
          = at->insn.is_call
                ? landing_pads_find (&b->image->pads, at->link_addr)
                : NULL;
      if (site)
        mark_leader (graph, leads, site->pad);
    }
  return leads;
}

static void
cut_blocks (struct builder *b)
{
  struct cfg *graph = b->graph;
  bool *leads = find_leaders (b);
  for (size_t i = 0; i < graph->insns.n; i++)
    {
      const struct cfg_insn *at = &graph->insns.items[i];
      if (leads[i])
        VEC_PUSH (&graph->blocks, (struct cfg_block){ .start = at->link_addr,
                                                      .count = at->count,
                                                      .first_insn = i });
      struct cfg_block *block = &graph->blocks.items[graph->blocks.n - 1];
      block->n_insns++;
      block->end = at->link_addr + at->insn.size;
    }
  free (leads);
}

static void
add_arc (struct builder *b, struct cfg_block *block, size_t to,
         enum cfg_arc_kind kind, uint64_t count)
{
  size_t from = block - b->graph->blocks.items;
  VEC_PUSH (&b->graph->arcs,
            (struct cfg_arc){
                .from = from, .to = to, .count = count, .kind = kind });
  block->n_arcs++;
}

/* Return how often the branch AT went to TO, or anywhere if TO is NULL.  */
static uint64_t
times_taken (const struct builder *b, const struct cfg_insn *at,
             const uint64_t *to)
{
  size_t n;
  const struct profile_branch *seen
      = profile_branches_from (b->image->part, at->link_addr, &n);
  uint64_t total = 0;
  for (size_t i = 0; i < n; i++)
    if (!to || seen[i].to == *to)
      total += seen[i].count;
  return MIN (total, at->count);
}

/* Give BLOCK an arc for each target of its table, if it has one.  */
static bool
add_table_arcs (struct builder *b, struct cfg_block *block)
{
  const struct cfg_insn *at = cfg_last_insn (b->graph, block);
  const struct pair_map *targets = &b->table_targets;
  bool found = false;
  for (; b->next_target < targets->n
         && targets->entries[b->next_target].first <= at->link_addr;
       b->next_target++)
    {
      uint64_t target = targets->entries[b->next_target].second;
      size_t to = block_starting_at (b->graph, target);
      if (to == CFG_NOWHERE)
        continue;
      /* A call of a helper reaches the case from within the helper.  */
      add_arc (b, block, to, CFG_ARC_TAKEN,
               at->insn.is_call ? BY_ARRIVAL : times_taken (b, at, &target));
      found = true;
    }
  return found;
}

static void
add_call_arcs (struct builder *b, struct cfg_block *block, size_t next)
{
  const struct call_site *site = landing_pads_find (
      &b->image->pads, cfg_last_insn (b->graph, block)->link_addr);
  size_t pad = site ? block_starting_at (b->graph, site->pad) : CFG_NOWHERE;
  if (next != CFG_NOWHERE)
    add_arc (b, block, next, CFG_ARC_RESUME, BY_ARRIVAL);
  if (pad != CFG_NOWHERE)
    {
      add_arc (b, block, pad, CFG_ARC_THROW, BY_ARRIVAL);
      b->graph->blocks.items[pad].is_landing_pad = true;
    }
}

/* Add the arcs of BLOCK, which ends in a branch, and return how it ends.  NEXT
   is the block that follows it.  */
static enum cfg_end
add_branch_arcs (struct builder *b, struct cfg_block *block, size_t next)
{
  const struct cfg_insn *at = cfg_last_insn (b->graph, block);
  const struct insn *insn = &at->insn;
  uint64_t taken
      = insn->is_conditional ? times_taken (b, at, NULL) : at->count;
  if (insn->is_conditional)
    add_arc (b, block, next, CFG_ARC_SKIP, at->count - taken);
  if (add_table_arcs (b, block))
    return CFG_END_TABLE;

  /* Thumb-1 makes a far jump with BL.  */
  size_t to = insn->kind == INSN_DIRECT
                  ? block_starting_at (b->graph, insn->target)
                  : CFG_NOWHERE;
  bool is_call = insn->is_call && (to == CFG_NOWHERE || to == b->graph->entry);
  if (to == CFG_NOWHERE ? !insn->is_return : is_call)
    {
      block->callee = plt_callee (&b->image->plt, insn);
      block->calls = taken;
    }
  if (is_call)
    {
      add_call_arcs (b, block, next);
      return CFG_END_CALL;
    }

  add_arc (b, block, to, CFG_ARC_TAKEN, taken);
  if (to == CFG_NOWHERE)
    b->graph->exit_count += taken;
  if (insn->is_return)
    return CFG_END_RETURN;
  if (insn->is_conditional)
    return CFG_END_CONDITION;
  return to == CFG_NOWHERE ? CFG_END_TAIL_CALL : CFG_END_JUMP;
}

static void
add_arcs (struct builder *b, struct cfg_block *block)
{
  const struct cfg_insn *at = cfg_last_insn (b->graph, block);
  size_t next = block_starting_at (b->graph, block->end);
  block->first_arc = b->graph->arcs.n;
  if (insn_is_branch (&at->insn))
    block->ends = add_branch_arcs (b, block, next);
  else if (next == CFG_NOWHERE || is_trap (at))
    block->ends = CFG_END_STOP;
  else
    {
      block->ends = CFG_END_FALL;
      add_arc (b, block, next, CFG_ARC_FALL, at->count);
    }
}

/* Give each arc of KIND that lacks a count the arrivals at its target that
   nothing else explains.  UNEXPLAINED holds those for each block.  */
static void
count_by_arrival (struct cfg *graph, enum cfg_arc_kind kind,
                  uint64_t *unexplained)
{
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      struct cfg_arc *arc = &graph->arcs.items[i];
      if (arc->kind != kind || arc->count != BY_ARRIVAL)
        continue;
      struct cfg_block *from = &graph->blocks.items[arc->from];
      arc->count = unexplained[arc->to];
      if (kind == CFG_ARC_THROW)
        arc->count = MIN (arc->count, from->unreturned);
      else if (kind == CFG_ARC_TAKEN)
        arc->count = MIN (arc->count, from->count);
      else if (graph->blocks.items[arc->to].is_landing_pad)
        arc->count = 0; /* The call before a pad never returns.  */
      unexplained[arc->to] -= arc->count;
      from->unreturned -= MIN (from->unreturned, arc->count);
    }
}

/* Returns are not taken from the profile's branches: they may come by way of
   a tail call, another image, longjmp or an interrupt.  */
static void
count_arrivals (struct cfg *graph)
{
  uint64_t *unexplained = xcalloc (graph->blocks.n + 1, sizeof *unexplained);
  for (size_t i = 0; i < graph->blocks.n; i++)
    {
      struct cfg_block *block = &graph->blocks.items[i];
      unexplained[i] = block->count;
      if (block->ends == CFG_END_CALL)
        block->unreturned = block->calls;
    }
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      struct cfg_arc *arc = &graph->arcs.items[i];
      if (arc->to == CFG_NOWHERE || arc->count == BY_ARRIVAL)
        continue;
      /* The trace may stop between the two blocks.  */
      uint64_t arrivals = graph->blocks.items[arc->to].count;
      if (arc->count > arrivals)
        {
          arc->clamped = arc->count - arrivals;
          arc->count = arrivals;
        }
      unexplained[arc->to] -= MIN (unexplained[arc->to], arc->count);
    }

  if (graph->entry != CFG_NOWHERE)
    {
      graph->entry_count = unexplained[graph->entry];
      unexplained[graph->entry] = 0;
    }
  count_by_arrival (graph, CFG_ARC_TAKEN, unexplained);
  count_by_arrival (graph, CFG_ARC_RESUME, unexplained);
  count_by_arrival (graph, CFG_ARC_THROW, unexplained);
  free (unexplained);
}

/* Fill in GRAPH's PREDS, by a counting sort of the arcs.  */
static void
index_preds (struct cfg *graph)
{
  struct cfg_block *blocks = graph->blocks.items;
  for (size_t i = 0; i < graph->arcs.n; i++)
    if (graph->arcs.items[i].to != CFG_NOWHERE)
      blocks[graph->arcs.items[i].to].n_preds++;
  size_t end = 0;
  for (size_t i = 0; i < graph->blocks.n; i++)
    blocks[i].first_pred = end += blocks[i].n_preds;

  graph->preds = xcalloc (end, sizeof *graph->preds);
  for (size_t i = graph->arcs.n; i-- > 0;)
    if (graph->arcs.items[i].to != CFG_NOWHERE)
      graph->preds[--blocks[graph->arcs.items[i].to].first_pred] = i;
}

void
cfg_init (struct cfg *graph, const struct cfg_image *image,
          const struct cfg_extent *extent)
{
  struct builder b = { .graph = graph, .image = image, .extent = extent };
  *graph = (struct cfg){ 0 };
  disassemble (image, extent, &graph->insns, &b.table_targets);
  add_seen_targets (&b);
  cut_blocks (&b);
  graph->entry = block_starting_at (graph, extent->entry_addr);
  for (size_t i = 0; i < graph->blocks.n; i++)
    add_arcs (&b, &graph->blocks.items[i]);
  count_arrivals (graph);
  index_preds (graph);
  pair_map_fini (&b.table_targets);
}

void
cfg_init_range (struct cfg *graph, const struct cfg_image *image,
                uint64_t start, uint64_t end)
{
  struct source_range range = { start, end };
  cfg_init (graph, image, &(struct cfg_extent){ &range, 1, start });
}

void
cfg_init_scope (struct cfg *graph, const struct cfg_image *image,
                const struct source_scope *scope)
{
  cfg_init (graph, image,
            &(struct cfg_extent){ scope->ranges.items, scope->ranges.n,
                                  scope->entry_pc });
}

void
cfg_fini (struct cfg *graph)
{
  VEC_FINI (&graph->insns);
  VEC_FINI (&graph->blocks);
  VEC_FINI (&graph->arcs);
  free (graph->preds);
  graph->preds = NULL;
}
