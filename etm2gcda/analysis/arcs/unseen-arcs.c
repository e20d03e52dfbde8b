/* Finding the ways through a graph that would have left no sign.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/unseen-arcs.h"

enum
{
  /* The longest detour, in arcs, that gets a share of its test's count.  It
     covers a few nested conditional expressions.  */
  LONGEST_DETOUR = 8,
  /* A search for a detour looks at no more arcs than this.  */
  MOST_STEPS = 64,
  /* How often the tests are gone through.  A detour may bring a count to a
     test that had none.  */
  SHARE_ROUNDS = 3
};

/* No share is less than this, or more than 1 less this, whatever GCC guessed:
   a guess must not make code look cold.  */
#define LEAST_SHARE 0.1

/* A loop whose turns were not seen is given at most 200 each time.  GCC's
   guess is exact if the loop has a constant bound.  */
#define MOST_LOOP_SHARE 0.995

/* A short search along the arcs.  */
struct search
{
  struct
  {
    size_t arc;
    size_t previous; /* The step before it, or NO_INDEX.  */
    unsigned length;
  } steps[MOST_STEPS];
  size_t n;
};

static double
block_count (const struct instance_evidence *in, size_t number)
{
  const struct side_block *block = &in->graph->blocks[number];
  double sum = 0;
  for (size_t i = 0; i < block->n_arcs; i++)
    sum += in->arcs[block->first_arc + i].count;
  return sum;
}

/* Return whether control would have left a sign in the block NUMBER, and has
   not.  */
static bool
is_known_idle (const struct instance_evidence *in, size_t number)
{
  const struct side_block *block = &in->graph->blocks[number];
  if (block_count (in, number) > 0)
    return false;
  for (size_t i = block->first_event; i < block->first_event + block->n_events;
       i++)
    if ((in->points[i].has_code || in->graph->events.items[i].is_ordinary_call)
        && in->points[i].matched <= 0 && !in->points[i].is_disputed)
      return true;
  return false;
}

/* Return whether the block NUMBER has an event of KIND that the code has.  */
static bool
has_matched (const struct instance_evidence *in, size_t number,
             enum event_kind kind)
{
  const struct side_block *block = &in->graph->blocks[number];
  for (size_t i = block->first_event; i < block->first_event + block->n_events;
       i++)
    if (in->graph->events.items[i].kind == kind
        && (in->points[i].has_code
            || in->graph->events.items[i].is_ordinary_call))
      return true;
  return false;
}

/* Return the step of SEARCH that arrives at BLOCK, or NO_INDEX.  */
static size_t
step_to (const struct instance_evidence *in, const struct search *search,
         size_t block)
{
  for (size_t i = 0; i < search->n; i++)
    if (in->graph->arcs.items[search->steps[i].arc].to == block)
      return i;
  return NO_INDEX;
}

/* Add to SEARCH the arcs from BLOCK, which the step PREVIOUS reaches, that
   have a count if IS_USED and none otherwise.  */
static void
add_steps (const struct instance_evidence *in, struct search *search,
           size_t block, size_t previous, bool is_used)
{
  const struct side_block *b = &in->graph->blocks[block];
  unsigned length
      = previous == NO_INDEX ? 1 : search->steps[previous].length + 1;
  for (size_t i = b->first_arc; i < b->first_arc + b->n_arcs; i++)
    if (search->n < MOST_STEPS && length <= LONGEST_DETOUR
        && side_arc_is_ordinary (&in->graph->arcs.items[i])
        && (in->arcs[i].count > 0) == is_used
        && step_to (in, search, in->graph->arcs.items[i].to) == NO_INDEX)
      {
        search->steps[search->n].arc = i;
        search->steps[search->n].previous = previous;
        search->steps[search->n++].length = length;
      }
}

/* Fill SEARCH with the ways from TEST that the alignment took, as far as they
   may have been taken in the place of others.  The branch of one further test
   may stand for both:

       if (a > 0
           && b > 0)     <- CMP, CCMP and one branch
         f ();

   Test: etm2gcda.profile-use/unseen.sh.  */
static void
search_used (const struct instance_evidence *in, struct search *search,
             size_t test)
{
  bool is_past_branch[MOST_STEPS] = { false };
  add_steps (in, search, test, NO_INDEX, true);
  for (size_t i = 0; i < search->n; i++)
    {
      size_t block = in->graph->arcs.items[search->steps[i].arc].to;
      size_t previous = search->steps[i].previous;
      bool was_past = previous != NO_INDEX && is_past_branch[previous];
      bool is_branch = has_matched (in, block, EVENT_TEST);
      is_past_branch[i] = was_past || is_branch;
      if (block != test && !has_matched (in, block, EVENT_CALL)
          && !has_matched (in, block, EVENT_SWITCH)
          && !(was_past
               && (is_branch || has_matched (in, block, EVENT_MARKER))))
        add_steps (in, search, block, i, true);
    }
}

