/* Choosing among the counts of a location.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/line-counts.h"

enum
{
  /* A line that never ran in a loop gets this fraction of the loop's count,
     which stays above 0 when inlining scales it.  It was not tuned.  */
  IDLE_FRACTION = 1000,
  /* Beside a count of this size, 1 is nearer the truth than GCC 16's guess
     would be.  It was not tuned.  */
  COLD_RATIO = 20
};

/* The points of one location.  */
struct group
{
  const struct tree_point *points;
  size_t n;
  bool has_firm_evidence; /* True if it has a marker, a test or a call.  */
};

/* Return the group that starts at the point FIRST of BODY.  */
static struct group
group_at (const struct tree_body *body, size_t first)
{
  struct group group = { .points = &body->points.items[first] };
  for (; first + group.n < body->points.n
         && !tree_location_compare (group.points[group.n].location,
                                    group.points->location);
       group.n++)
    group.has_firm_evidence |= group.points[group.n].evidence > TREE_INSN;
  return group;
}

/* Return whether the point INDEX of GROUP is among its better evidence.  */
static bool
counts_in (const struct group *group, size_t index)
{
  return group->points[index].evidence
         >= (group->has_firm_evidence ? TREE_TRANSFER : TREE_MOVE);
}

static bool
has_count (const struct group *group)
{
  for (size_t i = 0; i < group->n; i++)
    if (counts_in (group, i))
      return true;
  return false;
}

static uint64_t
largest_count (const struct group *group)
{
  uint64_t count = 0;
  for (size_t i = 0; i < group->n; i++)
    if (counts_in (group, i))
      count = MAX (count, group->points[i].count);
  return count;
}

static uint64_t
least_count (const struct group *group)
{
  if (!group->has_firm_evidence)
    return largest_count (group);
  uint64_t count = UINT64_MAX;
  for (size_t i = 0; i < group->n; i++)
    if (counts_in (group, i))
      count = MIN (count, group->points[i].count);
  return count;
}

void
line_counts_largest (line_counts *lines, const struct tree_body *body)
{
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      group.has_firm_evidence = false;
      if (has_count (&group))
        VEC_PUSH (lines, (struct line_count){ group.points->location,
                                              largest_count (&group) });
      first += group.n;
    }
}

/* Give the value 1 in SHOWN to each count that GCC learns from BODY's entry,
   or from a location that has only one count.  */
static void
find_shown_counts (struct u64_map *shown, const struct tree_body *body)
{
  *u64_map_at (shown, body->entries) = 1;
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      if (least_count (&group) == largest_count (&group))
        *u64_map_at (shown, largest_count (&group)) = 1;
      first += group.n;
    }
}

/* Return whether the point INDEX of GROUP, of BODY, is code to GCC.  A break,
   or the assignment of a constant, only shapes its graph.  */
static bool
has_code (const struct tree_body *body, const struct group *group,
          size_t index)
{
  const struct tree_point *point = &group->points[index];
  if (point->evidence != TREE_STATEMENT)
    return true;
  uint32_t end = UINT32_MAX;
  for (size_t i = index + 1; i < group->n && end == UINT32_MAX; i++)
    if (group->points[i].evidence == TREE_STATEMENT)
      end = group->points[i].column;
    else if (group->points[i].evidence >= TREE_INSN)
      return true;

  size_t n_calls;
  const struct tree_call *calls
      = tree_body_calls_at (body, point->location, &n_calls);
  for (size_t i = 0; i < n_calls; i++)
    if (calls[i].column >= point->column && calls[i].column < end)
      return true;
  return false;
}

/* If GROUP has the clauses of a "for" that has looped, return the index of its
   condition and set *STEP to that of the next; else return SIZE_MAX.  The
   condition runs once for each step and at most once for each start.  Where
   the first clause is lost, SHOWN must have the number of starts.

       for (i = 0;          <- starts: 1
            i < 1000;       <- condition: 1,001
            i++)            <- steps: 1,000; all on one line

   Test: etm2gcda.fdo/fitted-to-gcc.sh.  */
static size_t
find_loop_condition (const struct group *group, const struct u64_map *shown,
                     size_t *step)
{
  size_t start = SIZE_MAX, test = SIZE_MAX;
  for (size_t i = 0; i < group->n; i++)
    {
      if (group->points[i].evidence != TREE_STATEMENT)
        continue;
      uint64_t steps = group->points[i].count;
      if (test != SIZE_MAX && group->points[test].count >= steps)
        {
          uint64_t more = group->points[test].count - steps;
          uint64_t starts
              = start == SIZE_MAX ? more : group->points[start].count;
          if (steps > starts && more <= starts
              && (start != SIZE_MAX || u64_map_get (shown, more)))
            {
              *step = i;
              return test;
            }
        }
      start = test;
      test = i;
    }
  return SIZE_MAX;
}

