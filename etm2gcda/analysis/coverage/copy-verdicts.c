/* How often each statement of one copy of a function ran.

   Each piece of evidence sets a price on counts that contradict it, and the
   solver finds the cheapest counts that the function's syntax allows.  So no
   statement runs under a test that did not, and the arms of an if add up to
   the if.  A verdict stands if its opposite is clearly dearer.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/copy-verdicts.h"

#include "etm2gcda/analysis/coverage/count-problem.h"
#include "etm2gcda/analysis/coverage/prices.h"

/* Add up the EVIDENCE of each statement of COPY.  Return the runs that begin
   or end where no statement could be found for them.  */
static uint64_t
add_up_evidence (struct evidence *evidence, const struct function_copy *copy)
{
  const struct observation *all = copy->observations;
  uint64_t unplaced_gaps = 0;
  for (size_t i = 0, n = copy->n_observations; i < n;)
    {
      struct evidence line;
      size_t statement = all[i].statement;
      i += evidence_of_line (&line, &all[i], n - i);
      if (statement != NO_INDEX)
        evidence_add_line (&evidence[statement], &line);
      else
        unplaced_gaps
            += line.of[OBSERVED_GAP].most + line.of[OBSERVED_UNRETURNED].most;
    }
  return unplaced_gaps;
}

/* Return, for each node, whether the solver's runs reach it.  They may also go
   round a loop that nothing enters.  */
static bool *
find_reached (const struct count_problem *p)
{
  const struct function_syntax *syntax = p->syntax;
  bool *is_reached = xcalloc (syntax->n_nodes, sizeof *is_reached);
  VEC (uint32_t) pending = { 0 };
  VEC_PUSH (&pending, SYNTAX_EXIT_NODE);
  for (size_t i = 0; i < p->beginnings.n; i++)
    if (count_solver_count (p->solver, p->beginnings.items[i].arc) > 0)
      VEC_PUSH (&pending, p->beginnings.items[i].node);
  while (pending.n > 0)
    {
      uint32_t node = pending.items[--pending.n];
      if (is_reached[node])
        continue;
      is_reached[node] = true;
      for (size_t i = syntax->first_out[node]; i < syntax->first_out[node + 1];
           i++)
        if (count_solver_count (p->solver, syntax->out_arcs[i]) > 0)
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
judge (const struct count_problem *p, size_t index, unsigned margin)
{
  const struct evidence *evidence = &p->evidence[index];
  uint64_t count = count_solver_count (p->solver, index);
  bool is_shown = count > 0 ? shows_run (evidence) : shows_idle (evidence);
  if (margin < MARGIN_DECIDED
      || (count > 0 && count <= p->unplaced_gaps && !is_shown))
    return (struct verdict){ 0, CERTAINTY_UNDECIDED };
  return (struct verdict){
    count, is_shown && (count == 0 || margin >= MARGIN_OBSERVED)
               ? CERTAINTY_OBSERVED
               : CERTAINTY_INFERRED
  };
}

/* Return whether statement INDEX runs exactly when the one before it has.  */
static bool
continues_stretch (const struct count_problem *p, size_t index)
{
  const struct function_syntax *syntax = p->syntax;
  if (index == SYNTAX_HEAD)
    return false;
  const struct statement_syntax *before = &syntax->statements.items[index - 1];
  const struct observation_sum *of = p->evidence[index - 1].of;
  bool may_leave
      = function_copy_is_macro (p->copy, before)
        && (of[OBSERVED_BRANCH].is_present || of[OBSERVED_ESCAPE].most > 0
            || count_solver_count (p->solver, index)
                   != count_solver_count (p->solver, index - 1));
  return before->to == before[1].from
         && !function_syntax_is_fork (syntax, before->to) && !may_leave
         && of[OBSERVED_GAP].most + of[OBSERVED_UNRETURNED].most == 0
         && p->evidence[index].of[OBSERVED_GAP].most == 0;
}

/* Code that ran on one straight stretch with an observed statement ran for its
   own statement too.  Make the VERDICTS say so.  */
static void
spread_observed (const struct count_problem *p, struct verdict *verdicts)
{
  size_t n = p->syntax->statements.n;
  for (size_t first = 0, end; first < n; first = end)
    {
      bool is_observed = false;
      for (end = first;
           end < n && (end == first || continues_stretch (p, end)); end++)
        is_observed |= verdicts[end].certainty == CERTAINTY_OBSERVED;
      for (size_t i = first; i < end && is_observed; i++)
        if (verdicts[i].count > 0 && evidence_any_ran (&p->evidence[i]))
          verdicts[i].certainty = CERTAINTY_OBSERVED;
    }
}

/* A test that is the only way to an observed statement ran for itself too, and
   so did what leads straight to that test.  Make the VERDICTS say so of those
   whose code ran.  */
static void
spread_back (const struct count_problem *p, struct verdict *verdicts)
{
  const struct statement_syntax *statements = p->syntax->statements.items;
  bool *is_passed = xcalloc (p->syntax->n_nodes, sizeof *is_passed);
  for (size_t i = p->syntax->statements.n; i-- > 0;)
    {
      if (verdicts[i].count == 0)
        continue;
      bool leads_on = is_passed[statements[i].to];
      if (leads_on && evidence_any_ran (&p->evidence[i]))
        verdicts[i].certainty = CERTAINTY_OBSERVED;
      if (leads_on || verdicts[i].certainty == CERTAINTY_OBSERVED)
        is_passed[statements[i].from] = true;
    }
  free (is_passed);
}

static void
judge_all (struct count_problem *p, struct verdict *verdicts)
{
  const struct function_syntax *syntax = p->syntax;
  const struct statement_syntax *statements = syntax->statements.items;
  bool *is_reached = find_reached (p);
  unsigned margin = 0;
  for (size_t i = 0; i < syntax->statements.n; i++)
    {
      uint32_t node = statements[i].from;
      uint64_t count = count_solver_count (p->solver, i);
      /* The statements of a straight stretch have one margin.  */
      if (!continues_stretch (p, i))
        margin = count_solver_margin (
            p->solver, i, count > 0 ? MARGIN_OBSERVED : MARGIN_DECIDED);
      verdicts[i] = judge (p, i, count > 0 && !is_reached[node] ? 0 : margin);
    }
  for (size_t i = syntax->statements.n; i < function_syntax_n_arcs (syntax);
       i++)
    verdicts[i].count = count_solver_count (p->solver, i);
  spread_observed (p, verdicts);
  if (!p->has_gaps)
    spread_back (p, verdicts);
  free (is_reached);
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
  uint64_t unplaced_gaps = add_up_evidence (verdicts->evidence, copy);

  /* If none of a function's code ran, all its lines are observed as 0.  */
  bool any_ran = copy->least_calls > 0;
  for (size_t i = 0; i < copy->n_observations; i++)
    any_ran |= copy->observations[i].most > 0;
  if (!any_ran)
    return;

  struct count_problem problem;
  count_problem_init (&problem, copy, verdicts->evidence, unplaced_gaps);
  if (count_solver_solve (problem.solver))
    judge_all (&problem, verdicts->of);
  else
    for (size_t i = 0; i < syntax->statements.n; i++)
      verdicts->of[i].certainty = CERTAINTY_UNDECIDED;
  count_problem_fini (&problem);
}

void
copy_verdicts_fini (struct copy_verdicts *verdicts)
{
  free (verdicts->evidence);
  free (verdicts->of);
}
