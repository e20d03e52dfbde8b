/* Putting hoisted markers back with their instructions.  */

#include "config.h"

#include "etm2gcda/analysis/markers/hoisting.h"

#include "etm2gcda/analysis/markers/region.h"

enum
{
  /* The most instructions of a loop that GCC schedules as a whole: the 100 of
     --param=max-sched-region-insns, with room for spill code.  */
  SCHEDULED_INSNS = 128
};

/* Return whether BLOCK ends in a test that STATEMENT makes.  */
static bool
has_test_in (const struct marker_set *set, size_t block, size_t statement)
{
  const struct cfg_block *code = markers_block (set, block);
  return code->n_arcs > 1 && code->ends != CFG_END_CALL
         && markers_is_part_of (set, markers_last_insn (set, block),
                                statement);
}

/* Return the block of LOOP that MARKER was hoisted from, or
   NO_INDEX.  */
static size_t
home_of_marker (const struct marker_set *set, const struct marker *marker,
                const struct region *loop)
{
  bool follows = markers_follows_test (set, marker->block, marker->statement);
  struct region after = { { marker->block }, 1 };
  size_t home = NO_INDEX;
  for (size_t i = 0; i < after.n; i++)
    {
      size_t block = after.blocks[i];
      const struct cfg_block *code = markers_block (set, block);
      if (i > 0
          && (!region_has (loop, block) || block == loop->blocks[0]
              || code->count > marker->count
              || markers_in_block (set, block, marker->statement)))
        continue;
      if (has_test_in (set, block, marker->statement))
        return i > 0 ? block : NO_INDEX;
      if (i > 0 && follows
          && markers_has_code_in (set, block, marker->statement))
        home = block;
      region_add_successors (&after, &set->view->graph, block);
    }
  return home;
}

static bool
is_scheduled_whole (const struct function_view *view,
                    const struct region *loop)
{
  size_t n_insns = 0;
  for (size_t i = 0; i < loop->n; i++)
    n_insns += view->graph.blocks.items[loop->blocks[i]].n_insns;
  return loop->n > 1 && n_insns <= SCHEDULED_INSNS;
}

/* Move the markers at the top of BLOCK, of LOOP, to the blocks that they
   were hoisted from.  */
static void
lower_from_block (struct marker_set *set, const struct region *loop,
                  size_t block)
{
  const struct cfg_block *code = markers_block (set, block);
  if (code->count == 0 || code->ends != CFG_END_CONDITION)
    return;
  size_t end = markers_leading_end (set, block);
  for (size_t i = set->first_marker[block]; i < end; i++)
    {
      struct marker *marker = &set->markers.items[i];
      size_t home = marker->block == block ? home_of_marker (set, marker, loop)
                                           : NO_INDEX;
      if (home != NO_INDEX)
        {
          marker->block = home;
          marker->count = markers_block (set, home)->count;
        }
    }
}

void
hoisting_undo (struct marker_set *set)
{
  const struct function_view *view = set->view;
  for (size_t header = 0; header < view->graph.blocks.n; header++)
    {
      if (markers_block (set, header)->count == 0)
        continue;
      struct region loop = region_loop (&view->graph, header);
      if (is_scheduled_whole (view, &loop))
        for (size_t i = 0; i < loop.n; i++)
          lower_from_block (set, &loop, loop.blocks[i]);
    }
  markers_reindex (set);
}
