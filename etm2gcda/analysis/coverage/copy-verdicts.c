/* How often each statement of one copy of a function ran.

   Each piece of evidence sets a price on counts that contradict it, and the
   solver finds the cheapest counts that the function's syntax allows.  So no
   statement runs under a test that did not, and the arms of an if add up to
   the if.  A verdict stands if its opposite is clearly dearer.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/copy-verdicts.h"

#include <fnmatch.h>
#include <string.h>

#include "etm2gcda/analysis/coverage/count-solver.h"
#include "etm2gcda/analysis/coverage/prices.h"

enum
{
  /* A name is compared with at most so many calls.  */
  CALLS_MAX = 512
};
#include "etm2gcda/source/names.h"

struct node_state
{
  uint32_t n_entering; /* How many arcs enter the node.  */
  /* Of the runs that reach it, so many may have come through shared code, and
     so many past lost markers.  */
  uint64_t shared, unsure;
};

struct solution
{
  const struct function_copy *copy;
  const struct function_syntax *syntax;
  struct evidence *evidence;
  struct count_solver *solver;
  struct node_state *nodes; /* One for each node of SYNTAX.  */
  bool has_markers; /* A statement other than the head has a marker.  */
  /* The hash of a statement -> 1, if one with that text has code that ran.  */
  struct u64_map present;
  /* The calls that ran, up to CALLS_MAX of them.  */
  VEC (const struct observation *) calls_made;
  /* The gaps in the trace that no statement could be found for.  */
  uint64_t unplaced_gaps;
  /* The arcs by which runs begin within the function.  */
  VEC (struct beginning) beginnings;
};

struct beginning
{
  size_t arc;
  uint32_t node;
};

struct function_copy
function_copy_of (const struct source_files *files,
                  const struct source_function *function,
                  const struct function_syntax *syntax)
{
  const char *mangled = function->linkage_name;
  return (struct function_copy){
    .files = files,
    .syntax = syntax,
    /* In a mangled name, "I" opens template arguments and "E" closes them.  */
    .is_template
    = strchr (function->name, '<')
      || (mangled && fnmatch ("_ZN*I*E[0-9CD]*", mangled, 0) == 0),
    /* On 32-bit Arm, constructors and destructors return their object.  */
    .returns_void = function->returns_void || function->name[0] == '~'
                    || names_is_structor (mangled)
  };
}

bool
function_copy_is_macro (const struct function_copy *copy,
                        const struct statement_syntax *statement)
{
  return statement->may_be_macro
         && !source_files_is_function (copy->files, &statement->callee);
}

static void
add_up_evidence (struct solution *s)
{
  const struct observation *all = s->copy->observations;
  for (size_t i = 0, n = s->copy->n_observations; i < n;)
    {
      struct evidence line;
      size_t statement = all[i].statement;
      i += evidence_of_line (&line, &all[i], n - i);
      if (statement != NO_INDEX)
        evidence_add_line (&s->evidence[statement], &line);
      else
        s->unplaced_gaps
            += line.of[OBSERVED_GAP].most + line.of[OBSERVED_UNRETURNED].most;
    }
}

/* Take from the lower bounds of statement INDEX the runs that may have been
   another statement's.  They go on until paths join in the source.  */
static void
discount_shared (struct solution *s, size_t index)
{
  const struct statement_syntax *statement
      = &s->syntax->statements.items[index];
  struct observation_sum *of = s->evidence[index].of;
  const struct node_state *before = &s->nodes[statement->from];
  uint64_t shared = before->shared + of[OBSERVED_SHARING].most;
  uint64_t unsure = before->unsure + of[OBSERVED_UNSURE].most;
  s->nodes[statement->to].shared = shared;
  if (!function_syntax_is_fork (s->syntax, statement->to))
    s->nodes[statement->to].unsure = unsure;
  for (int kind = OBSERVED_INLINE_ENTRY; kind <= OBSERVED_CONDITIONAL; kind++)
    {
      of[kind].least -= MIN (of[kind].least, shared);
      of[kind].unshared = MIN (of[kind].unshared, of[kind].least);
      of[kind].is_proven &= of[kind].unshared > unsure;
    }
}

