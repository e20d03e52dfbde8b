/* The markers of one body by block.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/marker-list.h"

enum
{
  /* So many blocks without markers are looked through along one path.  */
  CHAIN_MAX = 6
};

/* Return whether ROW is the first of one of SCOPE's ranges.  It has the flag
   of a marker whatever it is.  */
static bool
opens_range (const struct source_scope *scope, const struct source_row *row)
{
  for (size_t i = 0; i < scope->ranges.n; i++)
    if (row->link_addr == scope->ranges.items[i].start)
      return row == scope->unit->rows.items || row[-1].end_sequence
             || row[-1].link_addr != row->link_addr;
  return false;
}

/* Return whether a marker at SITE stands for no statement of its own.  */
static bool
is_stray (const struct source_map *map, struct site site)
{
  if (site.statement == NO_INDEX)
    return site.frame == NO_INDEX;
  enum statement_kind kind = source_map_statement (map, site)->kind;
  return kind == STATEMENT_BRACE || kind == STATEMENT_END
         || kind == STATEMENT_FALLTHROUGH
         || (kind == STATEMENT_HEAD
             && (site.frame == 0
                 || body_is_split_part (
                     map->body->view.frames.items[site.frame].scope)));
}

/* Drop the markers of the functions in which only loops have any.  GCC loses
   the others when it makes an instance of a template, and those that it adds
   for a loop then do not stand where its statements do:

       template <class T> void each (T &all) {
         for (auto i = all.begin ();     <- this marker is passed on each trip
              i != all.end (); ++i) ...

   Test: programs/expect/templates.cc.  */
static void
drop_lone_loops (struct marker_list *list)
{
  const size_t *function_of = list->map->body->function_of;
  struct counted_marker *markers = list->counts->markers.items;
  struct u64_map is_marked = { 0 };
  for (size_t i = 0; i < list->counts->markers.n; i++)
    if (markers[i].site.statement == NO_INDEX
        || (markers[i].site.statement != SYNTAX_HEAD
            && !source_map_statement (list->map, markers[i].site)
                    ->is_loop_head))
      *u64_map_at (&is_marked, function_of[markers[i].site.frame]) = 1;

  size_t n = 0;
  for (size_t i = 0; i < list->counts->markers.n; i++)
    if (markers[i].site.statement == SYNTAX_HEAD
        || u64_map_get (&is_marked, function_of[markers[i].site.frame]))
      markers[n++] = markers[i];
  list->counts->markers.n = n;
  u64_map_fini (&is_marked);
}

void
marker_list_fill (struct marker_list *list)
{
  const struct function_view *view = &list->map->body->view;
  for (size_t i = 0; i < view->markers.n; i++)
    {
      const struct source_row *row = view->markers.items[i].row;
      struct site site
          = source_map_find (list->map, view->markers.items[i].frame, row);
      size_t block = cfg_block_at (list->graph, row->link_addr);
      size_t insn = cfg_insn_from (list->graph, row->link_addr);
      if (block == CFG_NOWHERE || insn == list->graph->insns.n
          || is_stray (list->map, site) || opens_range (view->scope, row))
        continue;
      /* The marker of a loop's condition is at its outermost operator.  */
      if (site.statement != NO_INDEX)
        site.statement = source_map_statement (list->map, site)->first_operand;
      uint64_t count = list->graph->insns.items[insn].count;
      VEC_PUSH (&list->counts->markers,
                (struct counted_marker){ .row = row,
                                         .site = site,
                                         .block = block,
                                         .least = count,
                                         .most = count });
    }

  drop_lone_loops (list);

  size_t next = 0;
  for (size_t block = 0; block <= list->graph->blocks.n; block++)
    {
      while (next < list->counts->markers.n
             && list->counts->markers.items[next].block < block)
        next++;
      list->blocks[block] = (struct block_markers){ next, next, 0 };
    }
}

struct site
marker_list_last (const struct marker_list *list, size_t first, size_t end)
{
  while (end-- > first)
    if (!list->counts->markers.items[end].is_speculated)
      return list->counts->markers.items[end].site;
  return NO_SITE;
}

bool
marker_list_falls (const struct cfg_arc *arc)
{
  return arc->from + 1 == arc->to && arc->kind != CFG_ARC_TAKEN
         && arc->kind != CFG_ARC_THROW;
}

struct site
marker_list_before (const struct marker_list *list, size_t block, size_t end,
                    bool may_branch)
{
  for (unsigned step = 0; step < CHAIN_MAX; step++)
    {
      const struct cfg_block *code = &list->graph->blocks.items[block];
      struct site site
          = marker_list_last (list, list->blocks[block].first, end);
      if (site.frame != NO_INDEX)
        return site;
      if (block == list->graph->entry && code->n_preds == 0)
        return list->map->frames[0].syntax ? OUTER_HEAD : NO_SITE;
      if (code->n_preds != 1)
        break;
      const struct cfg_arc *arc = cfg_pred (list->graph, code, 0);
      if (!may_branch && arc->kind != CFG_ARC_FALL
          && arc->kind != CFG_ARC_RESUME)
        break;
      block = arc->from;
      end = list->blocks[block + 1].first;
    }
  return NO_SITE;
}

struct site
marker_list_after (const struct marker_list *list, size_t block, size_t first)
{
  for (unsigned step = 0; step < CHAIN_MAX; step++)
    {
      const struct cfg_block *code = &list->graph->blocks.items[block];
      if (first < list->blocks[block + 1].first)
        return list->counts->markers.items[first].site;
      if (code->n_arcs != 1)
        break;
      const struct cfg_arc *arc = cfg_succ (list->graph, code, 0);
      block = arc->to;
      if (block == CFG_NOWHERE)
        return list->map->frames[0].syntax ? OUTER_HEAD : NO_SITE;
      first = marker_list_falls (arc) ? list->blocks[block].first
                                      : list->blocks[block].after_label;
    }
  return NO_SITE;
}

bool
marker_list_same_statement (const struct marker_list *list, struct site a,
                            struct site b)
{
  const size_t *function_of = list->map->body->function_of;
  return a.statement != NO_INDEX && a.statement == b.statement
         && function_of[a.frame] == function_of[b.frame];
}
