/* Clustering the call graph, and sorting the clusters by density.  */

#include "config.h"

#include "etm2gcda/analysis/order/order.h"

#include "gcov-io/support/maps.h"

enum
{
  /* A cluster grows to at most LARGEST_CLUSTER bytes, a common size of cache.
     It takes in none that is DENSITY_RATIO times denser or sparser, which
     would put cold code among the hot.  Both were set on Lua and tcc: with 4
     KiB and a ratio of 8, tcc had as many misses as without an order.  */
  LARGEST_CLUSTER = 32768,
  DENSITY_RATIO = 1000
};

/* A function that ran.  At first each is a cluster of its own.  */
struct node
{
  const struct symbol *symbol;
  size_t caller;  /* The node that calls it most often, or NO_INDEX.  */
  uint64_t calls; /* How often that one does.  */
  size_t leader;  /* The first node of its cluster.  */
  size_t next;    /* The node after it in its cluster, or NO_INDEX.  */

  /* In a leader, these describe the whole cluster.  */
  size_t last;   /* The node at its end.  */
  double heat;   /* The bytes of code that ran in it, repeats included.  */
  uint64_t size; /* The bytes that it takes up.  */
};

struct call_graph
{
  const struct symbols *symbols;
  VEC (struct node) nodes;    /* By address.  */
  struct index_map by_symbol; /* From a symbol to its node.  */
};

/* Return the node of the function that holds LINK_ADDR, or NO_INDEX.  */
static size_t
node_at (const struct call_graph *graph, uint64_t link_addr)
{
  return index_map_get (&graph->by_symbol, pointer_key (symbols_function_at (
                                               graph->symbols, link_addr)));
}

/* Add COUNT runs of the code in [START, END) to SYMBOL's node.  */
static void
add_heat (struct call_graph *graph, const struct symbol *symbol,
          uint64_t start, uint64_t end, uint64_t count)
{
  size_t index = index_map_intern (&graph->by_symbol, pointer_key (symbol),
                                   graph->nodes.n);
  if (index == graph->nodes.n)
    VEC_PUSH (&graph->nodes, (struct node){ .symbol = symbol,
                                            .caller = NO_INDEX,
                                            .leader = index,
                                            .next = NO_INDEX,
                                            .last = index,
                                            .size = symbol->size });
  struct node *node = &graph->nodes.items[index];
  node->heat += (double)count * (double)(end - start);
  /* A function in assembly may have no size.  */
  node->size = MAX (node->size, end - symbol->link_addr);
}

/* Add SPAN, which may run through several functions, to GRAPH.  */
static void
add_span (struct call_graph *graph, struct profile_range span)
{
  while (span.start < span.end)
    {
      size_t next = count_up_to (VEC_KEYS (&graph->symbols->all, link_addr),
                                 span.start);
      uint64_t end
          = next < graph->symbols->all.n
                ? MIN (span.end, graph->symbols->all.items[next].link_addr)
                : span.end;
      const struct symbol *symbol
          = symbols_function_at (graph->symbols, span.start);
      if (symbol)
        add_heat (graph, symbol, span.start, end, span.count);
      span.start = end;
    }
}

/* Find the main caller of each node of GRAPH from the branches of PART.  */
static void
find_callers (struct call_graph *graph, const struct image_profile *part)
{
  struct pair_map calls = { 0 }; /* From a callee and a caller to a count.  */
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      size_t caller = node_at (graph, branch->from),
             callee = node_at (graph, branch->to);
      if (caller != NO_INDEX && callee != NO_INDEX && caller != callee
          && branch->to == graph->nodes.items[callee].symbol->link_addr)
        *pair_map_at (&calls, callee, caller) += branch->count;
    }
  for (size_t i = 0; i < calls.n; i++)
    {
      struct node *callee = &graph->nodes.items[calls.entries[i].first];
      if (calls.entries[i].value > callee->calls)
        {
          callee->caller = (size_t)calls.entries[i].second;
          callee->calls = calls.entries[i].value;
        }
    }
  pair_map_fini (&calls);
}

static double
density (const struct node *leader)
{
  return leader->heat / (double)leader->size;
}

/* Order pointers to nodes by density, the greatest first, then by address.  */
static int
compare_densities (const void *left, const void *right)
{
  const struct node *const *a = left, *const *b = right;
  int order = COMPARE (density (*b), density (*a));
  return order ? order
               : COMPARE ((*a)->symbol->link_addr, (*b)->symbol->link_addr);
}

/* Append the cluster that CALLEE leads to that of its main caller, unless the
   two would be too large or too unlike.  */
static void
join_caller (struct node *nodes, struct node *callee)
{
  size_t leader = nodes[callee->caller].leader;
  struct node *cluster = &nodes[leader];
  if (cluster == callee || cluster->size + callee->size > LARGEST_CLUSTER
      || density (cluster) > DENSITY_RATIO * density (callee)
      || density (callee) > DENSITY_RATIO * density (cluster))
    return;
  size_t first = callee->leader;
  for (size_t i = first; i != NO_INDEX; i = nodes[i].next)
    nodes[i].leader = leader;
  nodes[cluster->last].next = first;
  cluster->last = callee->last;
  cluster->heat += callee->heat;
  cluster->size += callee->size;
}

void
order_functions (function_order *order, const struct image_profile *part)
{
  struct call_graph graph = { .symbols = image_symbols (part->image) };
  for (size_t i = 0; i < part->spans.n; i++)
    add_span (&graph, part->spans.items[i]);
  if (graph.nodes.n == 0)
    return;
  find_callers (&graph, part);

  struct node *nodes = graph.nodes.items;
  VEC (struct node *) ranked = { 0 };
  for (size_t i = 0; i < graph.nodes.n; i++)
    VEC_PUSH (&ranked, &nodes[i]);
  /* Only its own turn puts a node behind another, so until then it leads.  */
  VEC_SORT (&ranked, compare_densities);
  for (size_t i = 0; i < ranked.n; i++)
    if (ranked.items[i]->caller != NO_INDEX)
      join_caller (nodes, ranked.items[i]);

  VEC_SORT (&ranked, compare_densities);
  for (size_t i = 0; i < ranked.n; i++)
    if (ranked.items[i] == &nodes[ranked.items[i]->leader])
      for (size_t j = ranked.items[i]->leader; j != NO_INDEX;
           j = nodes[j].next)
        VEC_PUSH (order, nodes[j].symbol);
  VEC_FINI (&ranked);
  VEC_FINI (&graph.nodes);
  index_map_fini (&graph.by_symbol);
}
