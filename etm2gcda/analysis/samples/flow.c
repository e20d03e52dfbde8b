/* The likeliest flow through a graph whose edges were sampled.

   At the optimum each node has a potential, and each edge has
   FLOW * PRICE = SAMPLES, where its price is its exposure plus the fall in
   potential along it.  Newton's method solves those equations together with
   conservation, as a primal-dual interior-point method does.  Each of its
   steps is the linear system of a network of conductances.  */

#include "config.h"

#include "etm2gcda/analysis/samples/flow.h"

#include <math.h>

#include "etm2gcda/analysis/samples/laplacian.h"

enum
{
  /* This only bounds the time.  The random graphs of the test flow.c, whose
     numbers span ten powers of 10, all reach the optimum within it.  */
  STEPS_MAX = 200
};

/* The relative error of FLOW * PRICE at which the search stops.  */
#define TOLERANCE 1e-4
/* A step takes no flow or price more than this part of the way to 0.  */
#define STEP_TO_ZERO 0.95

/* Each array has an item for each edge, but POTENTIALS for each node.  */
struct search
{
  struct flow_graph *graph;
  struct laplacian *network;
  double *prices, *conductances, *flow_changes, *potentials;
  /* Every edge is given this many more samples, which keeps the first steps
     away from the bounds.  It falls to 0.  */
  double padding;
};

/* Return how far along CHANGE the positive VALUE may go, if less than STEP. */
static double
limit_step (double step, double value, double change)
{
  return change < 0 ? fmin (step, -STEP_TO_ZERO * value / change) : step;
}

/* Set the POTENTIALS of SEARCH to the changes that Newton's method asks for.
 */
static void
find_direction (struct search *search)
{
  const struct flow_graph *graph = search->graph;
  for (size_t i = 0; i < graph->n_nodes; i++)
    search->potentials[i] = 0;
  for (size_t i = 0; i < graph->edges.n; i++)
    {
      const struct flow_edge *edge = &graph->edges.items[i];
      double wanted = (edge->samples + search->padding) / search->prices[i];
      search->conductances[i] = edge->flow / search->prices[i];
      search->flow_changes[i] = wanted - edge->flow;
      search->potentials[edge->from] += wanted;
      search->potentials[edge->to] -= wanted;
    }
  laplacian_solve (search->network, search->conductances, search->potentials);
}

static double
price_change (const struct search *search, const struct flow_edge *edge)
{
  return search->potentials[edge->from] - search->potentials[edge->to];
}

/* Take one step, and return whether it ended at the optimum.  */
static bool
take_step (struct search *search)
{
  struct flow_graph *graph = search->graph;
  double flow_step = 1, price_step = 1, error = 0;
  find_direction (search);
  for (size_t i = 0; i < graph->edges.n; i++)
    {
      const struct flow_edge *edge = &graph->edges.items[i];
      double change = price_change (search, edge);
      search->flow_changes[i] -= search->conductances[i] * change;
      flow_step = limit_step (flow_step, edge->flow, search->flow_changes[i]);
      price_step = limit_step (price_step, search->prices[i], change);
    }
  for (size_t i = 0; i < graph->edges.n; i++)
    {
      struct flow_edge *edge = &graph->edges.items[i];
      edge->flow += flow_step * search->flow_changes[i];
      search->prices[i] += price_step * price_change (search, edge);
      error = fmax (error,
                    fabs (edge->flow * search->prices[i] / edge->samples - 1));
    }
  search->padding *= 1 - 0.9 * fmin (flow_step, price_step);
  return flow_step == 1 && error < TOLERANCE;
}

static void
search_flow (struct flow_graph *graph, struct laplacian *network)
{
  size_t n_edges = graph->edges.n;
  struct search search
      = { .graph = graph,
          .network = network,
          .prices = xcalloc (n_edges, sizeof (double)),
          .conductances = xcalloc (n_edges, sizeof (double)),
          .flow_changes = xcalloc (n_edges, sizeof (double)),
          .potentials = xcalloc (graph->n_nodes, sizeof (double)) };
  for (size_t i = 0; i < n_edges; i++)
    search.padding += graph->edges.items[i].samples / (double)n_edges;
  for (size_t i = 0; i < n_edges; i++)
    {
      struct flow_edge *edge = &graph->edges.items[i];
      search.prices[i] = edge->exposure;
      edge->flow = (edge->samples + search.padding) / edge->exposure;
    }

  for (int i = 0; i < STEPS_MAX; i++)
    if (take_step (&search))
      break;
  free (search.prices);
  free (search.conductances);
  free (search.flow_changes);
  free (search.potentials);
}

bool
flow_solve (struct flow_graph *graph)
{
  struct laplacian *network = laplacian_new (graph->n_nodes);
  for (size_t i = 0; i < graph->edges.n; i++)
    laplacian_add_edge (network, graph->edges.items[i].from,
                        graph->edges.items[i].to);
  bool ok = laplacian_plan (network);
  if (ok)
    search_flow (graph, network);
  laplacian_free (network);
  return ok;
}
