/* How often each of GCLIST's markers was passed for its own statement.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/marker-counts.h"

#include "etm2gcda/analysis/coverage/marker-labels.h"
#include "etm2gcda/analysis/coverage/speculation.h"

enum
{
  /* So many blocks are looked through for the markers before another.  */
  WALK_MAX = 64,
  /* One lost marker, that of a threaded test, is common.  After a succession
     that needs more, the marker at its end may be the stray one.  */
  STRAY_COST = 2
};

/* Take in that MARKER followed one at the site LAST, up to COUNT times.  */
static void
add_succession (struct marker_list *list, struct site last,
                struct counted_marker *marker, uint64_t count)
{
  struct succession way
      = successions_explain (&list->successions, last, marker->site);
  if (way.is_repeat)
    marker->most -= MIN (marker->most, count);
  /* Either markers were lost on the way, or this one has strayed.  That of an
     empty macro does so most readily.  */
  bool is_empty
      = marker->site.statement != NO_INDEX
        && source_map_statement (list->map, marker->site)->may_be_macro
        && !successions_has_code (&list->successions, marker->site);
  if (way.is_repeat || way.cost >= (is_empty ? 1 : STRAY_COST))
    marker->least -= MIN (marker->least, count);
  for (size_t i = 0; i < list->successions.findings.n; i++)
    VEC_PUSH (&list->counts->findings,
              (struct counted_finding){ list->successions.findings.items[i],
                                        count });
}

/* Add the successions that lead to MARKER through the start of BLOCK, up to
   COUNT times.  If IS_ABOVE_LABEL, only the path from above does so.  */
static void
walk_back (struct marker_list *list, size_t block,
           struct counted_marker *marker, uint64_t count, bool is_above_label)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  struct site above = is_above_label
                          ? NO_SITE
                          : marker_list_last (list, list->blocks[block].first,
                                              list->blocks[block].after_label);
  if (block == list->graph->entry && list->graph->entry_count > 0
      && list->map->frames[0].syntax
      && !body_is_split_part (list->map->body->view.scope))
    add_succession (list, above.frame == NO_INDEX ? OUTER_HEAD : above, marker,
                    MIN (count, list->graph->entry_count));

  for (size_t i = 0; i < code->n_preds; i++)
    {
      const struct cfg_arc *arc = cfg_pred (list->graph, code, i);
      if (arc->count == 0 || arc->kind == CFG_ARC_THROW
          || (is_above_label && !marker_list_falls (arc)))
        continue;
      struct block_markers *from = &list->blocks[arc->from];
      struct site last
          = marker_list_falls (arc) && above.frame != NO_INDEX
                ? above
                : marker_list_last (list, from->after_label, from[1].first);
      if (last.frame != NO_INDEX)
        add_succession (list, last, marker, MIN (count, arc->count));
      else if (from->walk != list->n_walks && list->walk_left > 0)
        {
          from->walk = list->n_walks;
          list->walk_left--;
          walk_back (list, arc->from, marker, count, false);
        }
    }
}

/* Add the successions that lead to MARKER, which stands in BLOCK where the
   marker INDEX does.  */
static void
check_marker (struct marker_list *list, size_t block, size_t index,
              struct counted_marker *marker)
{
  const struct block_markers *own = &list->blocks[block];
  bool is_above_label = index < own->after_label;
  struct site last = marker_list_last (
      list, is_above_label ? own->first : own->after_label, index);
  list->n_walks++;
  list->walk_left = WALK_MAX;
  if (last.frame != NO_INDEX)
    add_succession (list, last, marker, marker->most);
  else
    walk_back (list, block, marker, marker->most, is_above_label);
}

static void
check_block (struct marker_list *list, size_t block)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  size_t end = list->blocks[block + 1].first;
  for (size_t i = list->blocks[block].first; i < end; i++)
    {
      struct counted_marker *marker = &list->counts->markers.items[i];
      if (marker->most > 0 && !marker->is_speculated)
        check_marker (list, block, i, marker);
      marker->has_twin
          = successions_has_twin (&list->successions, marker->site);
    }

  for (size_t i = 0; i < code->n_arcs && list->map->frames[0].syntax; i++)
    {
      const struct cfg_arc *arc = cfg_succ (list->graph, code, i);
      struct counted_marker exit = { .site = OUTER_HEAD, .most = arc->count };
      if (arc->to == CFG_NOWHERE && arc->kind == CFG_ARC_TAKEN
          && arc->count > 0
          && (code->ends != CFG_END_TAIL_CALL
              || list->blocks[block + 1].after_label == end))
        check_marker (list, block, end, &exit);
    }
}

void
marker_counts_init (struct marker_counts *counts, const struct source_map *map)
{
  const struct cfg *graph = &map->body->view.graph;
  struct marker_list list = { .counts = counts, .map = map, .graph = graph };
  *counts = (struct marker_counts){ 0 };
  list.blocks = xcalloc (graph->blocks.n + 1, sizeof *list.blocks);
  marker_list_fill (&list);

  struct site *sites = xcalloc (counts->markers.n, sizeof *sites);
  bool any_ran = false;
  for (size_t i = 0; i < counts->markers.n; i++)
    {
      sites[i] = counts->markers.items[i].site;
      any_ran |= counts->markers.items[i].most > 0;
    }
  if (any_ran)
    {
      successions_init (&list.successions, map, sites, counts->markers.n);
      for (size_t block = 0; block < graph->blocks.n; block++)
        {
          marker_labels_place (&list, block);
          speculation_find (&list, block);
        }
      for (size_t block = 0; block < graph->blocks.n; block++)
        check_block (&list, block);
      successions_fini (&list.successions);
    }
  free (sites);
  free (list.blocks);
}

void
marker_counts_fini (struct marker_counts *counts)
{
  VEC_FINI (&counts->markers);
  VEC_FINI (&counts->findings);
}
