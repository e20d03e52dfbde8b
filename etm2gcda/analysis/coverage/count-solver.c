/* A circulation of least cost, by successive shortest paths (Ahuja, Magnanti
   and Orlin, "Network Flows", sections 9.7 and 14.4).

   Each arc starts at the count that suits it best.  That leaves some nodes
   with a surplus and others with a shortage, and each surplus is sent to a
   shortage by the cheapest path.  Most evidence agrees, so the paths are few
   and short.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/count-solver.h"

#include "etm2gcda/analysis/coverage/min-heap.h"

enum
{
  /* A solution may look at this many steps for each arc, and at the least at
     WORK_MIN.  The worst function of the benchmark needs a hundredth.  */
  WORK_PER_ARC = 2000,
  WORK_MIN = 1 << 22,
  /* A margin may look at this many steps before it is given up as 0.  */
  MARGIN_WORK = 4000
};

#define NO_NODE UINT32_MAX

/* From the count THRESHOLD on, each further run of an arc costs PRICE more
   than those before it did.  */
struct price_rise
{
  uint64_t threshold;
  unsigned price;
  size_t next; /* 1 + the index of the arc's next rise, or 0.  */
};

struct arc
{
  uint32_t ends[2]; /* The nodes that it leaves and that it enters.  */
  uint64_t count, capacity;
  int base_price;    /* The price of a run before any rise; at most 0.  */
  size_t first_rise; /* 1 + an index into the solver's rises, or 0.  */
};

/* A step is twice an arc's number, plus 1 if it goes against the arc and so
   lowers its count.  */
struct node
{
  /* What enters less what leaves, modulo 2 to the 64th.  */
  uint64_t surplus;
  /* With the potentials of its ends, no step has a negative price.  */
  int64_t potential;
  size_t first_step; /* Its steps start here in the solver's STEPS.  */
  /* In the search of the number SEARCH, it was reached by the step CAME_BY at
     the price DISTANCE.  */
  size_t search, came_by;
  uint32_t distance;
};

struct count_solver
{
  size_t n_nodes;
  struct node *nodes; /* One more than N_NODES, which ends the last's steps. */
  VEC (struct arc) arcs;
  VEC (struct price_rise) rises;
  size_t *steps; /* By the node that they leave.  */
  size_t n_searches, work_left;
  min_heap heap;
  VEC (uint32_t) settled; /* The nodes whose distance the search has fixed. */
};

/* What a step costs, and for how many runs it does so.  */
struct offer
{
  int64_t price;
  uint64_t room;
};

struct count_solver *
count_solver_new (size_t n_nodes)
{
  struct count_solver *s = xcalloc (1, sizeof *s);
  s->n_nodes = n_nodes;
  s->nodes = xcalloc (n_nodes + 1, sizeof *s->nodes);
  return s;
}

void
count_solver_free (struct count_solver *s)
{
  if (!s)
    return;
  free (s->nodes);
  free (s->steps);
  VEC_FINI (&s->arcs);
  VEC_FINI (&s->rises);
  VEC_FINI (&s->heap);
  VEC_FINI (&s->settled);
  free (s);
}

size_t
count_solver_add_arc (struct count_solver *s, uint32_t from, uint32_t to,
                      uint64_t capacity)
{
  VEC_PUSH (&s->arcs,
            (struct arc){ .ends = { from, to },
                          .capacity = MIN (capacity, COUNT_UNLIMITED) });
  return s->arcs.n - 1;
}

void
count_solver_at_most (struct count_solver *s, size_t arc, uint64_t count,
                      unsigned price)
{
  VEC_PUSH (&s->rises, (struct price_rise){ count, price,
                                            s->arcs.items[arc].first_rise });
  s->arcs.items[arc].first_rise = s->rises.n;
}

void
count_solver_at_least (struct count_solver *s, size_t arc, uint64_t count,
                       unsigned price)
{
  if (count == 0)
    return;
  s->arcs.items[arc].base_price -= (int)price;
  count_solver_at_most (s, arc, count, price);
}

uint64_t
count_solver_count (const struct count_solver *s, size_t arc)
{
  return s->arcs.items[arc].count;
}

static uint32_t
step_start (const struct count_solver *s, size_t step)
{
  return s->arcs.items[step / 2].ends[step % 2];
}

static uint32_t
step_end (const struct count_solver *s, size_t step)
{
  return step_start (s, step ^ 1);
}

