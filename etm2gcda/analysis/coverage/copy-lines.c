/* The lines of one copy of an optimised function.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/copy-lines.h"

enum
{
  GUARDS_MAX = 16 /* So many of the tests around a statement are looked at.  */
};

struct lister
{
  struct unit_report *report;
  const struct function_copy *copy;
  const struct function_syntax *syntax;
  const struct copy_verdicts *verdicts;
  /* For each line from that of the head to that of the closing brace: it has
     been added.  */
  bool *is_added;
  /* For each statement that starts a doubtful arm: one of the arm's has code.
   */
  bool *arm_has_code;
  bool has_code; /* One of the statements has code, linked or not.  */
};

static const struct verdict undecided = { 0, CERTAINTY_UNDECIDED };

static void
add_line (struct lister *l, const char *file, uint32_t line,
          struct verdict verdict)
{
  unit_report_add_line (
      l->report, l->copy->function,
      (struct coverage_line){ .file = file,
                              .line = line,
                              .count = verdict.count,
                              .certainty = verdict.certainty });
}

/* Return the flag that says whether LINE of the syntax has been added.  */
static bool *
added_flag (const struct lister *l, uint32_t line)
{
  return &l->is_added[line - l->syntax->statements.items[SYNTAX_HEAD].line];
}

/* Return the verdict that the EVIDENCE of one line gives by itself.  */
static struct verdict
own_verdict (const struct evidence *evidence)
{
  const struct observation_sum *of = evidence->of;
  if (of[OBSERVED_ENTRY].is_present && !of[OBSERVED_INLINE_ENTRY].is_present)
    return (struct verdict){ of[OBSERVED_ENTRY].most, CERTAINTY_OBSERVED };
  if (!evidence_any_ran (evidence))
    return (struct verdict){ 0, CERTAINTY_OBSERVED };
  for (int kind = OBSERVED_INLINE_ENTRY; kind <= OBSERVED_CONDITIONAL; kind++)
    if (of[kind].least > 0)
      return (struct verdict){ of[OBSERVED_ENTRY].most + of[kind].most,
                               CERTAINTY_INFERRED };
    else if (kind == OBSERVED_MARKER && of[kind].is_present
             && of[OBSERVED_CALL].most == 0 && of[OBSERVED_BRANCH].most == 0)
      return of[kind].most == 0 && of[OBSERVED_ENTRY].most == 0
                 ? (struct verdict){ 0, CERTAINTY_INFERRED }
                 : undecided;
  return undecided;
}

/* Return whether the front end may have dropped statement INDEX, as it does in
   an instrumented build too.  */
static bool
may_be_dead (const struct lister *l, size_t index)
{
  const struct statement_syntax *statements = l->syntax->statements.items;
  if (!statements[index].is_reached)
    return true;

  /* A test that has code was not decided, so go by the one around that.  */
  for (unsigned depth = 0; depth < GUARDS_MAX; depth++)
    {
      const struct statement_syntax *statement = &statements[index];
      if (statement->doubtful_arm != SYNTAX_HEAD
          && l->arm_has_code[statement->doubtful_arm])
        return false;
      if (statement->doubtful_guard == SYNTAX_HEAD)
        break;
      if (!evidence_has_code (
              &l->verdicts->evidence[statement->doubtful_guard]))
        return statement->may_be_dead || (l->copy->is_template && l->has_code);
      index = statement->doubtful_guard;
    }
  return statements[index].may_be_dead;
}

/* Return whether an instrumented build would have a line for statement INDEX.
 */
static bool
is_listed (const struct lister *l, size_t index)
{
  const struct statement_syntax *statement
      = &l->syntax->statements.items[index];
  const struct evidence *evidence = &l->verdicts->evidence[index];
  bool has_code = evidence_has_code (evidence);
  if (may_be_dead (l, index) && !has_code
      && !evidence->of[OBSERVED_MARKER].is_present
      && l->verdicts->of[index].count == 0)
    return false;

  switch (statement->kind)
    {
    case STATEMENT_CALL:
      return has_code
             || source_files_makes_code (l->copy->files, &statement->callee);
    case STATEMENT_OTHER:
      return has_code;
    case STATEMENT_END:
      return l->copy->returns_void || evidence_has_call (evidence);
    case STATEMENT_BRACE:
      return evidence_has_call (evidence);
    case STATEMENT_SILENT:
      return statement->counts_only_trips;
    case STATEMENT_FALLTHROUGH:
      return false;
    default:
      return true;
    }
}

