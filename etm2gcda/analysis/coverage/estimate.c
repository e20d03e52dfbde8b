/* The line counts of optimised code.

   With the source at hand, the clues vote on the counts of the function's
   outline, whose rules outvote a stray clue and fill in the statements that
   have left none.  Without it, each line has its best clue.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/observations.h"

/* The weights of votes.  */
enum
{
  WEIGHT_CERTAIN = 1 << 20,
  WEIGHT_MARKER = BALANCE_FIRM,
  WEIGHT_CALL = 6,
  WEIGHT_LIKELY = 4,
  WEIGHT_BRANCH = 3,
  WEIGHT_POSSIBLE = 2,
  WEIGHT_CODE = 1
};

/* The clues of one kind at one point or line, as one count.  */
struct reading
{
  size_t n_clues;
  uint64_t count, count_above;
  bool is_undecided;
};

struct readings
{
  struct reading of[N_CLUE_KINDS];
};

/* The work on one copy of one function.  */
struct estimate
{
  struct evidence *evidence;
  const struct subject *subject;
  size_t function;
  struct readings *readings; /* For each point.  */
  VEC (struct balance_vote) votes;
  uint64_t *counts; /* For each flow.  */
  size_t n_undecided;
};

static int
compare_lines (const struct clue *a, const struct clue *b)
{
  if (a->point != b->point)
    return COMPARE (a->point, b->point);
  return a->file != b->file ? strcmp (a->file, b->file)
                            : COMPARE (a->line, b->line);
}

static int
compare_clues (const void *left, const void *right)
{
  const struct clue *a = left, *b = right;
  int order = compare_lines (a, b);
  return order ? order : COMPARE (a->column, b->column);
}

static void
add_to_reading (struct reading *reading, const struct clue *clue)
{
  /* One copy that surely ran is enough to decide.  */
  if (clue->count > 0)
    reading->is_undecided
        = clue->is_undecided && (reading->is_undecided || reading->count == 0);
  reading->n_clues++;
  reading->count += clue->count;
  reading->count_above += clue->count_above;
}

/* Return the reading of the N CLUES of KIND, which is one that an optimiser
   copies whole: the sum at the first position, or at the BUSIEST.  */
static struct reading
read_copies (const struct clue *clues, size_t n, enum clue_kind kind,
             bool busiest)
{
  struct reading best = { 0 };
  for (size_t i = 0; i < n;)
    {
      struct reading here = { 0 };
      for (const struct clue *first = &clues[i];
           i < n && clues[i].line == first->line
           && clues[i].column == first->column;
           i++)
        if (clues[i].kind == kind)
          add_to_reading (&here, &clues[i]);
      if (best.n_clues == 0 || (busiest && here.count > best.count))
        best = here;
    }
  return best;
}

/* Likewise for instructions, of which a statement has any number: take the
   busiest of each inlined instance.  */
static struct reading
read_code (const struct clue *clues, size_t n, enum clue_kind kind)
{
  struct reading reading = { 0 };
  const struct source_scope *first = NULL;
  struct pair_map others = { 0 };
  bool any_decided = false;
  for (size_t i = 0; i < n; i++)
    if (clues[i].kind == kind)
      {
        if (reading.n_clues++ == 0)
          first = clues[i].instance;
        if (clues[i].is_undecided)
          continue;
        any_decided = true;
        uint64_t *count
            = clues[i].instance == first
                  ? &reading.count
                  : pair_map_at (&others, (uintptr_t)clues[i].instance, 0);
        *count = MAX (*count, clues[i].count);
      }
  for (size_t i = 0; i < others.n; i++)
    reading.count += others.entries[i].value;
  reading.count_above = reading.count;
  reading.is_undecided = reading.n_clues > 0 && !any_decided;
  pair_map_fini (&others);
  return reading;
}

static struct readings
read_clues (const struct clue *clues, size_t n, bool is_whole_line)
{
  struct readings readings = { 0 };
  unsigned present = 0;
  for (size_t i = 0; i < n; i++)
    present |= 1u << clues[i].kind;
  for (int kind = 0; kind < N_CLUE_KINDS; kind++)
    if (present >> kind & 1)
      readings.of[kind]
          = kind >= CLUE_BRANCH
                ? read_code (clues, n, kind)
                : read_copies (clues, n, kind,
                               is_whole_line || kind != CLUE_MARKER);
  return readings;
}

static bool
has_call (const struct readings *r)
{
  return r->of[CLUE_CALL].n_clues || r->of[CLUE_INLINED_CALL].n_clues;
}

static bool
has_code (const struct readings *r)
{
  return has_call (r) || r->of[CLUE_BRANCH].n_clues
         || r->of[CLUE_CODE].n_clues;
}

