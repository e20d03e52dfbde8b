/* Adding up the markers of each statement.  */

#include "config.h"

#include "etm2gcda/analysis/markers/statement-counts.h"

#include "etm2gcda/analysis/markers/hoisting.h"
#include "etm2gcda/analysis/markers/marker-joins.h"
#include "etm2gcda/analysis/markers/vector-factor.h"

enum
{
  /* How many blocks back the marker before a marker is looked for.  */
  LOOK_BACK = 4
};

/* Return the share of the ways to the marker END of BLOCK, or to its end by a
   JUMP, on which STATEMENT is still running.  */
static double
share_continuing (const struct marker_set *set, size_t statement, size_t block,
                  size_t end, bool jump, unsigned depth)
{
  const struct code_map *map = set->map;
  size_t frame = markers_frame (set, statement);
  for (size_t i = end; i-- > set->first_marker[block];)
    {
      const struct marker *marker = &set->markers.items[i];
      size_t inner = markers_frame (set, marker->statement);
      if (!(jump && marker->is_on_arc)
          && (inner == frame || !code_map_frame_within (map, inner, frame)))
        return marker->statement == statement;
    }

  double continuing = 0, total = 0;
  for (size_t i = 0; depth > 0 && i < code_map_n_arrivals (map, block); i++)
    {
      const struct cfg_arc *arc = code_map_arrival (map, block, i);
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

/* Add up the copies of each statement.  The statements of a macro all have
   one place too, so a marker that follows its like does not count.  */
static void
sum_markers (struct marker_set *set)
{
  uint64_t *largest = xcalloc (set->statements.n, sizeof *largest);
  for (size_t i = 0; i < set->markers.n; i++)
    {
      const struct marker *marker = &set->markers.items[i];
      struct statement *statement = &set->statements.items[marker->statement];
      uint64_t count = marker->count * marker->factor;
      if (marker->is_doubtful && marker->block + 1 < set->map->graph.blocks.n)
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
  if (set->map->scheme != DISCRIMINATOR_GCC_16)
    vector_factors_find (set);
  sum_markers (set);
}