/* Return the offer of STEP, with the potentials of its ends.  */
static struct offer
offer_of (const struct count_solver *s, size_t step)
{
  const struct arc *arc = &s->arcs.items[step / 2];
  bool lowers = step % 2;
  struct offer offer
      = { arc->base_price, lowers ? arc->count : arc->capacity - arc->count };
  for (size_t i = arc->first_rise; i; i = s->rises.items[i - 1].next)
    {
      const struct price_rise *rise = &s->rises.items[i - 1];
      bool applies = lowers ? rise->threshold < arc->count
                            : rise->threshold <= arc->count;
      offer.price += applies ? rise->price : 0;
      if (applies == lowers)
        offer.room = MIN (offer.room, lowers ? arc->count - rise->threshold
                                             : rise->threshold - arc->count);
    }
  offer.price = (lowers ? -offer.price : offer.price)
                + s->nodes[step_start (s, step)].potential
                - s->nodes[step_end (s, step)].potential;
  return offer;
}

static void
take_step (struct count_solver *s, size_t step, uint64_t amount)
{
  s->arcs.items[step / 2].count += step % 2 ? -amount : amount;
  s->nodes[step_start (s, step)].surplus -= amount;
  s->nodes[step_end (s, step)].surplus += amount;
}

static bool
has_shortage (const struct node *node)
{
  return node->surplus > INT64_MAX;
}

static void
index_steps (struct count_solver *s)
{
  size_t n_steps = 2 * s->arcs.n;
  s->steps = xcalloc (n_steps, sizeof *s->steps);
  for (size_t step = 0; step < n_steps; step++)
    s->nodes[step_start (s, step)].first_step++;
  for (size_t node = 1; node <= s->n_nodes; node++)
    s->nodes[node].first_step += s->nodes[node - 1].first_step;
  for (size_t step = n_steps; step-- > 0;)
    s->steps[--s->nodes[step_start (s, step)].first_step] = step;
}

/* Give each arc that has a price the least count that suits it best.  Then,
   wherever a node has just one other arc left, let that balance the node.  If
   the evidence is complete and agrees, nothing remains to be searched.  */
static void
start_counts (struct count_solver *s)
{
  bool *is_open = xcalloc (s->arcs.n, sizeof *is_open);
  size_t *n_open = xcalloc (s->n_nodes, sizeof *n_open);
  for (size_t arc = 0; arc < s->arcs.n; arc++)
    {
      for (struct offer offer;
           offer = offer_of (s, 2 * arc), offer.price < 0 && offer.room > 0;)
        take_step (s, 2 * arc, offer.room);
      is_open[arc] = s->arcs.items[arc].first_rise == 0
                     && s->arcs.items[arc].capacity > 0;
      n_open[step_start (s, 2 * arc)] += is_open[arc];
      n_open[step_end (s, 2 * arc)] += is_open[arc];
    }

  for (uint32_t first = 0; first < s->n_nodes; first++)
    for (uint32_t node = first; n_open[node] == 1;)
      {
        const size_t *step = &s->steps[s->nodes[node].first_step];
        while (!is_open[*step / 2])
          step++;
        bool enters = *step % 2;
        uint64_t surplus = s->nodes[node].surplus;
        if (has_shortage (&s->nodes[node]) == enters)
          take_step (s, *step & ~(size_t)1,
                     MIN (enters ? -surplus : surplus,
                          s->arcs.items[*step / 2].capacity));
        is_open[*step / 2] = false;
        n_open[node]--;
        node = step_end (s, *step);
        n_open[node]--;
      }
  free (is_open);
  free (n_open);
}

/* What a search looks for.  */
struct goal
{
  uint32_t node; /* This node; or, if it is NO_NODE, any with a shortage. */
  size_t banned_arc; /* The path may not use this arc.  It may be SIZE_MAX.  */
  int64_t limit;     /* The path must cost less than this.  */
};

/* Offer the heap each step from NODE.  */
static void
relax_steps (struct count_solver *s, uint32_t node, const struct goal *goal)
{
  for (size_t i = s->nodes[node].first_step;
       i < s->nodes[node + 1].first_step && s->work_left > 0; i++)
    {
      s->work_left--;
      size_t step = s->steps[i];
      struct offer offer = offer_of (s, step);
      struct node *next = &s->nodes[step_end (s, step)];
      int64_t distance = s->nodes[node].distance + MAX (offer.price, 0);
      if (offer.room == 0 || step / 2 == goal->banned_arc
          || distance >= goal->limit
          || (next->search == s->n_searches && next->distance <= distance))
        continue;
      next->search = s->n_searches;
      next->came_by = step;
      next->distance = distance;
      min_heap_push (&s->heap,
                     (struct heap_entry){ distance, step_end (s, step) });
    }
}