/* Return the verdict on statement INDEX, as its line is to have it.  */
static struct verdict
statement_verdict (const struct lister *l, size_t index)
{
  const struct statement_syntax *statements = l->syntax->statements.items;
  struct verdict verdict = l->verdicts->of[index];

  /* Destructors run at a brace by whichever way its block is left.  */
  if (statements[index].kind == STATEMENT_BRACE && verdict.count > 0)
    {
      const struct evidence *evidence = &l->verdicts->evidence[index];
      return evidence->of[OBSERVED_CALL].most
                         + evidence->of[OBSERVED_INLINED_CALL].most
                     > 0
                 ? verdict
                 : undecided;
    }
  if (statements[index].kind == STATEMENT_BRACE && verdict.count == 0)
    {
      struct verdict own = own_verdict (&l->verdicts->evidence[index]);
      return own.count > 0 || verdict.certainty != CERTAINTY_UNDECIDED
                 ? own
                 : verdict;
    }

  /* gcov counts for some labels only the gotos that lead to them.  */
  if (statements[index].kind == STATEMENT_LABEL && verdict.count > 0)
    verdict.certainty = MAX (verdict.certainty, CERTAINTY_INFERRED);

  /* A case label is as sure as the statement that it stands before.  */
  size_t next = index;
  while (statements[next].kind == STATEMENT_LABEL && statements[next].is_case
         && statements[next + 1].from == statements[next].to)
    next++;
  if (next > index && l->verdicts->of[next].count == verdict.count)
    verdict = l->verdicts->of[next];
  return verdict;
}

/* Add the line of the statements from FIRST on, and return the first statement
   of the next line.  A line has the count of its first statement that ran, and
   the trips of the loops that it holds.  */
static size_t
add_statement_line (struct lister *l, size_t first)
{
  const struct statement_syntax *statements = l->syntax->statements.items;
  struct coverage_line sum = { .certainty = CERTAINTY_NOT_LINKED };
  uint64_t count = 0, trips = 0;
  size_t end = first;
  for (; end < l->syntax->statements.n
         && statements[end].line == statements[first].line;
       end++)
    if (is_listed (l, end))
      {
        struct verdict verdict = statement_verdict (l, end);
        if (statements[end].counts_only_trips && verdict.count > 0)
          verdict = (struct verdict){
            l->verdicts->of[statements[end].back_link].count,
            CERTAINTY_INFERRED
          };
        coverage_line_add (
            &sum, &(struct coverage_line){ .count = verdict.count,
                                           .certainty = verdict.certainty });
        count = count ? count : verdict.count;
        if (statements[end].back_link != SYNTAX_HEAD && verdict.count > 0
            && !statements[end].counts_only_trips)
          trips += l->verdicts->of[statements[end].back_link].count;
      }
  if (sum.certainty == CERTAINTY_NOT_LINKED)
    return end;

  const struct coverage_function *function
      = &l->report->unit.functions.items[l->copy->function];
  bool is_head = first == SYNTAX_HEAD;
  add_line (l, is_head ? function->file : l->syntax->file,
            is_head ? function->line : statements[first].line,
            (struct verdict){ count + trips, sum.certainty });
  *added_flag (l, statements[first].line) = true;
  return end;
}

static int
compare_continuation (const void *item, const void *key)
{
  return COMPARE (((const struct continuation *)item)->line,
                  *(const uint32_t *)key);
}

/* Add LINE, which goes on with statement INDEX and has EVIDENCE.  That is NULL
   if the line has lost its code.  */