static void
price_marker (struct solution *s, size_t index, uint64_t base)
{
  const struct observation_sum *of = s->evidence[index].of;
  const struct observation_sum *marker = &of[OBSERVED_MARKER];
  enum statement_kind kind = s->syntax->statements.items[index].kind;
  bool is_test = kind == STATEMENT_TEST || kind == STATEMENT_LOOP_TEST;
  count_solver_at_least (s->solver, index, base + marker->unshared,
                         PRICE_BELOW_MARKER - PRICE_BELOW_TWIN);
  count_solver_at_least (s->solver, index, base + marker->least,
                         PRICE_BELOW_TWIN);
  count_solver_at_least (s->solver, index, base + marker->most, PRICE_HINT);
  count_solver_at_most (s->solver, index, base + marker->most, PRICE_SKIP);
  /* A loop without a branch was unrolled, or became a memset.  */
  if (kind == STATEMENT_LOOP_TEST && !of[OBSERVED_BRANCH].is_present
      && marker->most > 0)
    return;
  count_solver_at_most (
      s->solver, index, base + marker->most + of[OBSERVED_SKIP].most,
      is_test ? PRICE_ABOVE_TEST_MARKER : PRICE_ABOVE_MARKER);
}

static void
price_head (struct solution *s)
{
  const struct observation_sum *of = s->evidence[SYNTAX_HEAD].of;
  const struct function_copy *copy = s->copy;
  uint64_t base = of[OBSERVED_ENTRY].most;
  count_solver_at_least (s->solver, SYNTAX_HEAD, base, PRICE_CERTAIN);
  if (!of[OBSERVED_INLINE_ENTRY].is_present)
    {
      if (of[OBSERVED_ENTRY].is_present)
        count_solver_at_most (s->solver, SYNTAX_HEAD, base, PRICE_CERTAIN);
      return;
    }

  if (of[OBSERVED_MARKER].is_present)
    price_marker (s, SYNTAX_HEAD, base);
  else
    {
      const struct observation_sum *entry = &of[OBSERVED_INLINE_ENTRY];
      count_solver_at_least (s->solver, SYNTAX_HEAD, base + entry->least,
                             PRICE_INLINE_ENTRY);
      count_solver_at_most (s->solver, SYNTAX_HEAD, base + entry->most,
                            PRICE_INLINE_ENTRY);
    }
  if (copy->has_callers)
    {
      count_solver_at_least (s->solver, SYNTAX_HEAD, base + copy->least_calls,
                             PRICE_BELOW_CALLERS);
      count_solver_at_most (s->solver, SYNTAX_HEAD, base + copy->most_calls,
                            PRICE_ABOVE_CALLERS);
    }
}

/* Set the prices that the instructions of statement INDEX call for.  */
static void
price_code (struct solution *s, size_t index)
{
  const struct statement_syntax *statement
      = &s->syntax->statements.items[index];
  const struct evidence *evidence = &s->evidence[index];
  const struct observation_sum *of = evidence->of, *call = &of[OBSERVED_CALL];
  bool is_marked = of[OBSERVED_MARKER].is_present;
  bool is_macro = function_copy_is_macro (s->copy, statement);
  bool runs_whole = !is_macro && !statement->has_choice;
  /* A macro may hold a loop, or several calls of one function.  */
  uint64_t most = is_macro ? 1 : COUNT_UNLIMITED;

  unsigned price = is_marked ? PRICE_MARKED_CALL : PRICE_CALL;
  count_solver_at_least (s->solver, index, MIN (call->least, most),
                         PRICE_JOINED_CODE);
  count_solver_at_least (s->solver, index, MIN (call->unshared, most), price);
  if (call->is_present && runs_whole)
    count_solver_at_most (s->solver, index, call->most, price);
  count_solver_at_least (s->solver, index,
                         MIN (of[OBSERVED_BRANCH].least, most),
                         PRICE_JOINED_CODE);
  count_solver_at_least (s->solver, index,
                         MIN (of[OBSERVED_BRANCH].unshared, most),
                         is_marked ? PRICE_MARKED_BRANCH : PRICE_BRANCH);
  count_solver_at_least (s->solver, index,
                         MIN (of[OBSERVED_INLINED_CALL].least, most),
                         is_marked ? PRICE_MARKED_CODE : PRICE_INLINED_CALL);
  count_solver_at_least (s->solver, index,
                         MIN (of[OBSERVED_CONDITIONAL].least, most),
                         PRICE_CALL);
  count_solver_at_least (s->solver, index, MIN (of[OBSERVED_CODE].least, most),
                         is_marked ? PRICE_MARKED_CODE : PRICE_JOINED_CODE);
  if (!is_marked)
    count_solver_at_least (s->solver, index,
                           MIN (of[OBSERVED_CODE].unshared, most), PRICE_CODE);
  if (is_marked && of[OBSERVED_MARKER].most == 0)
    return;

  const struct observation_sum *conditional = &of[OBSERVED_CONDITIONAL];
  if (conditional->is_present && runs_whole && of[OBSERVED_MARKER].least == 0)
    count_solver_at_most (s->solver, index, conditional->most, PRICE_CODE);
  if (!is_marked && evidence_has_code (evidence)
      && !evidence_any_ran (evidence))
    count_solver_at_most (s->solver, index, 0,
                          of[OBSERVED_BRANCH].is_present ? PRICE_IDLE_BRANCH
                                                         : PRICE_IDLE_CODE);
}