/* G++ marks the first and the third clause of a "for" alike, so GROUP has two
   statements of one count.  If it is such, and its first clause has code,
   return how often that ran; else 0.  */
static uint64_t
count_cxx_loop_starts (const struct group *group)
{
  const struct tree_point *first = NULL;
  uint64_t starts = 0;
  for (size_t i = 0; i < group->n; i++)
    {
      const struct tree_point *point = &group->points[i];
      if (point->evidence == TREE_STATEMENT && first)
        return point->count == first->count ? starts : 0;
      if (point->evidence == TREE_STATEMENT)
        first = point;
      else if (first && point->evidence >= TREE_INSN
               && point->count <= first->count / 2)
        starts = MAX (starts, point->count);
    }
  return 0;
}

/* Return the count of GROUP, of BODY, that GCC has most need of: the largest
   that is not SHOWN, else the least.  Counts are exact, so a block whose count
   is shown elsewhere is likely to get it from there, as GCC raises the count
   of a block but never lowers it.  It can add up a loop's header too.  */
static uint64_t
most_needed_count (const struct tree_body *body, const struct group *group,
                   const struct u64_map *shown)
{
  uint64_t starts = count_cxx_loop_starts (group);
  if (starts > 0 && u64_map_get (shown, largest_count (group) - starts))
    return starts;
  if (least_count (group) == largest_count (group))
    return largest_count (group);
  size_t step = SIZE_MAX;
  size_t condition = find_loop_condition (group, shown, &step);
  uint64_t least = UINT64_MAX, needed = 0;
  for (size_t i = 0; i < group->n; i++)
    {
      uint64_t count = group->points[i].count;
      if (!counts_in (group, i)
          || (condition != SIZE_MAX && i >= condition && i < step)
          || (i != step && !has_code (body, group, i)))
        continue;
      least = MIN (least, count);
      if (!u64_map_get (shown, count))
        needed = MAX (needed, count);
    }
  return least == UINT64_MAX ? least_count (group) : MAX (least, needed);
}

/* Return whether GROUP may be an arm of a branch that became a select:

       if (i >= low && i <= high)
         mask[i] = 0;          <- one store serves both arms, and has this line
       else mask[i] = 9;

   Its count is then that of the test.  GCC would infer 0 for the other arm,
   and release 12 may crash on that.  Test: etm2gcda.fdo/fitted-to-gcc.sh.  */
static bool
may_be_arm (const struct group *group)
{
  for (size_t i = 0; !group->has_firm_evidence && i < group->n; i++)
    if (group->points[i].may_be_arm)
      return true;
  return false;
}

/* Return what to write for GROUP, which never ran, in place of 0.  HOTTEST is
   the largest count of its body.  */
static uint64_t
idle_count (const struct group *group, enum lines_zero zero, uint64_t hottest)
{
  if (zero == LINES_ZERO_IS_UNKNOWN)
    return hottest >= COLD_RATIO;
  for (size_t i = 0; zero == LINES_ZERO_BREAKS_LOOPS && i < group->n; i++)
    if (group->points[i].evidence == TREE_IN_LOOP)
      return group->points[i].count / IDLE_FRACTION + 1;
  return 0;
}

static int
compare_lines (const void *left, const void *right)
{
  const struct line_count *a = left, *b = right;
  return tree_location_compare (a->location, b->location);
}

/* Add to LINES the locations of BODY of which only a call is left.  */
static void
add_call_lines (line_counts *lines, const struct tree_body *body)
{
  size_t n_sorted = lines->n;
  for (size_t i = 0; i < body->calls.n; i++)
    {
      struct line_count line
          = { body->calls.items[i].location, body->calls.items[i].count };
      struct line_count *last
          = lines->n > n_sorted ? &lines->items[lines->n - 1] : NULL;
      if (last && compare_lines (last, &line) == 0)
        last->count = MAX (last->count, line.count);
      else if (line.count > 0
               && (n_sorted == 0
                   || !bsearch (&line, lines->items, n_sorted, sizeof line,
                                compare_lines)))
        VEC_PUSH (lines, line);
    }
  VEC_SORT (lines, compare_lines);
}

void
line_counts_for_gcc (line_counts *lines, const struct tree_body *body,
                     enum lines_zero zero)
{
  struct u64_map shown = { 0 };
  find_shown_counts (&shown, body);
  uint64_t hottest = 0;
  for (size_t i = 0; i < shown.pairs.n; i++)
    hottest = MAX (hottest, shown.pairs.entries[i].first);
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      uint64_t count = most_needed_count (body, &group, &shown);
      if (may_be_arm (&group))
        count -= count / 2;
      if (count == 0)
        count = idle_count (&group, zero, hottest);
      if (has_count (&group))
        VEC_PUSH (lines, (struct line_count){ group.points->location, count });
      first += group.n;
    }
  add_call_lines (lines, body);
  u64_map_fini (&shown);
}
