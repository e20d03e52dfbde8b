/* What optimised code shows of how often its source ran.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/observations.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/marker-counts.h"
#include "etm2gcda/analysis/coverage/speculation.h"
#include "etm2gcda/source/library-functions.h"

/* The earliest statement of a frame that surely runs when a block does.  */
struct anchor
{
  size_t block;            /* This is 1 + the index of the block.  */
  uint32_t n_forks_before; /* This is the statement's.  */
};

/* What the code shows of how often an inlined frame was entered.  */
struct frame_entry
{
  bool is_marked;        /* The entry has markers.  */
  uint64_t least, most;  /* These add up the markers' counts.  */
  bool is_assumed;       /* One of those markers is.  */
  bool has_run_in_place; /* Code of the frame ran, and not ahead of a test.  */
};

struct observer
{
  observations *all;
  const struct source_map *map;
  const struct body *body;
  const struct cfg *graph;
  struct marker_counts marked;
  size_t next_marker; /* The first that is not in an earlier block.  */
  /* The current block has an instruction that depends on the flags.  */
  bool uses_flags;
  bool is_last_stretch; /* The current block tests nothing, and returns.  */
  struct frame_entry *entries; /* One for each frame.  */
  struct anchor *anchors;      /* One for each frame.  */
};

bool
observation_may_call (const struct observation *call, const struct token *name)
{
  return !call->callee_name
         || memmem (call->callee_name, strlen (call->callee_name), name->text,
                    name->length);
}

/* Add an observation of KIND at SITE, and return it.  ROW may be NULL.  */
static struct observation *
add (struct observer *o, enum observation_kind kind, struct site site,
     const struct source_row *row, uint64_t count)
{
  VEC_PUSH (o->all,
            (struct observation){
                .kind = kind,
                .function = o->body->function_of[site.frame],
                .statement = site.statement,
                .file = row ? row->file : NULL,
                .line = row ? row->line : 0,
                .column = row ? row->column : 0,
                .least = count,
                .most = count,
                .instance = o->body->view.frames.items[site.frame].scope });
  return &o->all->items[o->all->n - 1];
}

static void
add_markers (struct observer *o)
{
  static const enum observation_kind kind_of[]
      = { [FINDING_SKIPPED] = OBSERVED_SKIP,
          [FINDING_SHARED] = OBSERVED_SHARING,
          [FINDING_UNSURE] = OBSERVED_UNSURE,
          [FINDING_ESCAPE] = OBSERVED_ESCAPE };
  for (size_t i = 0; i < o->marked.markers.n; i++)
    {
      const struct counted_marker *marker = &o->marked.markers.items[i];
      struct observation *added
          = add (o, OBSERVED_MARKER, marker->site, marker->row, marker->most);
      added->least = marker->least;
      added->may_be_shared = marker->has_twin;
      added->is_assumed = marker->is_assumed;
      if (marker->site.statement == SYNTAX_HEAD)
        {
          struct frame_entry *entry = &o->entries[marker->site.frame];
          entry->is_marked = true;
          entry->least += marker->least;
          entry->most += marker->most;
          entry->is_assumed |= marker->is_assumed && marker->most > 0;
        }
    }
  for (size_t i = 0; i < o->marked.findings.n; i++)
    {
      const struct counted_finding *found = &o->marked.findings.items[i];
      add (o, kind_of[found->finding.kind], found->finding.site, NULL,
           found->count);
    }
}

static enum observation_kind
kind_of_last (const struct cfg *graph, const struct cfg_block *block)
{
  if (block->ends == CFG_END_CALL || block->ends == CFG_END_TAIL_CALL)
    return callee_is_unseen (block->callee) ? OBSERVED_CODE : OBSERVED_CALL;
  return block->ends == CFG_END_TABLE
                 || (cfg_last_insn (graph, block)->insn.is_conditional
                     && block->n_arcs > 1)
             ? OBSERVED_BRANCH
             : OBSERVED_CODE;
}

/* Note that SITE, and the statements that call its frame, run when BLOCK does.
 */
static void
add_anchor (struct observer *o, size_t block, struct site site)
{
  for (; site.frame != NO_INDEX; site = source_map_caller (o->map, site.frame))
    {
      struct anchor *anchor = &o->anchors[site.frame];
      if (site.statement == NO_INDEX)
        continue;
      uint32_t n_forks = source_map_statement (o->map, site)->n_forks_before;
      if (anchor->block == block + 1 && anchor->n_forks_before <= n_forks)
        return;
      *anchor = (struct anchor){ block + 1, n_forks };
    }
}

