/* The problem that the solver is set for one copy of a function.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/count-problem.h"

#include "etm2gcda/analysis/coverage/prices.h"

enum
{
  /* A name is compared with at most so many calls.  */
  CALLS_MAX = 512
};
#include "etm2gcda/source/names.h"

/* Take from the lower bounds of statement INDEX the runs that may have been
   another statement's.  They go on until paths join in the source.  */
static void
discount_shared (struct count_problem *p, size_t index)
{
  const struct statement_syntax *statement
      = &p->syntax->statements.items[index];
  struct observation_sum *of = p->evidence[index].of;
  const struct node_state *before = &p->nodes[statement->from];
  uint64_t shared
      = MIN (before->shared + of[OBSERVED_SHARING].most, COUNT_UNLIMITED);
  uint64_t unsure
      = MIN (before->unsure + of[OBSERVED_UNSURE].most, COUNT_UNLIMITED);
  p->nodes[statement->to].shared = shared;
  if (!function_syntax_is_fork (p->syntax, statement->to))
    p->nodes[statement->to].unsure = unsure;
  for (int kind = OBSERVED_INLINE_ENTRY; kind <= OBSERVED_CONDITIONAL; kind++)
    {
      of[kind].least -= MIN (of[kind].least, shared);
      of[kind].unshared = MIN (of[kind].unshared, of[kind].least);
      of[kind].is_proven &= of[kind].unshared > unsure;
    }
}

static void
price_marker (struct count_problem *p, size_t index, uint64_t base)
{
  const struct observation_sum *of = p->evidence[index].of;
  const struct observation_sum *marker = &of[OBSERVED_MARKER];
  enum statement_kind kind = p->syntax->statements.items[index].kind;
  bool is_test = kind == STATEMENT_TEST || kind == STATEMENT_LOOP_TEST;
  count_solver_at_least (p->solver, index, base + marker->unshared,
                         PRICE_BELOW_MARKER - PRICE_BELOW_TWIN);
  count_solver_at_least (p->solver, index, base + marker->least,
                         PRICE_BELOW_TWIN);
  count_solver_at_least (p->solver, index, base + marker->most, PRICE_HINT);
  count_solver_at_most (p->solver, index, base + marker->most, PRICE_SKIP);
  /* A loop without a branch was unrolled, or became a memset.  */
  if (kind == STATEMENT_LOOP_TEST && !of[OBSERVED_BRANCH].is_present
      && marker->most > 0)
    return;
  count_solver_at_most (
      p->solver, index, base + marker->most + of[OBSERVED_SKIP].most,
      is_test ? PRICE_ABOVE_TEST_MARKER : PRICE_ABOVE_MARKER);
}

static void
price_head (struct count_problem *p)
{
  const struct observation_sum *of = p->evidence[SYNTAX_HEAD].of;
  const struct function_copy *copy = p->copy;
  uint64_t base = of[OBSERVED_ENTRY].most;
  count_solver_at_least (p->solver, SYNTAX_HEAD, base, PRICE_CERTAIN);
  if (!of[OBSERVED_INLINE_ENTRY].is_present)
    {
      if (of[OBSERVED_ENTRY].is_present)
        count_solver_at_most (p->solver, SYNTAX_HEAD, base, PRICE_CERTAIN);
      return;
    }

  if (of[OBSERVED_MARKER].is_present)
    price_marker (p, SYNTAX_HEAD, base);
  else
    {
      const struct observation_sum *entry = &of[OBSERVED_INLINE_ENTRY];
      count_solver_at_least (p->solver, SYNTAX_HEAD, base + entry->least,
                             PRICE_INLINE_ENTRY);
      count_solver_at_most (p->solver, SYNTAX_HEAD, base + entry->most,
                            PRICE_INLINE_ENTRY);
    }
  if (copy->has_callers)
    {
      count_solver_at_least (p->solver, SYNTAX_HEAD, base + copy->least_calls,
                             PRICE_BELOW_CALLERS);
      count_solver_at_most (p->solver, SYNTAX_HEAD, base + copy->most_calls,
                            PRICE_ABOVE_CALLERS);
    }
}

