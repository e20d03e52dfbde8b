/* Whatever counts a random graph starts with, balancing makes them solvable
   and only lowers them; and it leaves those of whole runs alone.  */

#include "config.h"

#include "etm2gcda/analysis/notes/conserve.h"
#include "testsuite/lib/check.h"

enum
{
  N_GRAPHS = 2000,
  N_BLOCKS = 12,
  MAX_ARCS = 3 * N_BLOCKS,
  N_RUNS = 5
};

/* Each block leads to the next.  Some are calls, and some branch anywhere.  */
static void
make_function (struct gcno_function *function, uint64_t *seed)
{
  function->n_blocks = N_BLOCKS;
  VEC_PUSH (&function->arcs, (struct gcno_arc){ GCNO_ENTRY_BLOCK, 2, 0 });
  for (uint32_t at = 2; at < N_BLOCKS; at++)
    {
      uint32_t next = at + 1 < N_BLOCKS ? at + 1 : GCNO_EXIT_BLOCK;
      VEC_PUSH (&function->arcs, (struct gcno_arc){ at, next, 0 });
      unsigned kind = random_below (seed, 4);
      if (kind == 0)
        VEC_PUSH (&function->arcs,
                  (struct gcno_arc){ at, GCNO_EXIT_BLOCK, GCNO_ARC_FAKE });
      else if (kind == 1)
        VEC_PUSH (
            &function->arcs,
            (struct gcno_arc){ at, 2 + random_below (seed, N_BLOCKS - 2), 0 });
    }
}

/* Walk from the entry until the exit, or a call that does not return.  */
static void
run (const struct notes_graph *graph, uint64_t *counts, uint64_t *endings,
     uint64_t *seed)
{
  for (uint32_t at = GCNO_ENTRY_BLOCK; at != GCNO_EXIT_BLOCK;)
    {
      const struct notes_block *block = &graph->blocks[at];
      if (block->may_stop && random_below (seed, 8) == 0)
        {
          endings[at]++;
          return;
        }
      uint32_t arc = block->first_arc + random_below (seed, block->n_arcs);
      counts[arc]++;
      at = graph->arcs.items[arc].to;
    }
  endings[GCNO_EXIT_BLOCK]++;
}

static bool
is_solvable (const struct notes_graph *graph, const uint64_t *counts)
{
  uint64_t net[N_BLOCKS] = { 0 };
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      net[graph->arcs.items[i].from] -= counts[i];
      net[graph->arcs.items[i].to] += counts[i];
    }
  for (uint32_t at = 2; at < N_BLOCKS; at++)
    if (net[at] != 0 && !graph->blocks[at].may_stop)
      return false;
  return true;
}

int
main (void)
{
  bool keeps_whole = true, solvable = true, only_lowers = true;
  uint64_t seed = 1;
  for (int i = 0; i < N_GRAPHS; i++)
    {
      struct gcno_function function = { 0 };
      struct notes_graph graph;
      make_function (&function, &seed);
      notes_graph_init (&graph, &function);

      uint64_t counts[MAX_ARCS] = { 0 }, endings[N_BLOCKS] = { 0 };
      for (int j = 0; j < N_RUNS; j++)
        run (&graph, counts, endings, &seed);
      keeps_whole &= !conserve_counts (&graph, counts, endings);

      uint64_t cut[MAX_ARCS];
      for (size_t j = 0; j < graph.arcs.n; j++)
        cut[j] = counts[j] = random_below (&seed, counts[j] + 1);
      conserve_counts (&graph, counts, endings);
      solvable &= is_solvable (&graph, counts);
      for (size_t j = 0; j < graph.arcs.n; j++)
        only_lowers &= counts[j] <= cut[j];

      notes_graph_fini (&graph);
      VEC_FINI (&function.arcs);
    }
  check ("whole runs are left alone", keeps_whole);
  check ("what enters a block leaves it", solvable);
  check ("no count rises", only_lowers);
  return 0;
}
