/* Finding where a label was among the markers at its address.  */

#include "config.h"

#include "etm2gcda/analysis/markers/marker-joins.h"

enum
{
  /* How many blocks without markers are looked through.  It bounds the cost
     of the search, and was not tuned.  */
  LOOK_BACK = 4
};

/* Return the last marker that is passed before the end of BLOCK, or NO_INDEX
   if that depends on the path.  */
static size_t
last_marker_by (const struct marker_set *set, size_t block)
{
  for (unsigned step = 0; step < LOOK_BACK; step++)
    {
      if (set->first_marker[block] < set->first_marker[block + 1])
        return set->first_marker[block + 1] - 1;
      if (markers_n_preds (set, block) != 1)
        break;
      block = markers_pred (set, block, 0)->from;
    }
  return NO_INDEX;
}

/* Return whether an arc into BLOCK, other than FALL, has just passed
   another copy of MARKER, as the end of a loop passes its condition.  */
static bool
is_passed_before_jump (const struct marker_set *set, size_t block,
                       const struct cfg_arc *fall, size_t marker)
{
  const struct marker *markers = set->markers.items;
  for (size_t i = 0; i < markers_n_preds (set, block); i++)
    {
      const struct cfg_arc *arc = markers_pred (set, block, i);
      size_t last = arc == fall ? NO_INDEX : last_marker_by (set, arc->from);
      if (last != NO_INDEX && last != marker
          && markers[last].statement == markers[marker].statement)
        return true;
    }
  return false;
}

/* Return whether an arc into BLOCK, other than FALL, comes from within an
   inlined function that STATEMENT calls or opens.  */
static bool
is_jumped_to_from_callee (const struct marker_set *set, size_t block,
                          const struct cfg_arc *fall, size_t statement)
{
  const struct function_view *view = set->view;
  for (size_t i = 0; i < markers_n_preds (set, block); i++)
    {
      const struct cfg_arc *arc = markers_pred (set, block, i);
      size_t jump = markers_last_insn (set, arc->from);
      if (arc != fall && markers_is_part_of (set, jump, statement)
          && (markers_opens_function (set, statement)
              || view->insns[jump].frame != markers_frame (set, statement)))
        return true;
    }
  return false;
}

/* Return the arc that falls into BLOCK if others reach it too, else NULL.  */
static const struct cfg_arc *
fall_into_join (const struct marker_set *set, size_t block)
{
  size_t n_arrivals = markers_n_preds (set, block);
  for (size_t i = 0; n_arrivals > 1 && i < n_arrivals; i++)
    {
      const struct cfg_arc *arc = markers_pred (set, block, i);
      if (arc->from + 1 == block && arc->kind != CFG_ARC_TAKEN
          && arc->kind != CFG_ARC_THROW)
        return arc;
    }
  return NULL;
}

/* Give the value 1 in SUCCESSIONS to each pair of statements whose markers
   are known to follow each other somewhere in the function.  */
static void
find_successions (struct pair_map *successions, const struct marker_set *set)
{
  const struct marker *markers = set->markers.items;
  for (size_t i = 0; i < set->markers.n; i++)
    {
      size_t block = markers[i].block, before = NO_INDEX;
      if (i > set->first_marker[block])
        before = i - 1;
      else if (markers_n_preds (set, block) == 1)
        before = last_marker_by (set, markers_pred (set, block, 0)->from);
      if (before != NO_INDEX)
        *pair_map_at (successions, markers[before].statement,
                      markers[i].statement)
            = 1;
    }
}

/* Return whether an arc into BLOCK, other than FALL, has just passed a
   statement that STATEMENT follows in SUCCESSIONS.  */
static bool
follows_jump (const struct marker_set *set, const struct pair_map *successions,
              size_t block, const struct cfg_arc *fall, size_t statement)
{
  for (size_t i = 0; i < markers_n_preds (set, block); i++)
    {
      const struct cfg_arc *arc = markers_pred (set, block, i);
      size_t last = arc == fall ? NO_INDEX : last_marker_by (set, arc->from);
      if (last != NO_INDEX
          && pair_map_get (successions, set->markers.items[last].statement,
                           statement))
        return true;
    }
  return false;
}

