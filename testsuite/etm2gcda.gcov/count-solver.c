/* On random small graphs, the solver's counts and margins are those that
   trying every circulation finds.  */

#include "config.h"

#include <limits.h>

#include "etm2gcda/analysis/coverage/count-solver.h"
#include "testsuite/lib/check.h"

enum
{
  N_GRAPHS = 400,
  N_NODES = 4,
  N_ARCS = 7,
  CAPACITY = 3,
  LIMIT = 1000
};

struct arc
{
  uint32_t from, to;
  unsigned least, most, price_below, price_above;
};

/* Return the cost of the COUNTS of ARCS, or UINT_MAX if they do not balance.
 */
static unsigned
cost_of (const struct arc *arcs, const unsigned *counts)
{
  unsigned surplus[N_NODES] = { 0 }, cost = 0;
  for (int i = 0; i < N_ARCS; i++)
    {
      surplus[arcs[i].from] -= counts[i];
      surplus[arcs[i].to] += counts[i];
      if (counts[i] < arcs[i].least)
        cost += arcs[i].price_below * (arcs[i].least - counts[i]);
      if (counts[i] > arcs[i].most)
        cost += arcs[i].price_above * (counts[i] - arcs[i].most);
    }
  for (int node = 0; node < N_NODES; node++)
    if (surplus[node] != 0)
      return UINT_MAX;
  return cost;
}

/* Set BEST[I][N] to the least cost of ARCS with which arc I has the count N.
 */
static void
try_all (const struct arc *arcs, unsigned best[N_ARCS][CAPACITY + 1])
{
  for (int i = 0; i < N_ARCS; i++)
    for (int n = 0; n <= CAPACITY; n++)
      best[i][n] = UINT_MAX;
  for (unsigned choice = 0; choice < 1u << 2 * N_ARCS; choice++)
    {
      unsigned counts[N_ARCS];
      for (int i = 0; i < N_ARCS; i++)
        counts[i] = choice >> 2 * i & CAPACITY;
      unsigned cost = cost_of (arcs, counts);
      for (int i = 0; i < N_ARCS; i++)
        if (cost < best[i][counts[i]])
          best[i][counts[i]] = cost;
    }
}

/* Fill in random ARCS, and return a solver that has them.  */
static struct count_solver *
make_graph (struct arc *arcs, uint64_t *seed)
{
  struct count_solver *solver = count_solver_new (N_NODES);
  for (int i = 0; i < N_ARCS; i++)
    {
      struct arc *arc = &arcs[i];
      *arc = (struct arc){ .from = random_below (seed, N_NODES) };
      arc->to = (arc->from + 1 + random_below (seed, N_NODES - 1)) % N_NODES;
      count_solver_add_arc (solver, arc->from, arc->to, CAPACITY);
      if (random_below (seed, 3) == 0)
        continue;
      arc->least = random_below (seed, CAPACITY + 1);
      arc->most = random_below (seed, CAPACITY + 1);
      arc->price_below = random_below (seed, 20);
      arc->price_above = random_below (seed, 20);
      count_solver_at_least (solver, i, arc->least, arc->price_below);
      count_solver_at_most (solver, i, arc->most, arc->price_above);
    }
  return solver;
}

int
main (void)
{
  uint64_t seed = 1, n_cheapest = 0, n_margins = 0, n_right = 0;
  for (int graph = 0; graph < N_GRAPHS; graph++)
    {
      struct arc arcs[N_ARCS];
      unsigned best[N_ARCS][CAPACITY + 1], counts[N_ARCS], least = UINT_MAX;
      struct count_solver *solver = make_graph (arcs, &seed);
      bool is_solved = count_solver_solve (solver);
      try_all (arcs, best);
      for (int i = 0; i < N_ARCS; i++)
        counts[i] = count_solver_count (solver, i);
      for (int n = 0; n <= CAPACITY; n++)
        least = best[0][n] < least ? best[0][n] : least;
      n_cheapest += is_solved && cost_of (arcs, counts) == least;

      /* The margin of a higher count is only an estimate.  */
      for (int i = 0; i < N_ARCS; i++)
        if (counts[i] <= 1)
          {
            unsigned other = best[i][!counts[i]];
            n_margins++;
            n_right += count_solver_margin (solver, i, LIMIT)
                       == (other == UINT_MAX ? LIMIT : other - least);
          }
      count_solver_free (solver);
    }
  check_equal ("the counts are the cheapest", N_GRAPHS, n_cheapest);
  check ("there are margins to check", n_margins > N_GRAPHS);
  check_equal ("each margin is the cost of the other verdict", n_margins,
               n_right);
  return 0;
}
