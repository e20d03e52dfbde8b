/* Adding up the markers of each statement.  */

#include "config.h"

#include "etm2gcda/analysis/markers/statement-counts.h"

#include "etm2gcda/analysis/markers/hoisting.h"
#include "etm2gcda/analysis/markers/marker-joins.h"
#include "etm2gcda/analysis/markers/vector-factor.h"

enum
{
  /* How many blocks back the previous marker is looked for.  The search forks
     at each join, so this bounds its cost; it was not tuned.  */
  LOOK_BACK = 4
};

/* Return the share of the arrivals at marker END of BLOCK that last passed a
   marker of STATEMENT.  If JUMP, BLOCK is left by a jump, so the markers on
   its fall-through arc are not passed.  Look through at most DEPTH blocks.  */
static double
share_continuing (const struct marker_set *set, size_t statement, size_t block,
                  size_t end, bool jump, unsigned depth)
{
  const struct function_view *view = set->view;
  size_t frame = markers_frame (set, statement);
  for (size_t i = end; i-- > set->first_marker[block];)
    {
      const struct marker *marker = &set->markers.items[i];
      size_t inner = markers_frame (set, marker->statement);
      if (!(jump && marker->is_on_arc)
          && (inner == frame
              || !function_view_frame_within (view, inner, frame)))
        return marker->statement == statement;
    }

  double continuing = 0, total = 0;
  for (size_t i = 0; depth > 0 && i < markers_n_preds (set, block); i++)
    {
      const struct cfg_arc *arc = markers_pred (set, block, i);
      total += (double)arc->count;
      if (arc->count > 0)
        continuing
            += (double)arc->count
               * share_continuing (set, statement, arc->from,
                                   set->first_marker[arc->from + 1],
                                   arc->kind == CFG_ARC_TAKEN, depth - 1);
    }
  return total > 0 ? continuing / total : 0;
}

/* Add up the copies of each statement.  The statements of a macro all have one
   line and column:

       #define THREE_STEPS(x) do { a = x; b = x; c = x; } while (0)
       ...
       THREE_STEPS (1);        <- three markers, but one run of the line

   So a marker that follows another of the same statement does not count.
   Test: etm2gcda.fdo/copied-code.sh.  */
static void
sum_markers (struct marker_set *set)
{
  uint64_t *largest = xcalloc (set->statements.n, sizeof *largest);
  for (size_t i = 0; i < set->markers.n; i++)
    {
      const struct marker *marker = &set->markers.items[i];
      struct statement *statement = &set->statements.items[marker->statement];
      uint64_t count = marker->count * marker->factor;
      if (marker->is_doubtful && marker->block + 1 < set->view->graph.blocks.n)
        {
          uint64_t if_after = markers_block (set, marker->block + 1)->count;
          statement->doubt += if_after - MIN (if_after, marker->count);
        }
      if (count == 0)
        continue;
      double repeats = (double)count
                       * share_continuing (set, marker->statement,
                                           marker->block, i, false, LOOK_BACK);
      if (repeats < (double)count)
        statement->count += count - (uint64_t)(repeats + 0.5);
      largest[marker->statement] = MAX (largest[marker->statement], count);
    }
  for (size_t i = 0; i < set->statements.n; i++)
    set->statements.items[i].count
        = MAX (set->statements.items[i].count, largest[i]);
  free (largest);
}

void
statement_counts_sum (struct marker_set *set)
{
  marker_joins_place (set);
  hoisting_undo (set);
  vector_factors_find (set);
  sum_markers (set);
}