/* Where a label may be among markers: those before SURE are before it, and
   those from AFTER are after it.  */
struct label_bounds
{
  size_t sure, after;
};

/* Narrow BOUNDS on the label of BLOCK by where the statements have code.  */
static void
bound_by_code (struct label_bounds *bounds, const struct marker_set *set,
               size_t block, const struct cfg_arc *fall)
{
  const struct marker *markers = set->markers.items;
  for (size_t i = bounds->sure; i + 1 < bounds->after; i++)
    if (is_jumped_to_from_callee (set, block, fall, markers[i].statement))
      bounds->sure = i + 1;
  for (size_t i = bounds->sure; i < bounds->after; i++)
    if (markers_has_code_in (set, block, markers[i].statement)
        || markers[i].row[1].link_addr != markers[i].row->link_addr)
      bounds->after = i;
    else if (markers_has_code_in (set, fall->from, markers[i].statement))
      bounds->sure = i + 1;
}

/* Return the bounds on the label of BLOCK, which the arc FALL and some jumps
   reach.  */
static struct label_bounds
find_label (const struct marker_set *set, const struct pair_map *successions,
            size_t block, const struct cfg_arc *fall)
{
  const struct marker *markers = set->markers.items;
  size_t first = set->first_marker[block];
  size_t end = markers_leading_end (set, block);
  /* If the fall and a jump pass one statement last, the label is next.  */
  size_t before = last_marker_by (set, fall->from);
  if (before != NO_INDEX && is_passed_before_jump (set, block, fall, before))
    return (struct label_bounds){ first, first };
  for (size_t i = first; i < end; i++)
    if (is_passed_before_jump (set, block, fall, i))
      return (struct label_bounds){ i + 1, i + 1 };

  struct label_bounds bounds = { first, end };
  bound_by_code (&bounds, set, block, fall);
  for (size_t i = MIN (bounds.after + 1, end); i-- > bounds.sure;)
    if (follows_jump (set, successions, block, fall, markers[i].statement))
      return (struct label_bounds){ i, i };
  /* The step of a "for" stays with the condition that follows it.  */
  size_t next = bounds.after;
  if (bounds.sure < next && next < end
      && markers[next - 1].row->line == markers[next].row->line
      && markers[next - 1].row->column > markers[next].row->column)
    bounds.after--;
  return bounds;
}

/* If a loop starts at the function's first instruction, give the markers
   before its label the count of the function's entries.  */
static void
split_at_entry (struct marker_set *set)
{
  const struct cfg *graph = &set->view->graph;
  if (graph->entry == CFG_NOWHERE || markers_n_preds (set, graph->entry) == 0)
    return;
  size_t first = set->first_marker[graph->entry];
  size_t end = markers_leading_end (set, graph->entry);
  size_t label = MIN (first + 1, end);
  for (size_t i = first; i < end; i++)
    if (is_passed_before_jump (set, graph->entry, NULL, i))
      {
        label = i + 1;
        break;
      }
  for (size_t i = first; i < label; i++)
    set->markers.items[i].count = graph->entry_count;
}

void
marker_joins_place (struct marker_set *set)
{
  const struct function_view *view = set->view;
  struct pair_map successions = { 0 };
  find_successions (&successions, set);
  split_at_entry (set);
  for (size_t block = 0; block < view->graph.blocks.n; block++)
    {
      const struct cfg_arc *fall = fall_into_join (set, block);
      if (!fall)
        continue;
      struct label_bounds label = find_label (set, &successions, block, fall);
      for (size_t i = set->first_marker[block]; i < label.after; i++)
        {
          set->markers.items[i].is_on_arc = true;
          set->markers.items[i].is_doubtful = i >= label.sure;
          set->markers.items[i].count = fall->count;
        }
    }
  pair_map_fini (&successions);
  for (size_t i = 0; i < set->markers.n; i++)
    if (set->markers.items[i].is_on_arc)
      set->markers.items[i].block--;
  markers_reindex (set);
}
