/* Reading counters and their limits, and working out the turns of loops.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/induction.h"

#include "etm2gcda/analysis/arcs/dump-words.h"

enum
{
  /* A counter is followed back through this many sums and casts.  A "short"
     takes three for each step.  */
  LONGEST_CHAIN = 8,
  /* GCC guesses no more turns than this: --param=max-predicted-iterations. */
  MOST_GUESSED_TURNS = 100
};

/* The dump rounds a probability to a thousandth, and GCC's own are coarse.  */
#define GUESS_TOLERANCE 0.004

/* Read TEXT as the arguments of a PHI: a constant and a name, in any order. */
static bool
read_phi (const char *text, struct ssa_definition *phi)
{
  bool has_start = false, has_next = false;
  for (unsigned i = 0; i < 2; i++)
    {
      uint32_t preheader;
      skip_positions (&text);
      if (take_name (&text, &phi->operand))
        has_next = take_block (&text, &phi->latch);
      else if (take_constant (&text, &phi->constant))
        has_start = take_block (&text, &preheader);
      if (!take (&text, i == 0 ? ", " : ">"))
        return false;
    }
  return has_start && has_next;
}

/* Read TEXT as a name, which may be cast or have a constant added.  */
static bool
read_sum (const char *text, struct ssa_definition *sum)
{
  const char *cast_end = *text == '(' ? strstr (text, ") ") : NULL;
  if (cast_end)
    text = cast_end + strlen (") ");
  if (!take_name (&text, &sum->operand)
      || (take (&text, " + ") && !take_constant (&text, &sum->constant)))
    return false;
  /* A "short" is counted down as an unsigned one.  */
  if (sum->constant >> 8 == UINT8_MAX)
    sum->constant -= UINT16_MAX + 1;
  return *text == ';';
}

/* Read TEXT, which follows "if (", as a comparison with a constant.  */
static bool
read_test (const char *text, struct limit_test *test)
{
  if (!take_name (&text, &test->operand) || !take (&text, " "))
    return false;
  bool is_unequal = take (&text, "!=");
  test->holds_if_less = is_unequal || take (&text, "<");
  test->holds_if_greater = is_unequal || take (&text, ">");
  test->holds_if_equal = take (&text, "==") || take (&text, "=");
  return take (&text, " ") && take_constant (&text, &test->limit)
         && *text == ')';
}

void
induction_read (struct induction *induction, uint32_t block, const char *text)
{
  if (take (&text, "if ("))
    {
      struct limit_test test = { .block = block };
      if (read_test (text, &test))
        VEC_PUSH (&induction->tests, test);
      return;
    }
  uint64_t version;
  struct ssa_definition definition
      = { .is_phi = take (&text, "# "), .header = block };
  if (take_name (&text, &version) && take (&text, " = ")
      && (definition.is_phi
              ? take (&text, "PHI <") && read_phi (text, &definition)
              : read_sum (text, &definition)))
    {
      index_map_set (&induction->by_version, version,
                     induction->definitions.n);
      VEC_PUSH (&induction->definitions, definition);
    }
}

/* If the SSA name VERSION is a PHI plus a constant, return that PHI and set
 *OFFSET to the constant.  Else return NULL.  */
static const struct ssa_definition *
find_phi (const struct induction *induction, uint64_t version, int64_t *offset)
{
  *offset = 0;
  for (unsigned i = 0; i < LONGEST_CHAIN; i++)
    {
      size_t index = index_map_get (&induction->by_version, version);
      if (index == NO_INDEX)
        break;
      const struct ssa_definition *definition
          = &induction->definitions.items[index];
      if (definition->is_phi)
        return definition;
      *offset += definition->constant;
      version = definition->operand;
    }
  return NULL;
}

static bool
holds (const struct limit_test *test, int64_t value)
{
  if (value == test->limit)
    return test->holds_if_equal;
  return value < test->limit ? test->holds_if_less : test->holds_if_greater;
}

/* Return after how many steps of STEP from FIRST the outcome of TEST changes,
   or 0 if it never does.  */
static int64_t
count_turns (const struct limit_test *test, int64_t first, int64_t step)
{
  int64_t near = (test->limit - first) / step;
  for (int64_t turns = MAX (near, 1); turns <= near + 1; turns++)
    if (holds (test, first + turns * step) != holds (test, first))
      return turns;
  return 0;
}

/* Return whether GCC's guess for ARC is the one that it makes for a loop of
   TURNS.  The dump has no types, so this guards against a counter that wraps
   round.  It also tells the arc that stays in the loop from the other.  */
static bool
agrees_with_guess (const struct side_arc *arc, int64_t turns)
{
  double guessed = (double)MIN (turns, MOST_GUESSED_TURNS - 1);
  double error = arc->guess - guessed / (guessed + 1);
  return turns > 1 && error > -GUESS_TOLERANCE && error < GUESS_TOLERANCE;
}

void
induction_add_loops (const struct induction *induction,
                     struct side_graph *graph)
{
  for (size_t i = 0; i < induction->tests.n; i++)
    {
      const struct limit_test *test = &induction->tests.items[i];
      const struct side_block *block = &graph->blocks[test->block];
      int64_t offset, step;
      const struct ssa_definition *phi
          = find_phi (induction, test->operand, &offset);
      if (!phi || find_phi (induction, phi->operand, &step) != phi || step == 0
          || phi->latch >= graph->n_blocks || block->n_arcs != 2)
        continue;
      int64_t turns = count_turns (test, phi->constant + offset, step);
      for (uint32_t way = 0; way < 2; way++)
        if (agrees_with_guess (&graph->arcs.items[block->first_arc + way],
                               turns))
          VEC_PUSH (&graph->loops,
                    (struct counted_loop){ .header = phi->header,
                                           .latch = phi->latch,
                                           .stay = block->first_arc + way,
                                           .leave = block->first_arc + !way,
                                           .turns = (uint64_t)turns });
    }
}

void
induction_fini (struct induction *induction)
{
  VEC_FINI (&induction->definitions);
  index_map_fini (&induction->by_version);
  VEC_FINI (&induction->tests);
  *induction = (struct induction){ 0 };
}