/* Return whether a clue of R ran, of the kind FIRST or a later one.  */
static bool
any_ran (const struct readings *r, enum clue_kind first)
{
  for (int kind = first; kind < N_CLUE_KINDS; kind++)
    if (r->of[kind].count > 0 || r->of[kind].is_undecided)
      return true;
  return false;
}

/* Return the count of the best of R's readings, or BALANCE_UNKNOWN.  */
static uint64_t
best_count (const struct readings *r)
{
  if (r->of[CLUE_ENTRY].n_clues || r->of[CLUE_INLINE_ENTRY].n_clues)
    return r->of[CLUE_ENTRY].count + r->of[CLUE_INLINE_ENTRY].count;
  for (int kind = CLUE_MARKER; kind < N_CLUE_KINDS; kind++)
    if (r->of[kind].n_clues && !r->of[kind].is_undecided)
      return r->of[kind].count;
  return BALANCE_UNKNOWN;
}

static void
add_line (struct estimate *e, const char *file, uint32_t line, uint64_t count)
{
  bool is_known = count != BALANCE_UNKNOWN;
  unit_report_add_line (
      e->evidence->context->report, e->function,
      (struct coverage_line){ .file = file,
                              .line = line,
                              .count = is_known ? count : 0,
                              .certainty = is_known ? CERTAINTY_INFERRED
                                                    : CERTAINTY_UNDECIDED });
}

/* Vote for READING, plus BASE, as POINT's count.  A count that may be another
   path's has less than WEIGHT, and that path's gets a vote too.  */
static void
vote (struct estimate *e, const struct point *point, struct reading reading,
      uint64_t base, uint64_t weight)
{
  if (reading.n_clues == 0 || reading.is_undecided)
    return;
  struct balance_vote ballot = { .flow = point->flow,
                                 .count = base + reading.count,
                                 .weight = weight };
  if (weight == WEIGHT_CODE)
    ballot.ceiling = point->ceiling;
  else if (reading.count_above != reading.count)
    ballot.weight = MIN (weight, WEIGHT_LIKELY);
  VEC_PUSH (&e->votes, ballot);

  ballot.count = base + reading.count_above;
  ballot.weight = MIN (ballot.weight, WEIGHT_POSSIBLE);
  if (reading.count_above != reading.count)
    VEC_PUSH (&e->votes, ballot);
}

static void
vote_on_entry (struct estimate *e, const struct point *point,
               const struct reading *r)
{
  if (!r[CLUE_INLINE_ENTRY].n_clues)
    vote (e, point, r[CLUE_ENTRY], 0, WEIGHT_CERTAIN);
  vote (e, point, r[CLUE_MARKER], r[CLUE_ENTRY].count, WEIGHT_CALL);
  vote (e, point, r[CLUE_INLINE_ENTRY], r[CLUE_ENTRY].count, WEIGHT_BRANCH);
}

static void
vote_on_point (struct estimate *e, const struct point *point,
               const struct reading *r)
{
  if (point->kind == POINT_HEAD)
    vote_on_entry (e, point, r);
  if (point->kind == POINT_HEAD || point->kind == POINT_LABEL
      || point->kind == POINT_BRACE || point->kind == POINT_END)
    return;

  /* A macro has all its statements at one position.  The first test of a loop
     is often decided at compile time, and then has no marker.  */
  bool is_doubtful
      = point->kind == POINT_LOOP_TEST
        || (point->kind == POINT_CALL && r[CLUE_MARKER].n_clues > 1);
  vote (e, point, r[CLUE_MARKER], 0,
        is_doubtful ? WEIGHT_BRANCH : WEIGHT_MARKER);
  if (r[CLUE_MARKER].is_undecided)
    return;
  if (point->is_macro || point->kind == POINT_SILENT)
    {
      vote (e, point, r[CLUE_CODE], 0, WEIGHT_CODE);
      return;
    }
  if (!point->has_choice)
    {
      vote (e, point, r[CLUE_CALL], 0, WEIGHT_CALL);
      vote (e, point, r[CLUE_INLINED_CALL], 0, WEIGHT_BRANCH);
    }
  vote (e, point, r[CLUE_BRANCH], 0, WEIGHT_BRANCH);
  vote (e, point, r[CLUE_CODE], 0, WEIGHT_CODE);
}

static bool
calls_a_function (const struct estimate *e, const struct point *point)
{
  char *name = xstrndup (point->callee.text, point->callee.length);
  size_t number;
  bool found = string_table_find (&e->evidence->survey->function_names, name,
                                  &number);
  free (name);
  return found;
}

