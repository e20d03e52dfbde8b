/* A circulation of least cost, by successive shortest paths.

   Each arc starts at its target, which is the cheapest flow but leaves some
   nodes with an excess and others short.  Each excess is then sent to the
   nearest node that is short.  Potentials keep every reduced cost from being
   negative, so that Dijkstra's search applies (Ahuja, Magnanti and Orlin,
   "Network Flows", sections 9.7 and 14.4).  The targets are nearly conserved
   to begin with, so the searches are few and short.

   doc/internals/profile-use.md says why GLPK does not do this.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/circulation.h"

#include "gcov-io/support/heap.h"

/* The searches may look at this many ends of arcs, and so many more for each
   arc.  It bounds the time on a graph that no compiler made.  */
enum
{
  STEPS_BASE = 1 << 26,
  STEPS_PER_ARC = 1 << 12
};

struct node
{
  int64_t excess; /* What enters it, less what leaves it.  */
  int64_t potential;
  size_t
      first_move; /* Its slice of MOVES ends where the next node's starts. */

  /* These hold in the search whose number is SEARCH.  */
  size_t search;
  int64_t distance;
  size_t via; /* The move that reaches it.  */
};

/* A move is twice an arc's index if it raises the arc's flow, and one more if
   it lowers it, which takes it from the arc's end to its start.  */
struct solver
{
  struct circulation_arc *arcs;
  struct node *nodes;
  size_t *moves;
  size_t search;
  int64_t steps_left;
  heap queue;
  VEC (size_t) settled;
};

static size_t
move_start (const struct solver *s, size_t move)
{
  return move & 1 ? s->arcs[move / 2].to : s->arcs[move / 2].from;
}

/* Return how far MOVE can go before its cost changes, and set *COST.  */
static int64_t
move_room (const struct solver *s, size_t move, int64_t *cost)
{
  const struct circulation_arc *arc = &s->arcs[move / 2];
  int64_t target = MAX (arc->target, arc->least);
  if (move & 1)
    {
      *cost = arc->flow > target ? -arc->cost_above : arc->cost_below;
      return arc->flow - (arc->flow > target ? target : arc->least);
    }
  *cost = arc->flow < target ? -arc->cost_below : arc->cost_above;
  return arc->flow < target ? target - arc->flow : INT64_MAX;
}

static void
reach (struct solver *s, size_t index, int64_t distance, size_t via)
{
  struct node *node = &s->nodes[index];
  if (node->search == s->search && node->distance <= distance)
    return;
  node->search = s->search;
  node->distance = distance;
  node->via = via;
  heap_push (&s->queue, distance, index);
}

/* Find the node nearest to SOURCE that is short, and update the potentials. */
static bool
find_shortage (struct solver *s, size_t source, size_t *found)
{
  s->search++;
  s->queue.n = s->settled.n = 0;
  reach (s, source, 0, 0);
  while (s->queue.n > 0 && s->steps_left > 0)
    {
      struct heap_item next = heap_pop (&s->queue);
      const struct node *node = &s->nodes[next.index];
      if (next.cost > node->distance)
        continue;
      if (node->excess < 0)
        {
          for (size_t i = 0; i < s->settled.n; i++)
            s->nodes[s->settled.items[i]].potential
                += s->nodes[s->settled.items[i]].distance - next.cost;
          *found = next.index;
          return true;
        }
      VEC_PUSH (&s->settled, next.index);
      for (size_t i = node->first_move; i < node[1].first_move; i++)
        {
          int64_t cost;
          size_t move = s->moves[i], to = move_start (s, move ^ 1);
          s->steps_left--;
          if (move_room (s, move, &cost) > 0)
            reach (s, to,
                   next.cost + cost + node->potential - s->nodes[to].potential,
                   move);
        }
    }
  return false;
}

/* Send as much as fits along the path that was found from SOURCE to SINK.  */
static void
augment (struct solver *s, size_t source, size_t sink)
{
  int64_t cost, amount = MIN (s->nodes[source].excess, -s->nodes[sink].excess);
  for (size_t at = sink; at != source; at = move_start (s, s->nodes[at].via))
    amount = MIN (amount, move_room (s, s->nodes[at].via, &cost));
  for (size_t at = sink; at != source; at = move_start (s, s->nodes[at].via))
    s->arcs[s->nodes[at].via / 2].flow
        += s->nodes[at].via & 1 ? -amount : amount;
  s->nodes[source].excess -= amount;
  s->nodes[sink].excess += amount;
}

bool
circulation_solve (struct circulation_arc *arcs, size_t n_arcs, size_t n_nodes)
{
  struct solver s
      = { .arcs = arcs,
          .nodes = xcalloc (n_nodes + 1, sizeof *s.nodes),
          .moves = xcalloc (2 * n_arcs, sizeof *s.moves),
          .steps_left = STEPS_BASE + (int64_t)n_arcs * STEPS_PER_ARC };
  for (size_t i = 0; i < n_arcs; i++)
    {
      arcs[i].flow = MAX (arcs[i].target, arcs[i].least);
      s.nodes[arcs[i].from].excess -= arcs[i].flow;
      s.nodes[arcs[i].to].excess += arcs[i].flow;
      s.nodes[arcs[i].from].first_move++;
      s.nodes[arcs[i].to].first_move++;
    }
  for (size_t i = 1; i <= n_nodes; i++)
    s.nodes[i].first_move += s.nodes[i - 1].first_move;
  for (size_t move = 2 * n_arcs; move-- > 0;)
    s.moves[--s.nodes[move_start (&s, move)].first_move] = move;

  bool ok = true;
  for (size_t source = 0, sink; ok && source < n_nodes; source++)
    while (s.nodes[source].excess > 0
           && (ok = find_shortage (&s, source, &sink)))
      augment (&s, source, sink);

  free (s.nodes);
  free (s.moves);
  VEC_FINI (&s.queue);
  VEC_FINI (&s.settled);
  return ok;
}
