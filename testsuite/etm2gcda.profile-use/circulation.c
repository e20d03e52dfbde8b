/* On random graphs the solver conserves flow, keeps to the lower bounds, and
   finds the least cost, however large the counts.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/circulation.h"
#include "testsuite/lib/check.h"

enum
{
  N_GRAPHS = 2000,
  N_NODES = 9,
  N_ARCS = 24
};

/* The first arcs make a ring, so that any lower bounds can be met.  */
static void
make_arcs (struct circulation_arc *arcs, uint64_t most, uint64_t *seed)
{
  for (size_t i = 0; i < N_ARCS; i++)
    {
      struct circulation_arc *arc = &arcs[i];
      arc->from = i < N_NODES ? i : random_below (seed, N_NODES);
      arc->to = i < N_NODES ? (i + 1) % N_NODES : random_below (seed, N_NODES);
      arc->target = random_below (seed, 3) ? random_below (seed, most) : 0;
      arc->least = random_below (seed, 2);
      arc->cost_above = 1 + random_below (seed, 20);
      arc->cost_below = 1 + random_below (seed, 20);
    }
}

static bool
is_feasible (const struct circulation_arc *arcs)
{
  int64_t excess[N_NODES] = { 0 };
  bool ok = true;
  for (size_t i = 0; i < N_ARCS; i++)
    {
      excess[arcs[i].from] -= arcs[i].flow;
      excess[arcs[i].to] += arcs[i].flow;
      ok &= arcs[i].flow >= arcs[i].least;
    }
  for (size_t i = 0; i < N_NODES; i++)
    ok &= excess[i] == 0;
  return ok;
}

static bool
relax (int64_t *distances, size_t from, size_t to, int64_t cost)
{
  if (distances[from] + cost >= distances[to])
    return false;
  distances[to] = distances[from] + cost;
  return true;
}

/* A flow is cheapest if no cycle lowers its cost.  The Bellman-Ford search
   settles if and only if there is no such cycle.  */
static bool
is_cheapest (const struct circulation_arc *arcs)
{
  int64_t distances[N_NODES] = { 0 };
  bool changed = true;
  for (size_t round = 0; changed && round <= N_NODES; round++)
    {
      changed = false;
      for (const struct circulation_arc *a = arcs; a < arcs + N_ARCS; a++)
        {
          changed
              |= relax (distances, a->from, a->to,
                        a->flow < a->target ? -a->cost_below : a->cost_above);
          if (a->flow > a->least)
            changed |= relax (distances, a->to, a->from,
                              a->flow > a->target ? -a->cost_above
                                                  : a->cost_below);
        }
    }
  return !changed;
}

int
main (void)
{
  uint64_t seed = 1, n_solved = 0, n_feasible = 0, n_cheapest = 0;
  for (unsigned i = 0; i < N_GRAPHS; i++)
    {
      struct circulation_arc arcs[N_ARCS];
      make_arcs (arcs, i % 2 ? 10 : UINT64_C (1) << 56, &seed);
      n_solved += circulation_solve (arcs, N_ARCS, N_NODES);
      n_feasible += is_feasible (arcs);
      n_cheapest += is_cheapest (arcs);
    }
  check_equal ("each graph is solved", N_GRAPHS, n_solved);
  check_equal ("flow is conserved, and keeps to its bounds", N_GRAPHS,
               n_feasible);
  check_equal ("no flow is cheaper", N_GRAPHS, n_cheapest);

  struct circulation_arc one_way
      = { .from = 0, .to = 1, .least = 1, .cost_above = 1, .cost_below = 1 };
  check ("a bound that no flow meets is refused",
         !circulation_solve (&one_way, 1, 2));
  return 0;
}
