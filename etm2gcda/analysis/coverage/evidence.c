/* The observations of one statement, or of one line, added up by kind.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/evidence.h"

#include <string.h>

static int
compare_lines (const struct observation *a, const struct observation *b)
{
  if (a->function != b->function)
    return COMPARE (a->function, b->function);
  if (a->statement != b->statement)
    return COMPARE (a->statement, b->statement);
  /* An observation without a file has the line 0.  */
  if (a->line != b->line || a->file == b->file || !a->file || !b->file)
    return COMPARE (a->line, b->line);
  return strcmp (a->file, b->file);
}

/* Return whether a statement has any number of instructions of KIND for each
   run.  An optimiser copies the other kinds whole, so their copies add up.  */
static bool
is_instruction (enum observation_kind kind)
{
  return kind == OBSERVED_BRANCH || kind == OBSERVED_CODE
         || kind == OBSERVED_CONDITIONAL;
}

/* The observations of one line that compare equal form a group: the copies of
   one marker or call, or the instructions of one instance.  */
static int
compare_groups (const struct observation *a, const struct observation *b)
{
  if (a->kind != b->kind)
    return COMPARE (a->kind, b->kind);
  if (is_instruction (a->kind))
    return COMPARE (pointer_key (a->instance), pointer_key (b->instance));
  if (a->kind == OBSERVED_MARKER && a->statement != NO_INDEX)
    return 0;
  if (a->column != b->column)
    return COMPARE (a->column, b->column);
  return COMPARE (pointer_key (a->callee_name), pointer_key (b->callee_name));
}

static int
compare_observations (const void *left, const void *right)
{
  int order = compare_lines (left, right);
  return order ? order : compare_groups (left, right);
}

void
evidence_sort (struct observation *all, size_t n)
{
  sort_items (all, n, sizeof *all, compare_observations);
}

/* Add PART to SUM if ADDS; else keep the higher of the two.  */
static void
combine (struct observation_sum *sum, struct observation_sum part, bool adds)
{
  sum->is_present |= part.is_present;
  sum->is_proven |= part.is_proven;
  sum->least = adds ? sum->least + part.least : MAX (sum->least, part.least);
  sum->most = adds ? sum->most + part.most : MAX (sum->most, part.most);
  sum->unshared = adds ? sum->unshared + part.unshared
                       : MAX (sum->unshared, part.unshared);
}

static struct observation_sum
sum_of_one (const struct observation *observation)
{
  uint64_t unshared = observation->may_be_shared ? 0 : observation->least;
  return (struct observation_sum){ true, observation->least, observation->most,
                                   unshared,
                                   unshared > 0 && !observation->is_assumed };
}

size_t
evidence_of_line (struct evidence *evidence, const struct observation *all,
                  size_t n)
{
  char level = all->instance ? all->instance->unit->compiler.level : 0;
  *evidence
      = (struct evidence){ .lacks_columns = all->file && all->column == 0,
                           .is_for_size = level == 's' || level == 'z' };
  size_t end = 0;
  while (end < n && compare_lines (all, &all[end]) == 0)
    {
      const struct observation *first = &all[end];
      struct observation_sum group = { 0 };
      for (; end < n && compare_observations (first, &all[end]) == 0; end++)
        combine (&group, sum_of_one (&all[end]),
                 !is_instruction (first->kind));
      combine (&evidence->of[first->kind], group,
               is_instruction (first->kind));
    }
  return end;
}

void
evidence_add_line (struct evidence *statement, const struct evidence *line)
{
  statement->lacks_columns |= line->lacks_columns;
  statement->is_for_size |= line->is_for_size;
  for (int kind = 0; kind < N_OBSERVATION_KINDS; kind++)
    combine (&statement->of[kind], line->of[kind], kind == OBSERVED_MARKER);
}

bool
evidence_has_call (const struct evidence *evidence)
{
  return evidence->of[OBSERVED_CALL].is_present
         || evidence->of[OBSERVED_INLINED_CALL].is_present;
}

bool
evidence_has_code (const struct evidence *evidence)
{
  for (int kind = OBSERVED_CALL; kind <= OBSERVED_CONDITIONAL; kind++)
    if (evidence->of[kind].is_present)
      return true;
  return false;
}

bool
evidence_any_ran (const struct evidence *evidence)
{
  for (int kind = 0; kind <= OBSERVED_CONDITIONAL; kind++)
    if (evidence->of[kind].most > 0)
      return true;
  return false;
}