/* Return whether a call that ran in S's copy may be of the function NAME.  */
static bool
was_called (const struct solution *s, const struct token *name)
{
  for (size_t i = 0; i < s->calls_made.n; i++)
    if (observation_may_call (s->calls_made.items[i], name))
      return true;
  return s->calls_made.n == CALLS_MAX;
}

/* Statement INDEX has neither code nor a marker:

       if (timeout != 0)       <- each caller passes 0
         wait (timeout);

   Unless it was merged with a twin, it was most likely found to be dead.  But
   assignments and small functions often leave nothing though they run.
   Test: programs/expect/dead-code.c.  */
static void
price_absence (struct solution *s, size_t index)
{
  const struct source_files *files = s->copy->files;
  const struct statement_syntax *statement
      = &s->syntax->statements.items[index];
  const struct token *callee = &statement->callee;
  unsigned price = 0;
  if (u64_map_get (&s->present, statement->hash))
    return;
  if (!statement->has_choice && source_files_makes_code (files, callee))
    {
      if (was_called (s, callee))
        return;
      price = source_files_is_out_of_line (files, callee) ? PRICE_ABSENT_CALL
              : s->has_markers ? PRICE_ABSENT_MARKED_CALL
                               : PRICE_ABSENT_INLINED_CALL;
    }
  else if (statement->kind == STATEMENT_TEST && !statement->is_else_if)
    price = s->has_markers ? PRICE_ABSENT_MARKED_TEST : PRICE_ABSENT_TEST;
  else if (statement->kind == STATEMENT_ASSIGNMENT)
    price = s->has_markers ? PRICE_ABSENT_MARKED_ASSIGNMENT
                           : PRICE_ABSENT_ASSIGNMENT;
  count_solver_at_most (s->solver, index, 0, price);
}

/* Let up to COUNT runs begin at NODE for nothing.  */
static void
allow_beginning (struct solution *s, uint32_t node, uint64_t count)
{
  if (count == 0)
    return;
  size_t arc = count_solver_add_arc (s->solver, SYNTAX_EXIT_NODE, node, count);
  count_solver_at_most (s->solver, arc, 0, PRICE_HINT);
  VEC_PUSH (&s->beginnings, (struct beginning){ arc, node });
}

/* Let up to COUNT runs end at NODE, and charge PRICE for each that does not.
 */
static void
allow_ending (struct solution *s, uint32_t node, uint64_t count,
              unsigned price)
{
  if (count > 0)
    count_solver_at_least (
        s->solver,
        count_solver_add_arc (s->solver, node, SYNTAX_EXIT_NODE, count), count,
        price);
}

/* Add the ways into and out of statement INDEX that its text does not show.
   N_THROWS is how many calls of the whole copy did not return.  */
