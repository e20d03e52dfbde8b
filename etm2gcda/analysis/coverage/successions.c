/* Whether the source can explain that one marker follows another.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/successions.h"

#include "etm2gcda/source/library-functions.h"

enum
{
  /* A search gives up after this many nodes, and follows this many of the
     ways out of a switch.  These keep the time linear in the size of a
     function.  */
  VISITS_MAX = 1024,
  WAYS_MAX = 256,
  /* A path that passes over so many markers may as well have joined the code
     of another arm.  Set by an "else if" chain whose arms had equal code.  */
  SHARING_COST = 4
};

/* What a statement has in a body.  */
enum
{
  HAS_MARKER = 1,
  HAS_CALL = 2,
  HAS_BRANCH = 4,
  HAS_CODE = 8,
  HAS_UNMARKED_TWIN = 16 /* A statement of the same text has no marker.  */
};

/* In the search of the number SEARCH, a node was reached by ARC at COST.  */
struct visit
{
  size_t search;
  uint32_t arc, cost;
};

static void
flag_twins (const struct function_syntax *syntax, uint8_t *flags)
{
  struct u64_map unmarked = { 0 };
  const struct statement_syntax *statements = syntax->statements.items;
  for (size_t i = 0; i < syntax->statements.n; i++)
    if (!(flags[i] & HAS_MARKER) && statements[i].hash != 0)
      *u64_map_at (&unmarked, statements[i].hash) = 1;
  for (size_t i = 0; i < syntax->statements.n; i++)
    if (u64_map_get (&unmarked, statements[i].hash))
      flags[i] |= HAS_UNMARKED_TWIN;
  u64_map_fini (&unmarked);
}

static void
add_flag (struct successions *s, struct site site, uint8_t flag)
{
  if (site.statement != NO_INDEX)
    s->flags_of[site.frame][site.statement] |= flag;
}

void
successions_init (struct successions *s, const struct source_map *map,
                  const struct site *markers, size_t n_markers)
{
  const struct function_view *view = &map->body->view;
  *s = (struct successions){ .map = map };
  s->flags_of = xcalloc (view->frames.n, sizeof *s->flags_of);
  struct index_map number_of = { 0 };
  VEC (size_t) first_frames = { 0 };
  for (size_t i = 0; i < view->frames.n; i++)
    {
      const struct function_syntax *syntax = map->frames[i].syntax;
      if (!syntax)
        continue;
      size_t number
          = index_map_intern_pair (&number_of, pointer_key (syntax),
                                   map->body->function_of[i], s->all_flags.n);
      if (number == s->all_flags.n)
        {
          VEC_PUSH (&s->all_flags, xcalloc (syntax->statements.n, 1));
          VEC_PUSH (&first_frames, i);
        }
      s->flags_of[i] = s->all_flags.items[number];
      while (s->visits.n < syntax->n_nodes)
        VEC_PUSH (&s->visits, (struct visit){ 0 });
    }

  for (size_t i = 0; i < n_markers; i++)
    add_flag (s, markers[i], HAS_MARKER);
  for (size_t i = 0; i < view->graph.insns.n; i++)
    add_flag (s, map->insn_sites[i], HAS_CODE);
  for (size_t i = 1; i < view->frames.n; i++)
    add_flag (s, source_map_caller (map, i), HAS_CODE);
  for (size_t i = 0; i < view->graph.blocks.n; i++)
    {
      const struct cfg_block *block = &view->graph.blocks.items[i];
      struct site last
          = map->insn_sites[block->first_insn + block->n_insns - 1];
      if (block->ends == CFG_END_CALL && !callee_is_unseen (block->callee))
        add_flag (s, last, HAS_CALL);
      else if (block->n_arcs > 1)
        add_flag (s, last, HAS_BRANCH);
    }
  for (size_t i = 0; i < first_frames.n; i++)
    flag_twins (map->frames[first_frames.items[i]].syntax,
                s->all_flags.items[i]);
  VEC_FINI (&first_frames);
  index_map_fini (&number_of);
}

void
successions_fini (struct successions *s)
{
  for (size_t i = 0; i < s->all_flags.n; i++)
    free (s->all_flags.items[i]);
  VEC_FINI (&s->all_flags);
  free (s->flags_of);
  VEC_FINI (&s->findings);
  VEC_FINI (&s->visits);
  VEC_FINI (&s->heap);
}

/* A search in the syntax of FRAME for a way from the node START to GOAL.  */
struct query
{
  size_t frame;
  uint32_t start, goal;
  /* If this is not NO_INDEX, any way will do that avoids this statement.  */
  size_t avoided;
};

