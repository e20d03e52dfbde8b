/* Solve the linear system of a network of conductances.

   Taking a node out joins each two of its neighbours by the product of their
   conductances over the sum of all.  Nothing is subtracted, so conductances
   may differ by many orders of magnitude without loss of precision.  */

#include "config.h"

#include "etm2gcda/analysis/samples/laplacian.h"

#include "gcov-io/support/maps.h"
#include "gcov-io/support/vec.h"

enum
{
  /* A plan may join this many pairs of neighbours, which bounds its time, and
     make this many links, which bounds its memory.  An interpreter whose 200
     handlers all reach each other needs about as many.  */
  JOINS_BASE = 1 << 24,
  LINKS_BASE = 1 << 17,
  /* Both bounds rise by this for each edge.  */
  ALLOWED_PER_EDGE = 4
};

/* A link is all the edges between two nodes, neither of them the ground.  */
struct neighbour
{
  size_t node, link;
};

struct node
{
  /* Once the node is eliminated, these are the neighbours that it had then. */
  VEC (struct neighbour) neighbours;
  size_t degree; /* How many of NEIGHBOURS are not eliminated.  */
  bool is_eliminated;
  double to_ground, total; /* Conductances, for laplacian_solve.  */
};

struct edge
{
  size_t a, b;
  size_t link; /* NO_INDEX if an end is the ground, or both ends are one.  */
};

struct laplacian
{
  struct node *nodes;
  size_t n_nodes;
  VEC (struct edge) edges;
  struct index_map link_index; /* By the two nodes, the lower first.  */
  VEC (double) links;          /* The conductance of each link.  */
  VEC (size_t) order;          /* The nodes, as they are eliminated.  */
  /* The link between each two neighbours of each node of ORDER in turn.  */
  VEC (uint32_t) joins;
};

struct laplacian *
laplacian_new (size_t n_nodes)
{
  struct laplacian *network = xcalloc (1, sizeof *network);
  network->nodes = xcalloc (n_nodes, sizeof *network->nodes);
  network->n_nodes = n_nodes;
  return network;
}

void
laplacian_free (struct laplacian *network)
{
  if (!network)
    return;
  for (size_t i = 0; i < network->n_nodes; i++)
    VEC_FINI (&network->nodes[i].neighbours);
  free (network->nodes);
  VEC_FINI (&network->edges);
  index_map_fini (&network->link_index);
  VEC_FINI (&network->links);
  VEC_FINI (&network->order);
  VEC_FINI (&network->joins);
  free (network);
}

static void
add_neighbour (struct node *node, struct neighbour neighbour)
{
  VEC_PUSH (&node->neighbours, neighbour);
  node->degree++;
}

/* Return the link between A and B, adding it if it is new.  */
static size_t
find_link (struct laplacian *network, size_t a, size_t b)
{
  size_t link = index_map_intern_pair (&network->link_index, MIN (a, b),
                                       MAX (a, b), network->links.n);
  if (link == network->links.n)
    {
      VEC_PUSH (&network->links, 0);
      add_neighbour (&network->nodes[a], (struct neighbour){ b, link });
      add_neighbour (&network->nodes[b], (struct neighbour){ a, link });
    }
  return link;
}

void
laplacian_add_edge (struct laplacian *network, size_t a, size_t b)
{
  bool is_link = a != b && a != LAPLACIAN_GROUND && b != LAPLACIAN_GROUND;
  size_t link = is_link ? find_link (network, a, b) : NO_INDEX;
  VEC_PUSH (&network->edges, (struct edge){ a, b, link });
}