/* Set the prices that the instructions of statement INDEX call for.  */
static void
price_code (struct count_problem *p, size_t index)
{
  const struct statement_syntax *statement
      = &p->syntax->statements.items[index];
  const struct evidence *evidence = &p->evidence[index];
  const struct observation_sum *of = evidence->of, *call = &of[OBSERVED_CALL];
  bool is_marked = of[OBSERVED_MARKER].is_present;
  bool is_macro = function_copy_is_macro (p->copy, statement);
  bool runs_whole
      = !is_macro && !statement->has_choice
        && !(evidence->lacks_columns && statement[1].line == statement->line);
  /* A macro may hold a loop, or several calls of one function.  */
  uint64_t most = is_macro ? 1 : COUNT_UNLIMITED;

  unsigned price = is_marked ? PRICE_MARKED_CALL : PRICE_CALL;
  count_solver_at_least (p->solver, index, MIN (call->least, most),
                         PRICE_JOINED_CODE);
  /* If none of the marker's runs is sure, the call's are as doubtful.  */
  if (of[OBSERVED_MARKER].least > 0 || of[OBSERVED_MARKER].most == 0)
    count_solver_at_least (p->solver, index, MIN (call->unshared, most),
                           price);
  if (call->is_present && runs_whole)
    count_solver_at_most (p->solver, index, call->most, price);
  count_solver_at_least (p->solver, index,
                         MIN (of[OBSERVED_BRANCH].least, most),
                         PRICE_JOINED_CODE);
  unsigned branch_price = statement->kind == STATEMENT_OPERAND
                              ? PRICE_JOINED_CODE
                              : PRICE_BRANCH;
  count_solver_at_least (p->solver, index,
                         MIN (of[OBSERVED_BRANCH].unshared, most),
                         is_marked ? PRICE_MARKED_BRANCH : branch_price);
  count_solver_at_least (p->solver, index,
                         MIN (of[OBSERVED_INLINED_CALL].least, most),
                         is_marked ? PRICE_MARKED_CODE : PRICE_INLINED_CALL);
  count_solver_at_least (p->solver, index,
                         MIN (of[OBSERVED_CONDITIONAL].least, most),
                         PRICE_CALL);
  count_solver_at_least (p->solver, index, MIN (of[OBSERVED_CODE].least, most),
                         is_marked ? PRICE_MARKED_CODE : PRICE_JOINED_CODE);
  if (!is_marked)
    count_solver_at_least (p->solver, index,
                           MIN (of[OBSERVED_CODE].unshared, most), PRICE_CODE);
  if (is_marked && of[OBSERVED_MARKER].most == 0)
    return;

  const struct observation_sum *conditional = &of[OBSERVED_CONDITIONAL];
  if (conditional->is_present && runs_whole && of[OBSERVED_MARKER].least == 0)
    count_solver_at_most (p->solver, index, conditional->most, PRICE_CODE);
  if (!is_marked && evidence_has_code (evidence)
      && !evidence_any_ran (evidence))
    count_solver_at_most (p->solver, index, 0,
                          of[OBSERVED_BRANCH].is_present ? PRICE_IDLE_BRANCH
                                                         : PRICE_IDLE_CODE);
}

/* Unless it optimises for size, a compiler moves the test of a loop to its
   end:

       while (swapped) {       <- its branch runs once for each trip
         swapped = 0; ...

   Where nothing else tells the trips of the loop that statement INDEX starts,
   take them from that.  Test: programs/expect/no-columns.c.  */