static void
add_unseen_ways (struct solution *s, size_t index, uint64_t n_throws)
{
  const struct statement_syntax *statement
      = &s->syntax->statements.items[index];
  const struct observation_sum *of = s->evidence[index].of;
  uint64_t gaps = of[OBSERVED_GAP].most;
  allow_ending (s, statement->to, of[OBSERVED_UNRETURNED].most,
                PRICE_UNRETURNED);
  allow_ending (s, statement->to, gaps, 0);
  allow_beginning (s, statement->to, gaps);
  if (index == SYNTAX_HEAD)
    return;
  allow_beginning (s, statement->from, gaps);
  if (statement->kind == STATEMENT_HANDLER)
    allow_beginning (s, statement->from, n_throws);
  /* A macro may hide a label.  */
  else if (s->nodes[statement->from].n_entering == 0)
    allow_beginning (s, statement->from,
                     MAX (of[OBSERVED_MARKER].least, of[OBSERVED_CALL].least));
}

/* Give the solver the arcs of the syntax, under the same numbers.  */
static void
add_arcs (struct solution *s)
{
  const struct function_syntax *syntax = s->syntax;
  size_t *statement_to = xcalloc (syntax->n_nodes, sizeof *statement_to);
  for (size_t arc = 0; arc < function_syntax_n_arcs (syntax); arc++)
    {
      struct syntax_link link = function_syntax_arc (syntax, arc);
      size_t owner = statement_to[link.from];
      if (arc < syntax->statements.n)
        statement_to[link.to] = arc;
      bool exists = !link.is_hidden
                    || function_copy_is_macro (
                        s->copy, &syntax->statements.items[owner]);
      count_solver_add_arc (s->solver, link.from, link.to,
                            exists ? COUNT_UNLIMITED : 0);
      s->nodes[link.to].n_entering++;
      if (link.is_hidden && exists)
        {
          const struct observation_sum *of = s->evidence[owner].of;
          count_solver_at_most (s->solver, arc, 0, PRICE_HINT);
          count_solver_at_most (s->solver, arc, of[OBSERVED_ESCAPE].most,
                                of[OBSERVED_BRANCH].most > 0
                                    ? PRICE_ESCAPE
                                    : PRICE_BLIND_ESCAPE);
        }
    }
  free (statement_to);
}

/* Return the case label that ARC, a way out of a switch, leads to; or
 * NO_INDEX.
 */
static size_t
case_of (const struct function_syntax *syntax, size_t arc)
{
  uint32_t node = function_syntax_arc (syntax, arc).to;
  if (syntax->first_out[node] == syntax->first_out[node + 1])
    return NO_INDEX;
  size_t next = syntax->out_arcs[syntax->first_out[node]];
  return next < syntax->statements.n && syntax->statements.items[next].is_case
             ? next
             : NO_INDEX;
}

/* If statement INDEX is a switch of which a case has left nothing, let no code
   prove its other cases:

       case SIGNED:   return n >= 0 && (unsigned long) n <= UINT_MAX;
       case UNSIGNED: return u <= UINT_MAX;      <- both get this code

   Test: programs/expect/merged-cases.c.  */
static void
doubt_cases (struct solution *s, size_t index)
{
  const struct function_syntax *syntax = s->syntax;
  uint32_t node = syntax->statements.items[index].to;
  size_t first = syntax->first_out[node], end = syntax->first_out[node + 1];
  bool has_lost_case = false;
  for (size_t i = first; i < end && !has_lost_case; i++)
    {
      size_t label = case_of (syntax, syntax->out_arcs[i]);
      if (label == NO_INDEX)
        continue;
      const struct statement_syntax *start
          = &syntax->statements.items[label + 1];
      has_lost_case
          = start->hash != 0 && !start->is_bare_jump && !start->may_be_macro
            && !evidence_has_code (&s->evidence[label + 1])
            && !s->evidence[label + 1].of[OBSERVED_MARKER].is_present;
    }
  for (size_t i = first; i < end && has_lost_case; i++)
    s->nodes[function_syntax_arc (syntax, syntax->out_arcs[i]).to].unsure
        = case_of (syntax, syntax->out_arcs[i]) == NO_INDEX ? 0
                                                            : COUNT_UNLIMITED;
}