/* Return whether an instrumented build would have a line for point INDEX.  */
static bool
is_listed (const struct estimate *e, size_t index)
{
  const struct point *point = &e->subject->outline->points.items[index];
  const struct readings *r = &e->readings[index];
  if ((point->may_be_dead || point->flow == FLOW_ZERO) && !has_code (r)
      && !r->of[CLUE_MARKER].n_clues)
    return false;

  switch (point->kind)
    {
    case POINT_CALL:
      return has_code (r) || calls_a_function (e, point);
    case POINT_OTHER:
      return has_code (r);
    case POINT_END:
      return e->subject->returns_void || has_call (r);
    case POINT_BRACE:
      return has_call (r);
    case POINT_SILENT:
      return false;
    default:
      return true;
    }
}

/* Return whether point INDEX is the return at the end of an out-of-line body,
   and every call came back through it.  It often keeps its marker on only one
   of the ways to it.  */
static bool
is_only_way_out (const struct estimate *e, size_t index)
{
  const struct outline *outline = e->subject->outline;
  const struct point *point = &outline->points.items[index];
  const struct reading *entry = e->readings[0].of;
  return point->kind == POINT_JUMP && index + 2 == outline->points.n
         && e->subject->slack == 0 && entry[CLUE_INLINE_ENTRY].n_clues == 0
         && e->counts[point->flow] == entry[CLUE_ENTRY].count;
}

/* Return how often point INDEX ran, or BALANCE_UNKNOWN.  */
static uint64_t
count_point (const struct estimate *e, size_t index)
{
  const struct point *point = &e->subject->outline->points.items[index];

  /* The closing brace is the last point, so a label has one after it.  */
  for (; point->kind == POINT_LABEL && point[1].flow == point->flow
         && point[1].kind != POINT_BRACE;
       point++)
    index++;
  const struct readings *r = &e->readings[index];
  const struct reading *marker = &r->of[CLUE_MARKER];
  uint64_t count = e->counts[point->flow], own = best_count (r);
  if (point->kind == POINT_BRACE)
    return MAX (r->of[CLUE_CALL].count, r->of[CLUE_INLINED_CALL].count);

  /* No inference makes a statement run of which nothing was seen to.  */
  if (own == 0 && !any_ran (r, CLUE_ENTRY) && point->kind != POINT_LABEL
      && point->kind != POINT_END && !is_only_way_out (e, index))
    return 0;
  if (point->is_macro && has_code (r) && !any_ran (r, CLUE_CALL))
    return 0;

  /* A macro may hide the way to what looks out of reach.  */
  if (point->flow == FLOW_ZERO)
    return own;

  /* Where the flow does not balance, neither do the outline's rules.  */
  bool is_seen
      = own != BALANCE_UNKNOWN
        && (marker->n_clues || has_call (r) || point->kind == POINT_HEAD);
  if (count != BALANCE_UNKNOWN && is_seen
      && MAX (own, count) - MIN (own, count) <= e->subject->slack)
    return own;
  if (count > 0 && count <= e->subject->slack && count != own)
    return BALANCE_UNKNOWN;
  return count;
}

/* Add the lines of the outline's points.  A line has the count of its first
   point, and the trips of the loops that it holds.  */
static void
add_points (struct estimate *e, const struct coverage_function *function)
{
  const struct outline *outline = e->subject->outline;
  for (size_t i = 0; i < outline->points.n;)
    {
      uint32_t line = outline->points.items[i].line;
      bool is_head = i == 0;
      uint64_t count = BALANCE_UNKNOWN, trips = 0;
      bool any_listed = false;
      for (; i < outline->points.n && outline->points.items[i].line == line;
           i++)
        if (is_listed (e, i))
          {
            uint64_t more = e->counts[outline->points.items[i].trips];
            trips += more == BALANCE_UNKNOWN ? 0 : more;
            if (count == BALANCE_UNKNOWN)
              count = count_point (e, i);
            any_listed = true;
          }
      if (any_listed)
        add_line (e, is_head ? function->file : outline->file,
                  is_head ? function->line : line,
                  count && count != BALANCE_UNKNOWN ? count + trips : count);
    }
}

/* Add the line of the N CLUES, if no point starts it: it goes on with a point,
   or lies outside the outline.  */
static void
add_other_line (struct estimate *e, const struct clue *clues, size_t n)
{
  if (clues->point == SIZE_MAX)
    {
      struct readings r = read_clues (clues, n, true);
      add_line (e, clues->file, clues->line, best_count (&r));
      unit_report_extend (e->evidence->context->report, e->function,
                          clues->file, clues->line, clues[n - 1].column);
      return;
    }

  const struct outline *outline = e->subject->outline;
  const struct point *point = &outline->points.items[clues->point];
  if (point->line == clues->line || clues->file != outline->file
      || (clues->point + 1 < outline->points.n
          && point[1].line == clues->line))
    return;
  struct readings r = read_clues (clues, n, true);
  if (!has_code (&r)
      || (point->kind == POINT_HEAD && !has_call (&r)
          && clues->line >= outline->body_line))
    return;
  uint64_t count = count_point (e, clues->point);
  if (point->has_choice || point->is_macro)
    count = MIN (count, best_count (&r));
  add_line (e, clues->file, clues->line, count);
}