static void
price_trips (struct count_problem *p, size_t index)
{
  const struct statement_syntax *keyword = &p->syntax->statements.items[index];
  const struct evidence *test = &p->evidence[index + 1];
  if (keyword[1].kind == STATEMENT_LOOP_TEST && !test->is_for_size
      && !test->of[OBSERVED_MARKER].is_present)
    count_solver_at_least (p->solver, keyword->back_link,
                           test->of[OBSERVED_BRANCH].least, PRICE_TRIPS);
}

/* If statement INDEX has no marker and starts a loop whose test ran, then it
   ran at least once.  */
static void
price_loop_entry (struct count_problem *p, size_t index)
{
  const struct observation_sum *test = p->evidence[index + 1].of;
  if (p->syntax->statements.items[index + 1].kind == STATEMENT_LOOP_TEST
      && !p->has_gaps && !p->evidence[index].of[OBSERVED_MARKER].is_present
      && (test[OBSERVED_MARKER].unshared > 0
          || test[OBSERVED_BRANCH].unshared > 0))
    count_solver_at_least (p->solver, index, 1, PRICE_LOOP_ENTRY);
}

/* Return whether a call that ran in COPY's body may be of the function NAME.
 */
static bool
was_called (const struct function_copy *copy, const struct token *name)
{
  if (copy->n_calls_made > CALLS_MAX)
    return true;
  for (size_t i = 0; i < copy->n_calls_made; i++)
    if (observation_may_call (copy->calls_made[i], name))
      return true;
  return false;
}

/* Statement INDEX has neither code nor a marker:

       if (timeout != 0)       <- each caller passes 0
         wait (timeout);

   Unless it was merged with a twin, it was most likely found to be dead.  But
   assignments and small functions often leave nothing though they run.
   Test: programs/expect/dead-code.c.  */
static void
price_absence (struct count_problem *p, size_t index)
{
  const struct source_files *files = p->copy->files;
  const struct statement_syntax *statement
      = &p->syntax->statements.items[index];
  const struct token *callee = &statement->callee;
  unsigned price = 0;
  if (u64_map_get (&p->present, statement->hash))
    return;
  if (!statement->has_choice && source_files_makes_code (files, callee))
    {
      if (was_called (p->copy, callee))
        return;
      price = source_files_is_out_of_line (files, callee) ? PRICE_ABSENT_CALL
              : p->has_markers ? PRICE_ABSENT_MARKED_CALL
                               : PRICE_ABSENT_INLINED_CALL;
    }
  else if (statement->kind == STATEMENT_TEST && !statement->is_else_if
           && !statement->is_loop_head)
    price = p->has_markers ? PRICE_ABSENT_MARKED_TEST : PRICE_ABSENT_TEST;
  else if (statement->kind == STATEMENT_ASSIGNMENT)
    price = p->has_markers ? PRICE_ABSENT_MARKED_ASSIGNMENT
                           : PRICE_ABSENT_ASSIGNMENT;
  count_solver_at_most (p->solver, index, 0, price);
}

/* Let up to COUNT runs begin at NODE for nothing.  */
static void
allow_beginning (struct count_problem *p, uint32_t node, uint64_t count)
{
  if (count == 0)
    return;
  size_t arc = count_solver_add_arc (p->solver, SYNTAX_EXIT_NODE, node, count);
  count_solver_at_most (p->solver, arc, 0, PRICE_HINT);
  VEC_PUSH (&p->beginnings, (struct beginning){ arc, node });
}

/* Let up to COUNT runs end at NODE, and charge PRICE for each that does not.
 */
static void
allow_ending (struct count_problem *p, uint32_t node, uint64_t count,
              unsigned price)
{
  if (count > 0)
    count_solver_at_least (
        p->solver,
        count_solver_add_arc (p->solver, node, SYNTAX_EXIT_NODE, count), count,
        price);
}

/* Add the ways into and out of statement INDEX that its text does not show.
   N_THROWS is how many calls of the whole copy did not return.  */