static void
build_problem (struct solution *s)
{
  uint64_t n_throws = s->unplaced_gaps;
  add_arcs (s);
  for (size_t i = 0; i < s->copy->n_observations; i++)
    {
      const struct observation *seen = &s->copy->observations[i];
      if (observation_is_call (seen) && seen->callee_name && seen->most > 0
          && s->calls_made.n < CALLS_MAX)
        VEC_PUSH (&s->calls_made, seen);
    }
  for (size_t i = 0; i < s->syntax->statements.n; i++)
    {
      const struct evidence *evidence = &s->evidence[i];
      n_throws += evidence->of[OBSERVED_UNRETURNED].most;
      s->has_markers
          |= i != SYNTAX_HEAD && evidence->of[OBSERVED_MARKER].is_present;
      if (evidence_any_ran (evidence))
        *u64_map_at (&s->present, s->syntax->statements.items[i].hash) = 1;
    }
  for (size_t i = 0; i < s->syntax->statements.n; i++)
    {
      enum statement_kind kind = s->syntax->statements.items[i].kind;
      discount_shared (s, i);
      if (kind == STATEMENT_TEST)
        doubt_cases (s, i);
      add_unseen_ways (s, i, n_throws);
      if (i == SYNTAX_HEAD)
        price_head (s);
      else if (kind != STATEMENT_BRACE && kind != STATEMENT_END)
        {
          if (s->evidence[i].of[OBSERVED_MARKER].is_present)
            price_marker (s, i, 0);
          if (kind != STATEMENT_SILENT)
            price_code (s, i);
          if (!s->evidence[i].of[OBSERVED_MARKER].is_present
              && !evidence_has_code (&s->evidence[i]))
            price_absence (s, i);
        }
    }
}

/* Return, for each node, whether the solver's runs reach it.  They may also go
   round a loop that nothing enters.  */
static bool *
find_reached (const struct solution *s)
{
  const struct function_syntax *syntax = s->syntax;
  bool *is_reached = xcalloc (syntax->n_nodes, sizeof *is_reached);
  VEC (uint32_t) pending = { 0 };
  VEC_PUSH (&pending, SYNTAX_EXIT_NODE);
  for (size_t i = 0; i < s->beginnings.n; i++)
    if (count_solver_count (s->solver, s->beginnings.items[i].arc) > 0)
      VEC_PUSH (&pending, s->beginnings.items[i].node);
  while (pending.n > 0)
    {
      uint32_t node = pending.items[--pending.n];
      if (is_reached[node])
        continue;
      is_reached[node] = true;
      for (size_t i = syntax->first_out[node]; i < syntax->first_out[node + 1];
           i++)
        if (count_solver_count (s->solver, syntax->out_arcs[i]) > 0)
          VEC_PUSH (&pending,
                    function_syntax_arc (syntax, syntax->out_arcs[i]).to);
    }
  VEC_FINI (&pending);
  return is_reached;
}

/* Return whether EVIDENCE shows, by itself, that its statement ran.  */
static bool
shows_run (const struct evidence *evidence)
{
  const struct observation_sum *of = evidence->of;
  if (of[OBSERVED_ENTRY].least > 0 || of[OBSERVED_CONDITIONAL].least > 0)
    return true;
  if (of[OBSERVED_MARKER].is_present)
    return of[OBSERVED_MARKER].is_proven;
  return of[OBSERVED_CALL].is_proven || of[OBSERVED_BRANCH].is_proven
         || of[OBSERVED_INLINED_CALL].is_proven;
}

/* Return whether EVIDENCE shows, by itself, that its statement did not run. */
static bool
shows_idle (const struct evidence *evidence)
{
  const struct observation_sum *of = evidence->of;
  return (evidence_has_code (evidence) || of[OBSERVED_MARKER].is_present)
         && !evidence_any_ran (evidence) && of[OBSERVED_SKIP].most == 0;
}

/* Return the verdict on statement INDEX, whose count has MARGIN.  */
static struct verdict
judge (const struct solution *s, size_t index, unsigned margin)
{
  const struct evidence *evidence = &s->evidence[index];
  uint64_t count = count_solver_count (s->solver, index);
  bool is_shown = count > 0 ? shows_run (evidence) : shows_idle (evidence);
  if (margin < MARGIN_DECIDED
      || (count > 0 && count <= s->unplaced_gaps && !is_shown))
    return (struct verdict){ 0, CERTAINTY_UNDECIDED };
  return (struct verdict){
    count, is_shown && (count == 0 || margin >= MARGIN_OBSERVED)
               ? CERTAINTY_OBSERVED
               : CERTAINTY_INFERRED
  };
}