/* Add COUNT, which may be negative, to the arcs that lead to STEP.  */
static void
add_along (const struct instance_evidence *in, const struct search *search,
           size_t step, double count)
{
  for (; step != NO_INDEX; step = search->steps[step].previous)
    {
      struct arc_evidence *arc = &in->arcs[search->steps[step].arc];
      arc->count += count;
      arc->seen = MIN (arc->seen, arc->count);
    }
}

static double
least_along (const struct instance_evidence *in, const struct search *search,
             size_t step)
{
  double least = in->arcs[search->steps[step].arc].count;
  for (; step != NO_INDEX; step = search->steps[step].previous)
    least = MIN (least, in->arcs[search->steps[step].arc].count);
  return least;
}

static double
share_of (const struct side_arc *arc)
{
  return MIN (MAX (arc->guess, LEAST_SHARE), 1 - LEAST_SHARE);
}

/* Return whether the code has any marker of the block NUMBER, anywhere.  */
static bool
has_marker_in_code (const struct instance_evidence *in, size_t number)
{
  const struct side_block *block = &in->graph->blocks[number];
  uint64_t mask = in->alignment->paths.expansion->key_mask;
  for (size_t i = 0; i < block->n_events; i++)
    if (code_events_has (in->alignment->events, NODE_MARKER,
                         in->graph->events.items[block->first_event + i].key
                             & mask))
      return true;
  return false;
}

/* If ARC, which has no count, starts a loop without branches or signs, give
   the loop the turns that GCC guessed, and return true.  It has become a call
   of memset, or the like:

       for (i = 0; i < 64; i++)
         seen[i] = 0;

   Test: etm2gcda.profile-use/unseen.sh.  */
static bool
share_with_loop (const struct instance_evidence *in, size_t arc)
{
  const struct side_arc *arcs = in->graph->arcs.items;
  struct search loop = { { { arc, NO_INDEX, 1 } }, 1 };
  for (size_t i = 0; i + 1 == loop.n; i++)
    {
      size_t block = arcs[loop.steps[i].arc].to;
      if (block == arcs[arc].from)
        {
          double share = MIN (arcs[arc].guess, MOST_LOOP_SHARE);
          add_along (in, &loop, i,
                     block_count (in, block) * share / (1 - share));
          return true;
        }
      if (block_count (in, block) <= 0 && !is_known_idle (in, block)
          && !has_marker_in_code (in, block))
        add_steps (in, &loop, block, i, false);
    }
  return false;
}

/* Give ARC, which has no count, SHARE of the test that it leaves, if it
   starts a detour without signs that joins a way which was taken:

       if (x > most)
         most = x;      <- a conditional move
       sum += x;

   Test: etm2gcda.profile-use/unseen.sh.  */
static void
share_with_detour (const struct instance_evidence *in, size_t arc,
                   double share)
{
  const struct side_arc *arcs = in->graph->arcs.items;
  struct search used = { .n = 0 }, detour = { { { arc, NO_INDEX, 1 } }, 1 };
  search_used (in, &used, arcs[arc].from);
  for (size_t i = 0; i < detour.n; i++)
    {
      size_t block = arcs[detour.steps[i].arc].to;
      size_t join = step_to (in, &used, block);
      if (join != NO_INDEX)
        {
          double count = share * least_along (in, &used, join);
          add_along (in, &used, join, -count);
          add_along (in, &detour, i, count);
          return;
        }
      if (block_count (in, block) <= 0 && !is_known_idle (in, block))
        add_steps (in, &detour, block, i, false);
    }
}

static bool
is_computed (const struct instance_evidence *in, uint64_t key)
{
  return u64_map_get (&in->alignment->events->computed_lines,
                      key & KEY_LINE_MASK);
}

/* Return whether neither arm of the test that ends the block NUMBER has a
   statement.  Such a test only chooses a value, as std::min does, and its
   instructions get the line of whatever uses that.  */
static bool
has_empty_arms (const struct side_graph *graph, size_t number)
{
  for (size_t i = 0; i < 2; i++)
    {
      const struct side_block *arm
          = &graph->blocks
                 [graph->arcs.items[graph->blocks[number].first_arc + i].to];
      if (arm->n_preds == 1 && (arm->n_code > 0 || arm->n_events > 1))
        return false;
    }
  return true;
}

/* Return whether the code works out the test that ARC leaves, or a statement
   that ARC leads to.  If it does neither, the compiler knew the answer:

       if (count)       <- inlined where COUNT is &n
         ++*count;

   Test: etm2gcda.profile-use/unseen.sh.  */
static bool
is_decided_at_run_time (const struct instance_evidence *in, size_t arc)
{
  const struct side_graph *graph = in->graph;
  const struct side_block *block = &graph->blocks[graph->arcs.items[arc].to];
  if (is_computed (
          in, side_graph_last_event (graph, graph->arcs.items[arc].from)->key))
    return true;
  if (block->n_preds == 1)
    for (size_t i = 0; i < block->n_code; i++)
      if (is_computed (in, graph->code.items[block->first_code + i].key))
        return true;
  return false;
}