static void
find_anchors (struct observer *o, size_t index)
{
  const struct cfg_block *block = &o->graph->blocks.items[index];
  if (index == o->graph->entry && o->map->frames[0].syntax)
    add_anchor (o, index, (struct site){ 0, SYNTAX_HEAD });
  for (; o->next_marker < o->marked.markers.n
         && o->marked.markers.items[o->next_marker].block <= index;
       o->next_marker++)
    add_anchor (o, index, o->marked.markers.items[o->next_marker].site);

  size_t last = block->first_insn + block->n_insns - 1;
  for (size_t i = block->first_insn; i <= last; i++)
    {
      struct site site = o->map->insn_sites[i];
      if (site.statement != NO_INDEX
          && ((i == last && kind_of_last (o->graph, block) != OBSERVED_CODE)
              || function_syntax_is_fork (
                  o->map->frames[site.frame].syntax,
                  source_map_statement (o->map, site)->to)))
        {
          add_anchor (o, index, site);
          o->is_last_stretch &= i == last;
        }
    }
}

/* Return whether instruction INDEX of BLOCK may run ahead of a test that
   guards its statement:

       if (err)              movs r0, #5     <- this is the return's
         return 5;           cbnz r3, out

   It may if the block also has an earlier statement, with a test between the
   two.  But a store is not moved so, and neither is code in a block that
   returns without testing anything.  Test: programs/expect/hoisted-code.c.  */
static bool
is_hoisted (const struct observer *o, size_t block, size_t index)
{
  struct site site = o->map->insn_sites[index];
  const struct cfg_insn *at = &o->graph->insns.items[index];
  if (o->is_last_stretch
      || (effects_store_off_stack (&at->insn, at->isa) && !o->uses_flags))
    return false;
  if (site.statement == NO_INDEX)
    {
      /* Without the source, go by the line of a forward branch.  */
      const struct cfg_block *code = &o->graph->blocks.items[block];
      const struct source_row *row = body_row (o->body, index);
      const struct source_row *branch = body_last_row (o->body, code);
      return kind_of_last (o->graph, code) == OBSERVED_BRANCH
             && row->file == branch->file && row->line > branch->line;
    }
  for (; site.frame != NO_INDEX; site = source_map_caller (o->map, site.frame))
    if (site.statement != NO_INDEX && o->anchors[site.frame].block == block + 1
        && o->anchors[site.frame].n_forks_before
               < source_map_statement (o->map, site)->n_forks_before)
      return true;
  return false;
}

/* Add instruction INDEX of BLOCK, which is no call and no branch.  */
static struct observation *
add_plain_insn (struct observer *o, size_t block, size_t index)
{
  const struct image_profile *part = o->body->context->image->part;
  const struct cfg_insn *at = &o->graph->insns.items[index];
  struct observation *added = add (o, OBSERVED_CODE, o->map->insn_sites[index],
                                   body_row (o->body, index), at->count);
  if (at->insn.is_conditional && image_profile_knows_conditions (part))
    {
      added->kind = OBSERVED_CONDITIONAL;
      added->least -= MIN (at->count, pair_map_get (&part->failed_conditions,
                                                    at->link_addr, 0));
      added->most = added->least;
    }
  else if (insn_depends_on_flags (at) || is_hoisted (o, block, index))
    added->least = 0;
  return added;
}

/* Add the call that ends BLOCK, and has no line: Clang gives none to a call
   that stands for those of several statements.  */
static void
add_merged_call (struct observer *o, const struct cfg_block *block)
{
  size_t frame
      = o->body->view.insns[block->first_insn + block->n_insns - 1].frame;
  for (; frame != NO_INDEX; frame = source_map_caller (o->map, frame).frame)
    if (o->body->function_of[frame] != NO_INDEX)
      add (o, OBSERVED_CALL, (struct site){ frame, NO_INDEX }, NULL,
           block->calls)
          ->callee_name
          = block->callee;
}

static void
add_code (struct observer *o, size_t index)
{
  const struct cfg_block *block = &o->graph->blocks.items[index];
  size_t last = block->first_insn + block->n_insns - 1;
  o->uses_flags = speculation_uses_flags (o->graph, block);
  o->is_last_stretch = !o->uses_flags && block->n_arcs == 1
                       && cfg_succ (o->graph, block, 0)->to == CFG_NOWHERE;
  find_anchors (o, index);
  for (size_t i = block->first_insn; i <= last; i++)
    {
      const struct cfg_insn *at = &o->graph->insns.items[i];
      const struct source_row *row = body_row (o->body, i);
      struct site site = o->map->insn_sites[i];
      enum observation_kind kind
          = i == last ? kind_of_last (o->graph, block) : OBSERVED_CODE;
      if (site.frame == NO_INDEX && kind == OBSERVED_CALL)
        add_merged_call (o, block);
      if (site.frame == NO_INDEX
          || (kind == OBSERVED_CODE && i > block->first_insn
              && row == body_row (o->body, i - 1)
              && !insn_depends_on_flags (at - 1)
              && !effects_store_off_stack (&at->insn, at->isa)))
        continue;
      struct observation *added
          = kind == OBSERVED_CODE   ? add_plain_insn (o, index, i)
            : kind == OBSERVED_CALL ? add (o, kind, site, row, block->calls)
                                    : add (o, kind, site, row, at->count);
      added->may_be_shared
          = block->n_preds > 1
            && (kind == OBSERVED_CODE || body_is_by_gcc (o->body))
            && (site.statement == NO_INDEX
                || !source_map_statement (o->map, site)->follows_join);
      added->callee_name = block->callee;
      for (size_t frame = site.frame;
           added->least > 0 && !added->may_be_shared && frame != NO_INDEX
           && !o->entries[frame].has_run_in_place;
           frame = source_map_caller (o->map, frame).frame)
        o->entries[frame].has_run_in_place = true;
    }
}