static void
add_continuation (struct lister *l, size_t index, uint32_t line,
                  const struct evidence *evidence)
{
  const struct expression_notes *notes = &l->syntax->notes;
  size_t found
      = VEC_LOWER_BOUND (&notes->continuations, &line, compare_continuation);
  bool is_conditional
      = function_copy_is_macro (l->copy, &l->syntax->statements.items[index])
        || (found < notes->continuations.n
            && notes->continuations.items[found].line == line
            && notes->continuations.items[found].is_conditional);
  struct verdict verdict = statement_verdict (l, index);
  if (is_conditional && verdict.count > 0)
    {
      struct verdict own = evidence ? own_verdict (evidence) : undecided;
      verdict.count = MIN (verdict.count, own.count);
      verdict.certainty = MAX (own.certainty, CERTAINTY_INFERRED);
    }
  else if (verdict.count > 0 && !(evidence && evidence_any_ran (evidence)))
    verdict.certainty = CERTAINTY_INFERRED;
  add_line (l, l->syntax->file, line, verdict);
  *added_flag (l, line) = true;
}

/* Add the line of the observation FIRST, which has EVIDENCE, unless a
   statement has done so.  */
static void
add_observed_line (struct lister *l, const struct observation *first,
                   const struct evidence *evidence)
{
  if (!l->syntax || first->statement == NO_INDEX)
    {
      /* An #include within a function often brings only a table.  */
      if (l->syntax && !evidence_has_code (evidence))
        return;
      add_line (l, first->file, first->line, own_verdict (evidence));
      unit_report_extend (l->report, l->copy->function, first->file,
                          first->line, first->column);
      return;
    }

  const struct statement_syntax *statement
      = &l->syntax->statements.items[first->statement];
  /* The prologue has the place of the opening brace.  */
  bool is_prologue = first->statement == SYNTAX_HEAD
                     && first->line >= l->syntax->body_line
                     && !evidence_has_call (evidence);
  if (first->file == l->syntax->file && first->line > statement->line
      && evidence_has_code (evidence) && !is_prologue
      && !*added_flag (l, first->line))
    add_continuation (l, first->statement, first->line, evidence);
}

/* Add the lines that have observations, and return the calls that those show.
 */
static uint64_t
add_observed_lines (struct lister *l)
{
  const struct observation *all = l->copy->observations;
  uint64_t calls = 0;
  for (size_t i = 0, n = l->copy->n_observations; i < n;)
    {
      struct evidence evidence;
      const struct observation *first = &all[i];
      i += evidence_of_line (&evidence, first, n - i);
      calls += evidence.of[OBSERVED_ENTRY].most
               + evidence.of[OBSERVED_INLINE_ENTRY].least;
      if (first->file)
        add_observed_line (l, first, &evidence);
    }
  return calls;
}

void
copy_lines_add (struct unit_report *report, const struct function_copy *copy,
                const struct copy_verdicts *verdicts)
{
  const struct function_syntax *syntax = copy->syntax;
  struct lister l = { report, copy, syntax, verdicts, NULL, NULL, false };
  struct coverage_function *function
      = &report->unit.functions.items[copy->function];
  if (!syntax)
    {
      function->calls += add_observed_lines (&l);
      return;
    }

  l.is_added = xcalloc (syntax->end_line
                            - syntax->statements.items[SYNTAX_HEAD].line + 1,
                        sizeof *l.is_added);
  l.arm_has_code = xcalloc (syntax->statements.n, sizeof *l.arm_has_code);
  for (size_t i = 0; i < syntax->statements.n; i++)
    if (evidence_has_code (&verdicts->evidence[i]))
      l.has_code = l.arm_has_code[syntax->statements.items[i].doubtful_arm]
          = true;
  for (size_t i = 0; i < syntax->statements.n;)
    i = add_statement_line (&l, i);
  add_observed_lines (&l);
  for (size_t i = 0; i < syntax->notes.continuations.n; i++)
    {
      const struct continuation *line = &syntax->notes.continuations.items[i];
      if (line->has_operation && !*added_flag (&l, line->line)
          && is_listed (&l, line->statement)
          && !function_copy_is_macro (
              copy, &syntax->statements.items[line->statement]))
        add_continuation (&l, line->statement, line->line, NULL);
    }
  function->calls += verdicts->of[SYNTAX_HEAD].count;
  unit_report_extend (report, copy->function, syntax->file, syntax->end_line,
                      syntax->end_column);
  free (l.is_added);
  free (l.arm_has_code);
}