/* Return the cost of ARC for QUERY.  LAST_ARC is the arc that led to it.  */
static unsigned
arc_cost (const struct successions *s, const struct query *query, size_t arc,
          size_t last_arc)
{
  const struct function_syntax *syntax = s->map->frames[query->frame].syntax;
  const uint8_t *flags = s->flags_of[query->frame];
  if (arc >= syntax->statements.n)
    /* Only a macro with a branch can jump and go on too.  */
    return !function_syntax_arc (syntax, arc).is_hidden
                   || (query->avoided == NO_INDEX
                       && (flags[last_arc] & (HAS_BRANCH | HAS_CALL))
                              == HAS_BRANCH)
               ? 0
               : SUCCESSION_IMPOSSIBLE;
  if (arc == query->avoided
      || (arc == SYNTAX_HEAD && query->start != SYNTAX_EXIT_NODE))
    return SUCCESSION_IMPOSSIBLE;
  if (query->avoided != NO_INDEX || !(flags[arc] & HAS_MARKER))
    return 0;
  const struct statement_syntax *statement = &syntax->statements.items[arc];
  return (flags[arc] & HAS_CALL) && !(flags[arc] & HAS_BRANCH)
                 && !statement->has_choice
             ? SUCCESSION_IMPOSSIBLE
             : 1;
}

/* Offer the heap the arcs that leave NODE.  */
static void
relax_arcs (struct successions *s, const struct query *query, uint32_t node)
{
  const struct function_syntax *syntax = s->map->frames[query->frame].syntax;
  size_t first = syntax->first_out[node], end = syntax->first_out[node + 1];
  /* Nodes are numbered in the order of the text, so halving finds the cases
     near the goal.  */
  while (end - first > WAYS_MAX)
    {
      size_t middle = first + (end - first) / 2;
      if (function_syntax_arc (syntax, syntax->out_arcs[middle]).to
          > query->goal)
        end = middle;
      else
        first = middle;
    }

  struct visit here = s->visits.items[node];
  for (size_t i = first; i < end; i++)
    {
      uint32_t arc = syntax->out_arcs[i];
      uint32_t to = function_syntax_arc (syntax, arc).to;
      uint32_t cost = here.cost + arc_cost (s, query, arc, here.arc);
      struct visit *next = &s->visits.items[to];
      if (cost < SUCCESSION_IMPOSSIBLE
          && (next->search != s->n_searches || cost < next->cost))
        {
          *next = (struct visit){ s->n_searches, arc, cost };
          /* A hidden way comes after the others that are as cheap.  */
          min_heap_push (
              &s->heap,
              (struct heap_entry){
                  2 * cost + function_syntax_arc (syntax, arc).is_hidden,
                  to });
        }
    }
}

/* Return the cost of the cheapest way for QUERY, whose start follows the
   statement AFTER; or SUCCESSION_IMPOSSIBLE.  */
static unsigned
search (struct successions *s, const struct query *query, size_t after)
{
  s->visits.items[query->start] = (struct visit){ ++s->n_searches, after, 0 };
  s->heap.n = 0;
  min_heap_push (&s->heap, (struct heap_entry){ 0, query->start });
  for (size_t n = 0; s->heap.n > 0 && n < VISITS_MAX; n++)
    {
      struct heap_entry top = min_heap_pop (&s->heap);
      if (top.node == query->goal)
        return s->visits.items[top.node].cost;
      if (top.cost / 2 == s->visits.items[top.node].cost)
        relax_arcs (s, query, top.node);
    }
  return SUCCESSION_IMPOSSIBLE;
}

static void
add_finding (struct successions *s, enum finding_kind kind, size_t frame,
             size_t statement)
{
  VEC_PUSH (&s->findings, (struct finding){ kind, { frame, statement } });
}

/* Note what lies on the way that the search for QUERY has just found, and that
   leads to the statement NEXT.  */
static void
trace_way (struct successions *s, const struct query *query, size_t next,
           struct succession *result)
{
  const struct function_syntax *syntax = s->map->frames[query->frame].syntax;
  const struct visit *visits = s->visits.items;
  for (uint32_t node = query->goal;;)
    {
      size_t arc = visits[node].arc;
      if (next != SYNTAX_HEAD && result->test.statement == NO_INDEX
          && arc < syntax->statements.n
          && function_syntax_is_fork (syntax, node))
        {
          result->test = (struct site){ query->frame, arc };
          result->tested = (struct site){ query->frame, next };
        }
      if (node == query->start)
        return;

      struct syntax_link link = function_syntax_arc (syntax, arc);
      node = link.from;
      if (link.is_hidden)
        {
          add_finding (s, FINDING_ESCAPE, query->frame, visits[node].arc);
          if (next != SYNTAX_HEAD)
            add_finding (s, FINDING_UNSURE, query->frame, next);
        }
      else if (arc < syntax->statements.n
               && (s->flags_of[query->frame][arc] & HAS_MARKER))
        add_finding (s, FINDING_SKIPPED, query->frame, arc);
    }
}