static void
plan_elimination (struct laplacian *network, size_t index)
{
  struct node *node = &network->nodes[index];
  struct neighbour *neighbours = node->neighbours.items;
  size_t n = 0;
  for (size_t i = 0; i < node->neighbours.n; i++)
    if (!network->nodes[neighbours[i].node].is_eliminated)
      neighbours[n++] = neighbours[i];
  node->neighbours.n = n;
  node->is_eliminated = true;
  VEC_PUSH (&network->order, index);

  for (size_t i = 0; i < n; i++)
    {
      network->nodes[neighbours[i].node].degree--;
      for (size_t j = 0; j < i; j++)
        {
          size_t link
              = find_link (network, neighbours[i].node, neighbours[j].node);
          VEC_PUSH (&network->joins, (uint32_t)link);
        }
    }
}

static bool
is_affordable (const struct laplacian *network)
{
  size_t allowed = ALLOWED_PER_EDGE * network->edges.n;
  return network->joins.n <= JOINS_BASE + allowed
         && network->links.n <= LINKS_BASE + allowed;
}

bool
laplacian_plan (struct laplacian *network)
{
  size_t n_left = network->n_nodes - 1, degree_max = 2;
  size_t *left = xcalloc (network->n_nodes, sizeof *left);
  for (size_t i = 0; i < n_left; i++)
    left[i] = i + 1;

  /* Each sweep takes out the nodes that have few neighbours.  The bound rises
     when a sweep leaves most of them.  */
  while (n_left && is_affordable (network))
    {
      size_t n_kept = 0;
      for (size_t i = 0; i < n_left; i++)
        if (network->nodes[left[i]].degree <= degree_max
            && is_affordable (network))
          plan_elimination (network, left[i]);
        else
          left[n_kept++] = left[i];
      if (n_left - n_kept <= n_left / 16)
        degree_max += 1 + degree_max / 4;
      n_left = n_kept;
    }
  free (left);
  return n_left == 0;
}

static void
load_conductances (struct laplacian *network, const double conductances[])
{
  for (size_t i = 0; i < network->links.n; i++)
    network->links.items[i] = 0;
  for (size_t i = 0; i < network->n_nodes; i++)
    network->nodes[i].to_ground = 0;
  for (size_t i = 0; i < network->edges.n; i++)
    {
      const struct edge *edge = &network->edges.items[i];
      if (edge->link != NO_INDEX)
        network->links.items[edge->link] += conductances[i];
      else if (edge->a != edge->b)
        network->nodes[MAX (edge->a, edge->b)].to_ground += conductances[i];
    }
}

/* Share out node INDEX's conductances and its current among its neighbours.
   JOINS are its pairs of them; return those of the next node.  */
static const uint32_t *
eliminate (struct laplacian *network, size_t index, const uint32_t *joins,
           double values[])
{
  struct node *node = &network->nodes[index];
  const struct neighbour *neighbours = node->neighbours.items;
  double *links = network->links.items;
  node->total = node->to_ground;
  for (size_t i = 0; i < node->neighbours.n; i++)
    node->total += links[neighbours[i].link];
  for (size_t i = 0; i < node->neighbours.n; i++)
    {
      double share = links[neighbours[i].link] / node->total;
      network->nodes[neighbours[i].node].to_ground += share * node->to_ground;
      values[neighbours[i].node] += share * values[index];
      for (size_t j = 0; j < i; j++)
        links[*joins++] += share * links[neighbours[j].link];
    }
  return joins;
}

void
laplacian_solve (struct laplacian *network, const double conductances[],
                 double values[])
{
  const uint32_t *joins = network->joins.items;
  load_conductances (network, conductances);
  for (size_t i = 0; i < network->order.n; i++)
    joins = eliminate (network, network->order.items[i], joins, values);

  values[LAPLACIAN_GROUND] = 0;
  for (size_t i = network->order.n; i-- > 0;)
    {
      size_t index = network->order.items[i];
      const struct node *node = &network->nodes[index];
      for (size_t j = 0; j < node->neighbours.n; j++)
        {
          const struct neighbour *neighbour = &node->neighbours.items[j];
          values[index] += network->links.items[neighbour->link]
                           * values[neighbour->node];
        }
      values[index] /= node->total;
    }
}
