/* Which of the markers at the start of a block lie before its label.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/marker-labels.h"

#include <limits.h>

enum
{
  /* The label is looked for among so many markers of one address, and by so
     many of the jumps to it.  */
  LABEL_PLACES_MAX = 64,
  LABEL_JUMPS_MAX = 8
};

/* Return what it costs to explain the jumps to BLOCK if its label lies just
   before the marker PLACE.  */
static unsigned
label_cost (struct marker_list *list, size_t block, size_t place)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  struct site next = marker_list_after (list, block, place);
  unsigned cost = 0;
  for (size_t i = 0; i < MIN (code->n_preds, LABEL_JUMPS_MAX); i++)
    {
      const struct cfg_arc *arc = cfg_pred (list->graph, code, i);
      struct site last = marker_list_before (
          list, arc->from, list->blocks[arc->from + 1].first, true);
      if (marker_list_falls (arc) || arc->kind == CFG_ARC_THROW
          || last.frame == NO_INDEX)
        continue;
      if (next.frame != NO_INDEX)
        {
          struct succession way
              = successions_explain (&list->successions, last, next);
          cost += MIN (way.cost, SUCCESSION_IMPOSSIBLE) + way.is_repeat;
        }
      else if (!marker_list_same_statement (
                   list, last, list->counts->markers.items[place - 1].site))
        /* The jump would land within the statement of the last marker.  */
        cost += 2;
    }
  return cost;
}

/* Set *COUNT to how often the code above BLOCK went on to the markers at its
   start.  Return false if it cannot do that.  Those after a tail call stand
   for what the source does when the call is back.  */
static bool
count_from_above (const struct marker_list *list, size_t block,
                  uint64_t *count)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  *count = list->graph->entry_count;
  if (block == list->graph->entry)
    return true;
  if (block == 0 || code[-1].end != code->start)
    return false;
  *count = code[-1].calls;
  if (code[-1].ends == CFG_END_TAIL_CALL)
    return true;
  for (size_t i = 0; i < code[-1].n_arcs; i++)
    if (marker_list_falls (cfg_succ (list->graph, &code[-1], i)))
      {
        *count = cfg_succ (list->graph, &code[-1], i)->count;
        return true;
      }
  return false;
}

void
marker_labels_place (struct marker_list *list, size_t block)
{
  const struct cfg_block *code = &list->graph->blocks.items[block];
  struct counted_marker *markers = list->counts->markers.items;
  size_t first = list->blocks[block].first, end = first;
  while (end < list->blocks[block + 1].first
         && markers[end].row->link_addr == code->start)
    end++;
  uint64_t above;
  if (end == first || !count_from_above (list, block, &above)
      || above == code->count)
    return;

  size_t earliest = code->n_preds == 0 ? end : first, latest = end;
  unsigned best = UINT_MAX;
  for (size_t place = earliest;
       place <= end && end - first <= LABEL_PLACES_MAX; place++)
    {
      unsigned cost = label_cost (list, block, place);
      earliest = cost < best ? place : earliest;
      latest = cost <= best ? place : latest;
      best = MIN (best, cost);
    }
  list->blocks[block].after_label = earliest;
  for (size_t i = first; i < latest; i++)
    {
      markers[i].least = i < earliest ? above : MIN (above, code->count);
      markers[i].most = i < earliest ? above : MAX (above, code->count);
    }
}