static void
solve (struct estimate *e, const struct clue *clues, size_t n)
{
  const struct outline *outline = e->subject->outline;
  e->readings = xcalloc (outline->points.n, sizeof *e->readings);
  for (size_t first = 0, end = 0; first < n && clues[first].point != SIZE_MAX;
       first = end)
    {
      size_t index = clues[first].point;
      while (end < n && clues[end].point == index)
        end++;
      e->readings[index] = read_clues (&clues[first], end - first, false);
      vote_on_point (e, &outline->points.items[index], e->readings[index].of);
    }
  e->counts = balance_solve (&outline->rules, e->votes.items, e->votes.n);
}

/* Estimate the copy of a function that has the N CLUES.  Return the number of
   undecided lines.  */
static size_t
estimate_copy (struct evidence *evidence, const struct clue *clues, size_t n)
{
  struct estimate e = { .evidence = evidence,
                        .subject = &evidence->subjects.items[clues->function],
                        .function = clues->function };
  struct coverage_function *function
      = &evidence->context->report->unit.functions.items[e.function];
  uint64_t calls = 0;
  for (size_t i = 0; i < n; i++)
    calls += clues[i].kind <= CLUE_INLINE_ENTRY ? clues[i].count : 0;

  if (e.subject->outline)
    {
      solve (&e, clues, n);
      add_points (&e, function);
      if (count_point (&e, 0) != BALANCE_UNKNOWN)
        calls = count_point (&e, 0);
      unit_report_extend (
          evidence->context->report, e.function, e.subject->outline->file,
          e.subject->outline->end_line, e.subject->outline->end_column);
    }
  function->calls += calls;

  for (size_t first = 0, end = 0; first < n; first = end)
    {
      while (end < n && compare_lines (&clues[first], &clues[end]) == 0)
        end++;
      add_other_line (&e, &clues[first], end - first);
    }
  free (e.readings);
  free (e.counts);
  VEC_FINI (&e.votes);
  return e.n_undecided;
}

/* Return the bucket of CLUE.  A function has one for each of its points, and
   then one for the rest.  */
static size_t
bucket_of (const struct evidence *evidence, const struct clue *clue)
{
  const struct subject *subject = &evidence->subjects.items[clue->function];
  return subject->first_bucket
         + MIN (clue->point,
                subject->outline ? subject->outline->points.n : 0);
}

/* Return a copy of the N CLUES in which those of a function stand together, in
   the order of compare_clues.  Buckets save most of the time of a sort.  */
static struct clue *
sort_clues (struct evidence *evidence, const struct clue *clues, size_t n)
{
  struct subject *all = evidence->subjects.items;
  size_t n_buckets = 1;
  for (size_t i = 0; i < n; i++)
    {
      struct subject *subject = &all[clues[i].function];
      if (subject->first_bucket == 0)
        {
          subject->first_bucket = n_buckets;
          n_buckets += 1 + (subject->outline ? subject->outline->points.n : 0);
        }
    }

  size_t *ends = xcalloc (n_buckets + 1, sizeof *ends);
  struct clue *sorted = xreallocarray (NULL, n + 1, sizeof *sorted);
  for (size_t i = 0; i < n; i++)
    ends[bucket_of (evidence, &clues[i]) + 1]++;
  for (size_t i = 1; i < n_buckets; i++)
    ends[i] += ends[i - 1];
  for (size_t i = 0; i < n; i++)
    sorted[ends[bucket_of (evidence, &clues[i])]++] = clues[i];
  for (size_t i = 1; i < n_buckets; i++)
    for (size_t j = ends[i - 1] + 1; j < ends[i]; j++)
      if (compare_clues (&sorted[j - 1], &sorted[j]) > 0)
        {
          sort_items (&sorted[ends[i - 1]], ends[i] - ends[i - 1],
                      sizeof *sorted, compare_clues);
          break;
        }

  for (size_t i = 0; i < n; i++)
    all[clues[i].function].first_bucket = 0;
  free (ends);
  return sorted;
}

size_t
evidence_estimate (struct evidence *evidence)
{
  size_t n = evidence->clues.n;
  struct clue *sorted = sort_clues (evidence, evidence->clues.items, n);
  size_t n_undecided = 0;
  for (size_t first = 0, end = 0; first < n; first = end)
    {
      size_t function = sorted[first].function;
      while (end < n && sorted[end].function == function)
        end++;
      if (!evidence->subjects.items[function].is_split)
        n_undecided += estimate_copy (evidence, &sorted[first], end - first);
      else
        for (size_t i = first; i < end; i++)
          VEC_PUSH (&evidence->split_clues, sorted[i]);
    }
  free (sorted);
  return n_undecided;
}