/* Return whether statement INDEX runs exactly when the one before it has.  */
static bool
continues_stretch (const struct solution *s, size_t index)
{
  const struct function_syntax *syntax = s->syntax;
  if (index == SYNTAX_HEAD)
    return false;
  const struct statement_syntax *before = &syntax->statements.items[index - 1];
  const struct observation_sum *of = s->evidence[index - 1].of;
  return before->to == before[1].from
         && !function_syntax_is_fork (syntax, before->to)
         && !function_copy_is_macro (s->copy, before)
         && of[OBSERVED_GAP].most + of[OBSERVED_UNRETURNED].most == 0
         && s->evidence[index].of[OBSERVED_GAP].most == 0;
}

/* Code that ran on one straight stretch with an observed statement ran for its
   own statement too.  Make the VERDICTS say so.  */
static void
spread_observed (const struct solution *s, struct verdict *verdicts)
{
  size_t n = s->syntax->statements.n;
  for (size_t first = 0, end; first < n; first = end)
    {
      bool is_observed = false;
      for (end = first;
           end < n && (end == first || continues_stretch (s, end)); end++)
        is_observed |= verdicts[end].certainty == CERTAINTY_OBSERVED;
      for (size_t i = first; i < end && is_observed; i++)
        if (verdicts[i].count > 0 && evidence_any_ran (&s->evidence[i]))
          verdicts[i].certainty = CERTAINTY_OBSERVED;
    }
}

static void
judge_all (struct solution *s, struct verdict *verdicts)
{
  const struct function_syntax *syntax = s->syntax;
  const struct statement_syntax *statements = syntax->statements.items;
  bool *is_reached = find_reached (s);
  unsigned margin = 0;
  for (size_t i = 0; i < syntax->statements.n; i++)
    {
      uint32_t node = statements[i].from;
      uint64_t count = count_solver_count (s->solver, i);
      /* The statements of a straight stretch have one margin.  */
      if (!continues_stretch (s, i))
        margin = count_solver_margin (
            s->solver, i, count > 0 ? MARGIN_OBSERVED : MARGIN_DECIDED);
      verdicts[i] = judge (s, i, count > 0 && !is_reached[node] ? 0 : margin);
    }
  for (size_t i = syntax->statements.n; i < function_syntax_n_arcs (syntax);
       i++)
    verdicts[i].count = count_solver_count (s->solver, i);
  spread_observed (s, verdicts);
  free (is_reached);
}

static void
solve (struct solution *s, struct verdict *verdicts)
{
  s->solver = count_solver_new (s->syntax->n_nodes);
  s->nodes = xcalloc (s->syntax->n_nodes, sizeof *s->nodes);
  build_problem (s);
  if (count_solver_solve (s->solver))
    judge_all (s, verdicts);
  else
    for (size_t i = 0; i < s->syntax->statements.n; i++)
      verdicts[i].certainty = CERTAINTY_UNDECIDED;
  count_solver_free (s->solver);
  free (s->nodes);
  VEC_FINI (&s->calls_made);
  u64_map_fini (&s->present);
  VEC_FINI (&s->beginnings);
}

void
copy_verdicts_init (struct copy_verdicts *verdicts,
                    const struct function_copy *copy)
{
  const struct function_syntax *syntax = copy->syntax;
  verdicts->evidence
      = xcalloc (syntax->statements.n, sizeof *verdicts->evidence);
  verdicts->of
      = xcalloc (function_syntax_n_arcs (syntax), sizeof *verdicts->of);
  struct solution s
      = { .copy = copy, .syntax = syntax, .evidence = verdicts->evidence };
  add_up_evidence (&s);

  /* If none of a function's code ran, all its lines are observed as 0.  */
  bool any_ran = copy->least_calls > 0;
  for (size_t i = 0; i < copy->n_observations; i++)
    any_ran |= copy->observations[i].most > 0;
  if (any_ran)
    solve (&s, verdicts->of);
}

void
copy_verdicts_fini (struct copy_verdicts *verdicts)
{
  free (verdicts->evidence);
  free (verdicts->of);
}