static void
add_unseen_ways (struct count_problem *p, size_t index, uint64_t n_throws)
{
  const struct statement_syntax *statement
      = &p->syntax->statements.items[index];
  const struct observation_sum *of = p->evidence[index].of;
  uint64_t gaps = of[OBSERVED_GAP].most;
  allow_ending (p, statement->to, of[OBSERVED_UNRETURNED].most,
                PRICE_UNRETURNED);
  allow_ending (p, statement->to, gaps, 0);
  allow_beginning (p, statement->to, gaps);
  if (index == SYNTAX_HEAD)
    return;
  allow_beginning (p, statement->from, gaps);
  if (statement->kind == STATEMENT_HANDLER)
    allow_beginning (p, statement->from, n_throws);
  /* A macro may hide a label.  */
  else if (p->nodes[statement->from].n_entering == 0)
    allow_beginning (p, statement->from,
                     MAX (of[OBSERVED_MARKER].least, of[OBSERVED_CALL].least));
}

/* Give the solver the arcs of the syntax, under the same numbers.  */
static void
add_arcs (struct count_problem *p)
{
  const struct function_syntax *syntax = p->syntax;
  size_t *statement_to = xcalloc (syntax->n_nodes, sizeof *statement_to);
  for (size_t arc = 0; arc < function_syntax_n_arcs (syntax); arc++)
    {
      struct syntax_link link = function_syntax_arc (syntax, arc);
      size_t owner = statement_to[link.from];
      if (arc < syntax->statements.n)
        statement_to[link.to] = arc;
      bool exists = !link.is_hidden
                    || function_copy_is_macro (
                        p->copy, &syntax->statements.items[owner]);
      count_solver_add_arc (p->solver, link.from, link.to,
                            exists ? COUNT_UNLIMITED : 0);
      p->nodes[link.to].n_entering++;
      if (link.is_hidden && exists)
        {
          const struct observation_sum *of = p->evidence[owner].of;
          count_solver_at_most (p->solver, arc, 0, PRICE_HINT);
          count_solver_at_most (p->solver, arc, of[OBSERVED_ESCAPE].most,
                                of[OBSERVED_BRANCH].most > 0
                                    ? PRICE_ESCAPE
                                    : PRICE_BLIND_ESCAPE);
        }
    }
  free (statement_to);
}

/* Return the first statement, after any case label, of the arm that ARC
   starts; or NO_INDEX if the arm is empty.  ARC is a way out of an if or a
   switch.  */
static size_t
arm_of (const struct function_syntax *syntax, size_t arc)
{
  const struct statement_syntax *statements = syntax->statements.items;
  if (arc < syntax->statements.n)
    return arc;
  uint32_t node = function_syntax_arc (syntax, arc).to;
  if (syntax->first_out[node] == syntax->first_out[node + 1])
    return NO_INDEX;
  size_t next = syntax->out_arcs[syntax->first_out[node]];
  return next < syntax->statements.n && statements[next].is_case ? next + 1
                                                                 : NO_INDEX;
}

/* Return whether statement INDEX does something, and has left nothing.  */
static bool
is_lost (const struct count_problem *p, size_t index)
{
  const struct statement_syntax *statement
      = &p->syntax->statements.items[index];
  return statement->hash != 0 && !statement->is_bare_jump
         && !evidence_has_code (&p->evidence[index])
         && !p->evidence[index].of[OBSERVED_MARKER].is_present
         && (!statement->may_be_macro
             || source_files_makes_code (p->copy->files, &statement->callee));
}

/* Doubt the other arms of the test INDEX, if one of them has left nothing.  An
   arm that starts as that one does may have its runs.  So may another case,
   but that is rare, and only keeps the case from being proven:

       case SIGNED:   return n >= 0 && (unsigned long) n <= UINT_MAX;
       case UNSIGNED: return u <= UINT_MAX;      <- both get this code

   Test: programs/expect/merged-cases.c.  */