/* Add to RESULT the way in FRAME from the statement AFTER to NEXT.  AFTER is
   NO_INDEX for the way from the call, and NEXT is the head for the way out. */
static void
add_leg (struct successions *s, size_t frame, size_t after, size_t next,
         struct succession *result)
{
  const struct statement_syntax *statements
      = s->map->frames[frame].syntax->statements.items;
  struct query query
      = { frame, after == NO_INDEX ? SYNTAX_EXIT_NODE : statements[after].to,
          statements[next].from, NO_INDEX };
  unsigned cost = search (s, &query, after == NO_INDEX ? SYNTAX_HEAD : after);
  result->cost += cost;
  if (cost < SUCCESSION_IMPOSSIBLE)
    trace_way (s, &query, next, result);
  if (next == SYNTAX_HEAD || cost == 0)
    return;
  bool may_be_merged = cost >= SHARING_COST || after == NO_INDEX
                       || (s->flags_of[frame][next] & HAS_UNMARKED_TWIN)
                       || statements[after].hash == statements[next].hash;
  add_finding (s, may_be_merged ? FINDING_SHARED : FINDING_UNSURE, frame,
               next);
}

/* Return the site that calls FRAME.  A destructor runs wherever a scope is
   left, so its call tells no statement.  */
static struct site
caller_of (const struct successions *s, size_t frame)
{
  struct site site = source_map_caller (s->map, frame);
  if (function_view_function (&s->map->body->view, frame)->name[0] == '~')
    site.statement = NO_INDEX;
  return site;
}

struct succession
successions_explain (struct successions *s, struct site first,
                     struct site second)
{
  const struct mapped_frame *frames = s->map->frames;
  struct succession result = { .test.statement = NO_INDEX };
  s->findings.n = 0;
  /* A marker does not tell for sure which instance it belongs to.  */
  if (s->flags_of[first.frame] == s->flags_of[second.frame]
      && second.statement != SYNTAX_HEAD)
    first.frame = second.frame;

  /* Leave the frames of FIRST, and enter those of SECOND, from the frame that
     holds both.  */
  bool is_call = false;
  while (first.frame != second.frame)
    if (frames[first.frame].depth > frames[second.frame].depth)
      {
        if (first.statement != NO_INDEX)
          add_leg (s, first.frame, first.statement, SYNTAX_HEAD, &result);
        first = caller_of (s, first.frame);
      }
    else
      {
        if (second.statement != NO_INDEX && second.statement != SYNTAX_HEAD)
          add_leg (s, second.frame, NO_INDEX, second.statement, &result);
        if (is_call && second.statement != NO_INDEX
            && (s->flags_of[second.frame][second.statement] & HAS_MARKER))
          add_finding (s, FINDING_SKIPPED, second.frame, second.statement);
        second = caller_of (s, second.frame);
        is_call = true;
      }

  if (first.statement == NO_INDEX || second.statement == NO_INDEX)
    return result;
  if (first.statement == second.statement)
    {
      result.is_repeat = !is_call;
      if (is_call || source_map_statement (s->map, first)->may_be_macro
          || first.statement == SYNTAX_HEAD)
        return result;

      /* The statement may be all that is left of a loop.  */
      struct succession loop = result;
      size_t n_findings = s->findings.n;
      add_leg (s, first.frame, first.statement, second.statement, &loop);
      s->findings.n = n_findings;
      result.is_repeat = loop.cost > result.cost;
      return result;
    }
  add_leg (s, first.frame, first.statement, second.statement, &result);
  if (is_call && (s->flags_of[second.frame][second.statement] & HAS_MARKER))
    add_finding (s, FINDING_SKIPPED, second.frame, second.statement);
  return result;
}

bool
successions_has_code (const struct successions *s, struct site site)
{
  return s->flags_of[site.frame][site.statement] & HAS_CODE;
}

bool
successions_has_twin (const struct successions *s, struct site site)
{
  return site.statement != NO_INDEX
         && (s->flags_of[site.frame][site.statement] & HAS_UNMARKED_TWIN);
}

bool
successions_can_avoid (struct successions *s, struct site test, size_t tested)
{
  struct query query = { test.frame, source_map_statement (s->map, test)->to,
                         SYNTAX_EXIT_NODE, tested };
  return search (s, &query, test.statement) < SUCCESSION_IMPOSSIBLE
         || s->heap.n > 0;
}