/* If ARC leaves a test for equality of what an inlined call returned, and the
   callee mostly returned constants, set *SHARE to the share of those that lead
   along ARC, and return true.  results.h has an example.  */
static bool
find_share_by_results (const struct instance_evidence *in, size_t arc,
                       double *share)
{
  const struct expansion *expansion = in->alignment->paths.expansion;
  size_t block = in->graph->arcs.items[arc].from;
  const struct side_event *test = side_graph_last_event (in->graph, block);
  struct condition condition = test->condition;
  if (!test->tested_call || condition.with != WITH_CONSTANT
      || (condition.when != COMPARISON_EQUAL
          && condition.when != COMPARISON_UNEQUAL))
    return false;
  size_t number = expansion->points.items[in->first_point + test->tested_call]
                      .first_callee;
  if (number == NO_INDEX)
    return false;

  const struct side_instance *callee = &expansion->instances.items[number];
  const struct arc_evidence *counts = in->counts->arcs + callee->first_arc;
  bool wants_equal = (condition.when == COMPARISON_EQUAL)
                     == (arc == in->graph->blocks[block].first_arc);
  double known = 0, along = 0;
  for (size_t i = 0; i < callee->graph->arcs.n; i++)
    {
      const struct side_arc *last = &callee->graph->arcs.items[i];
      if (!last->has_result)
        continue;
      known += counts[i].count;
      if ((last->result == condition.constant) == wants_equal)
        along += counts[i].count;
    }
  if (known <= block_count (in, block) / 2)
    return false;
  *share = along / known;
  return true;
}

/* Give ARC, which has no count and leaves a test that has no branch, the share
   that is likeliest.  */
static void
share_with_arc (const struct instance_evidence *in, size_t arc)
{
  const struct side_arc *own = &in->graph->arcs.items[arc];
  double share;
  if (find_share_by_results (in, arc, &share))
    share_with_detour (in, arc, share);
  else if (!share_with_loop (in, arc)
           && (has_empty_arms (in->graph, own->from)
               || is_decided_at_run_time (in, arc)))
    share_with_detour (in, arc, share_of (own));
}

void
unseen_arcs_share (struct instance_evidence in)
{
  for (unsigned round = 0; round < SHARE_ROUNDS; round++)
    for (size_t i = 0; i < in.graph->arcs.n; i++)
      {
        size_t block = in.graph->arcs.items[i].from;
        if (in.arcs[i].count <= 0
            && side_graph_last_event (in.graph, block)->kind == EVENT_TEST
            && !has_matched (&in, block, EVENT_TEST)
            && block_count (&in, block) > 0)
          share_with_arc (&in, i);
      }
}

/* Return whether the arc NUMBER has no count, and nothing in the code rules
   out that it was taken.  A branch does so if every run of its test was
   seen.  */
static bool
is_open (const struct instance_evidence *in, size_t number)
{
  const struct side_arc *arc = &in->graph->arcs.items[number];
  const struct side_event *last = side_graph_last_event (in->graph, arc->from);
  const struct point_evidence *test
      = &in->points[last - in->graph->events.items];
  return in->arcs[number].count <= 0 && side_arc_is_ordinary (arc)
         && !(last->kind == EVENT_TEST && test->matched > 0
              && test->missed <= 0 && !test->is_disputed)
         && !is_known_idle (in, arc->to);
}

/* Return, for each block, whether open arcs lead to it from a block that ran;
   or, if BACKWARDS, from it to one.  */
static bool *
reach_by_open_arcs (const struct instance_evidence *in, bool backwards)
{
  const struct side_graph *graph = in->graph;
  bool *is_reached = xcalloc (graph->n_blocks, sizeof *is_reached);
  VEC (size_t) work = { 0 };
  for (size_t i = 0; i < graph->n_blocks; i++)
    if ((is_reached[i] = i == GCNO_EXIT_BLOCK || block_count (in, i) > 0))
      VEC_PUSH (&work, i);
  while (work.n > 0)
    {
      const struct side_block *block = &graph->blocks[work.items[--work.n]];
      for (size_t i = 0; i < (backwards ? block->n_preds : block->n_arcs); i++)
        {
          size_t arc = backwards ? graph->preds[block->first_pred + i]
                                 : block->first_arc + i;
          size_t next = backwards ? graph->arcs.items[arc].from
                                  : graph->arcs.items[arc].to;
          if (!is_reached[next] && is_open (in, arc))
            {
              is_reached[next] = true;
              VEC_PUSH (&work, next);
            }
        }
    }
  VEC_FINI (&work);
  return is_reached;
}

void
unseen_arcs_find (struct instance_evidence in, bool *may_have_run)
{
  bool *is_after = reach_by_open_arcs (&in, false);
  bool *is_before = reach_by_open_arcs (&in, true);
  for (size_t i = 0; i < in.graph->arcs.n; i++)
    may_have_run[i] |= is_after[in.graph->arcs.items[i].from]
                       && is_before[in.graph->arcs.items[i].to]
                       && is_open (&in, i);
  free (is_after);
  free (is_before);
}