static void
doubt_arms (struct count_problem *p, size_t index)
{
  const struct function_syntax *syntax = p->syntax;
  const struct statement_syntax *statements = syntax->statements.items;
  const size_t first = syntax->first_out[statements[index].to];
  const size_t end = syntax->first_out[statements[index].to + 1];
  /* From the hash of a lost arm's first statement to the hash of the name that
     it calls.  */
  struct index_map lost = { 0 };
  for (size_t i = first; i < end; i++)
    {
      size_t arm = arm_of (syntax, syntax->out_arcs[i]);
      if (arm != NO_INDEX && is_lost (p, arm))
        index_map_set (&lost, statements[arm].hash,
                       token_hash (&statements[arm].callee));
    }
  for (size_t i = first; i < end && lost.pairs.n > 0; i++)
    {
      size_t arm = arm_of (syntax, syntax->out_arcs[i]);
      if (arm == NO_INDEX)
        continue;
      bool is_case = statements[arm - 1].is_case;
      struct observation_sum *of = p->evidence[arm - is_case].of;
      /* Without markers many arms leave nothing, so only a call counts.  */
      size_t callee = index_map_get (&lost, statements[arm].hash);
      if (callee == token_hash (&statements[arm].callee)
          && (p->evidence[arm].of[OBSERVED_MARKER].is_present
              || p->evidence[arm].of[OBSERVED_CALL].is_present))
        of[OBSERVED_SHARING].most = COUNT_UNLIMITED;
      else if (is_case)
        of[OBSERVED_UNSURE].most = COUNT_UNLIMITED;
    }
  index_map_fini (&lost);
}

static void
build_problem (struct count_problem *p)
{
  uint64_t n_throws = p->unplaced_gaps;
  add_arcs (p);
  for (size_t i = 0; i < p->syntax->statements.n; i++)
    {
      const struct evidence *evidence = &p->evidence[i];
      n_throws += evidence->of[OBSERVED_UNRETURNED].most;
      p->has_gaps |= evidence->of[OBSERVED_GAP].most > 0;
      p->has_markers
          |= i != SYNTAX_HEAD && evidence->of[OBSERVED_MARKER].is_present;
      if (evidence_any_ran (evidence))
        *u64_map_at (&p->present, p->syntax->statements.items[i].hash) = 1;
    }
  for (size_t i = 0; i < p->syntax->statements.n; i++)
    {
      enum statement_kind kind = p->syntax->statements.items[i].kind;
      discount_shared (p, i);
      if (kind == STATEMENT_TEST)
        doubt_arms (p, i);
      add_unseen_ways (p, i, n_throws);
      if (p->syntax->statements.items[i].back_link != SYNTAX_HEAD)
        {
          price_loop_entry (p, i);
          price_trips (p, i);
        }
      if (i == SYNTAX_HEAD)
        price_head (p);
      else if (kind != STATEMENT_BRACE && kind != STATEMENT_END)
        {
          if (p->evidence[i].of[OBSERVED_MARKER].is_present)
            price_marker (p, i, 0);
          if (kind != STATEMENT_SILENT)
            price_code (p, i);
          if (!p->evidence[i].of[OBSERVED_MARKER].is_present
              && !evidence_has_code (&p->evidence[i]))
            price_absence (p, i);
        }
    }
}

void
count_problem_init (struct count_problem *p, const struct function_copy *copy,
                    struct evidence *evidence, uint64_t unplaced_gaps)
{
  *p = (struct count_problem){ .copy = copy,
                               .syntax = copy->syntax,
                               .evidence = evidence,
                               .solver
                               = count_solver_new (copy->syntax->n_nodes),
                               .unplaced_gaps = unplaced_gaps };
  p->nodes = xcalloc (p->syntax->n_nodes, sizeof *p->nodes);
  build_problem (p);
}

void
count_problem_fini (struct count_problem *p)
{
  count_solver_free (p->solver);
  free (p->nodes);
  u64_map_fini (&p->present);
  VEC_FINI (&p->beginnings);
}