/* Add an observation of KIND for the statement of instruction INDEX, and for
   each that calls it.  */
static void
add_to_callers (struct observer *o, enum observation_kind kind, size_t index,
                uint64_t count)
{
  const struct function_view *view = &o->body->view;
  struct site site = o->map->insn_sites[index];
  if (site.frame == NO_INDEX)
    site.frame = view->insns[index].frame;
  for (; count > 0 && site.frame != NO_INDEX;
       site = source_map_caller (o->map, site.frame))
    if (o->body->function_of[site.frame] != NO_INDEX)
      add (o, kind, site, NULL, count);
}

static uint64_t
difference (uint64_t a, uint64_t b)
{
  return MAX (a, b) - MIN (a, b);
}

/* Add the runs that begin or end within block INDEX.  */
static void
add_imbalance (struct observer *o, size_t index)
{
  const struct cfg_block *block = &o->graph->blocks.items[index];
  size_t last = block->first_insn + block->n_insns - 1;
  uint64_t arrived = index == o->graph->entry ? o->graph->entry_count : 0;
  for (size_t i = 0; i < block->n_preds; i++)
    arrived += cfg_pred (o->graph, block, i)->count;
  if (!block->is_landing_pad)
    add_to_callers (o, OBSERVED_GAP, block->first_insn,
                    block->count - MIN (block->count, arrived));
  for (size_t i = block->first_insn; i < last; i++)
    add_to_callers (o, OBSERVED_GAP, i,
                    difference (o->graph->insns.items[i].count,
                                o->graph->insns.items[i + 1].count));

  uint64_t reached = o->graph->insns.items[last].count, left = 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    if (cfg_succ (o->graph, block, i)->kind != CFG_ARC_THROW)
      left += cfg_succ (o->graph, block, i)->count;
  add_to_callers (o,
                  block->ends == CFG_END_CALL && left < reached
                      ? OBSERVED_UNRETURNED
                      : OBSERVED_GAP,
                  last, difference (reached, left));
}

static void
add_entry (struct observer *o, size_t frame)
{
  const struct source_scope *scope = o->body->view.frames.items[frame].scope;
  const struct source_function *function = scope->function;
  struct site site
      = { frame, o->map->frames[frame].syntax ? SYNTAX_HEAD : NO_INDEX };
  struct source_row place = { .file = function->decl_file,
                              .line = function->decl_line,
                              .column = function->decl_column };
  if (body_is_split_part (scope))
    return;
  if (frame == 0)
    {
      add (o, OBSERVED_ENTRY, site, &place, o->graph->entry_count);
      return;
    }

  /* The entry of an instance that has lost its code may be the very end.  */
  size_t index = cfg_insn_from (o->graph, scope->entry_pc);
  uint64_t count
      = index < o->graph->insns.n ? o->graph->insns.items[index].count : 0;
  if (o->body->function_of[frame] != NO_INDEX)
    add (o, OBSERVED_INLINE_ENTRY, site, &place, count);

  struct site caller = source_map_caller (o->map, frame);
  if (!scope->call_file || !scope->call_line
      || o->body->function_of[caller.frame] == NO_INDEX)
    return;
  place = (struct source_row){ .file = scope->call_file,
                               .line = scope->call_line,
                               .column = scope->call_column };
  struct observation *call
      = add (o, OBSERVED_INLINED_CALL, caller, &place, count);
  const struct frame_entry *entry = &o->entries[frame];
  if (entry->is_marked)
    {
      call->least = entry->least;
      call->most = entry->most;
    }
  else
    call->least = entry->has_run_in_place ? MAX (count, 1) : 0;
  call->most = MAX (call->most, call->least);
  call->is_assumed = entry->is_assumed || !entry->is_marked;
  call->callee_name = function->name;
  call->callee_instance = scope;
  call->callee = o->body->function_of[frame];
}

void
observations_add (observations *all, const struct source_map *map)
{
  const struct body *body = map->body;
  struct observer o
      = { .all = all, .map = map, .body = body, .graph = &body->view.graph };
  o.anchors = xcalloc (body->view.frames.n, sizeof *o.anchors);
  o.entries = xcalloc (body->view.frames.n, sizeof *o.entries);
  marker_counts_init (&o.marked, map);
  add_markers (&o);
  for (size_t i = 0; i < o.graph->blocks.n; i++)
    {
      add_code (&o, i);
      add_imbalance (&o, i);
    }
  for (size_t i = 0; i < body->view.frames.n; i++)
    add_entry (&o, i);
  marker_counts_fini (&o.marked);
  free (o.entries);
  free (o.anchors);
}
