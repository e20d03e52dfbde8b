/* The likeliest flow: cases that can be worked out by hand, and the conditions
   for an optimum on random graphs.  */

#include "config.h"

#include <math.h>

#include "etm2gcda/analysis/samples/flow.h"
#include "testsuite/emulator/util.h"
#include "testsuite/lib/check.h"

enum
{
  N_GRAPHS = 300,
  NODES_MAX = 60
};

static void
add (struct flow_graph *graph, size_t from, size_t to, double samples,
     double exposure)
{
  VEC_PUSH (&graph->edges,
            (struct flow_edge){ from, to, samples, exposure, 0 });
}

static bool
is_near (double a, double b)
{
  return fabs (a - b) <= 1e-3 * fmax (a, b);
}

/* A path has one flow: all its samples over all its exposure.  */
static bool
path_is_pooled (void)
{
  struct flow_graph graph = { .n_nodes = 3 };
  add (&graph, 0, 1, 30, 2);
  add (&graph, 1, 2, 1e-4, 5);
  add (&graph, 2, 0, 20, 3);
  bool ok = flow_solve (&graph);
  for (size_t i = 0; i < graph.edges.n; i++)
    ok &= is_near (graph.edges.items[i].flow, 5);
  VEC_FINI (&graph.edges);
  return ok;
}

/* Two arms of one length share the pooled flow as their samples do.  */
static bool
arms_share (void)
{
  struct flow_graph graph = { .n_nodes = 2 };
  add (&graph, 0, 1, 60, 6);
  add (&graph, 1, 0, 15, 4);
  add (&graph, 1, 0, 5, 4);
  bool ok = flow_solve (&graph) && is_near (graph.edges.items[0].flow, 8)
            && is_near (graph.edges.items[1].flow, 6)
            && is_near (graph.edges.items[2].flow, 2);
  VEC_FINI (&graph.edges);
  return ok;
}

/* Return a number from 10^LOW to 10^HIGH, each power as likely as the next. */
static double
any_size (uint64_t *seed, int low, int high)
{
  return pow (10, low + (high - low) * emu_random (seed, 1000) / 1000.0);
}

/* At the optimum flow is conserved, and adding some round a cycle gains
   nothing.  Edge I leads from node I to the next, so each later edge closes a
   cycle with those.  */
static bool
random_flow_is_best (uint64_t seed)
{
  struct flow_graph graph
      = { .n_nodes = 2 + emu_random (&seed, NODES_MAX - 1) };
  size_t n = graph.n_nodes;
  for (size_t i = 0; i < 3 * n; i++)
    {
      size_t from = i < n ? i : emu_random (&seed, n);
      size_t to = i < n ? (i + 1) % n : emu_random (&seed, n);
      double samples = any_size (&seed, -4, 6);
      add (&graph, from, to, samples, any_size (&seed, -2, 3));
    }
  bool ok = flow_solve (&graph);

  double in[NODES_MAX] = { 0 }, out[NODES_MAX] = { 0 };
  const struct flow_edge *edges = graph.edges.items;
  for (size_t i = 0; i < graph.edges.n; i++)
    {
      in[edges[i].to] += edges[i].flow;
      out[edges[i].from] += edges[i].flow;
      double gain = edges[i].samples / edges[i].flow, cost = edges[i].exposure;
      for (size_t at = edges[i].to; at != edges[i].from; at = (at + 1) % n)
        {
          gain += edges[at].samples / edges[at].flow;
          cost += edges[at].exposure;
        }
      ok &= edges[i].flow > 0 && is_near (gain, cost);
    }
  for (size_t i = 0; i < n; i++)
    ok &= is_near (in[i], out[i]);
  VEC_FINI (&graph.edges);
  return ok;
}

int
main (void)
{
  check ("a path pools its samples", path_is_pooled ());
  check ("two arms share the flow", arms_share ());
  unsigned n_best = 0;
  for (uint64_t seed = 1; seed <= N_GRAPHS; seed++)
    n_best += random_flow_is_best (seed);
  check ("random graphs reach the optimum", n_best == N_GRAPHS);
  return 0;
}