/* Find the cheapest path from START to GOAL, and return its last node.  Return
   NO_NODE if there is none, or the work runs out.  */
static uint32_t
search (struct count_solver *s, uint32_t start, struct goal goal)
{
  s->nodes[start].search = ++s->n_searches;
  s->nodes[start].distance = 0;
  s->heap.n = s->settled.n = 0;
  min_heap_push (&s->heap, (struct heap_entry){ 0, start });
  while (s->heap.n > 0 && s->work_left > 0)
    {
      struct heap_entry top = min_heap_pop (&s->heap);
      if (top.cost > s->nodes[top.node].distance)
        continue;
      if (goal.node == NO_NODE ? has_shortage (&s->nodes[top.node])
                               : top.node == goal.node)
        return top.node;
      VEC_PUSH (&s->settled, top.node);
      relax_steps (s, top.node, &goal);
    }
  return NO_NODE;
}

/* Return how much the latest search's path from START to END can take at its
   price, up to AMOUNT.  */
static uint64_t
path_room (const struct count_solver *s, uint32_t start, uint32_t end,
           uint64_t amount)
{
  for (; end != start; end = step_start (s, s->nodes[end].came_by))
    amount = MIN (amount, offer_of (s, s->nodes[end].came_by).room);
  return amount;
}

/* Send some of the surplus of START to the nearest shortage.  */
static bool
send_surplus (struct count_solver *s, uint32_t start)
{
  uint32_t end
      = search (s, start, (struct goal){ NO_NODE, SIZE_MAX, INT32_MAX });
  if (end == NO_NODE)
    return false;
  uint64_t amount = path_room (
      s, start, end, MIN (s->nodes[start].surplus, -s->nodes[end].surplus));
  for (size_t i = 0; i < s->settled.n; i++)
    {
      struct node *node = &s->nodes[s->settled.items[i]];
      node->potential += (int64_t)node->distance - s->nodes[end].distance;
    }
  for (; end != start; end = step_start (s, s->nodes[end].came_by))
    take_step (s, s->nodes[end].came_by, amount);
  return true;
}

bool
count_solver_solve (struct count_solver *s)
{
  index_steps (s);
  start_counts (s);
  s->work_left = MAX (WORK_MIN, WORK_PER_ARC * s->arcs.n);
  for (uint32_t node = 0; node < s->n_nodes; node++)
    while (s->nodes[node].surplus != 0 && !has_shortage (&s->nodes[node]))
      if (!send_surplus (s, node))
        return false;
  return true;
}

unsigned
count_solver_margin (struct count_solver *s, size_t arc, unsigned limit)
{
  /* Runs are moved round cycles through ARC, and put back afterwards.  */
  struct move
  {
    size_t step;
    uint64_t amount;
  };
  VEC (struct move) moves = { 0 };
  bool lowers = s->arcs.items[arc].count > 0;
  size_t own = 2 * arc + lowers;
  uint32_t start = step_end (s, own), end = step_start (s, own);
  unsigned margin = 0;
  s->work_left = MARGIN_WORK;
  do
    {
      struct offer offer = offer_of (s, own);
      struct goal goal = { end, arc, limit - MAX (offer.price, 0) };
      if (offer.room == 0 || goal.limit <= 0
          || search (s, start, goal) == NO_NODE)
        {
          margin = s->work_left > 0 ? limit : margin;
          break;
        }
      margin = MAX (margin, limit - goal.limit + s->nodes[end].distance);
      uint64_t amount = lowers ? path_room (s, start, end, offer.room) : 0;
      size_t first = moves.n;
      VEC_PUSH (&moves, (struct move){ own, amount });
      for (uint32_t at = end; at != start;
           at = step_start (s, s->nodes[at].came_by))
        VEC_PUSH (&moves, (struct move){ s->nodes[at].came_by, amount });
      for (size_t i = first; i < moves.n; i++)
        take_step (s, moves.items[i].step, amount);
    }
  while (s->arcs.items[arc].count > 0);

  for (size_t i = 0; i < moves.n; i++)
    take_step (s, moves.items[i].step ^ 1, moves.items[i].amount);
  VEC_FINI (&moves);
  return margin;
}
