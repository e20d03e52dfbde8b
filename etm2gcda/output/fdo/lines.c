/* Choosing among the counts of a location.  */

#include "config.h"

#include "etm2gcda/output/fdo/lines.h"

enum
{
  /* Large enough a share to stay above 0 when inlining scales it.  */
  IDLE_FRACTION = 1000
};

/* The points of one location.  */
struct group
{
  const struct tree_point *points;
  size_t n;
  bool is_trusted; /* It has more than plain instructions to go by.  */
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
    group.is_trusted |= group.points[group.n].evidence > TREE_INSN;
  return group;
}

static bool
counts_in (const struct group *group, size_t index)
{
  return group->points[index].evidence
         >= (group->is_trusted ? TREE_TRANSFER : TREE_INSN);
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
  if (!group->is_trusted)
    return largest_count (group);
  uint64_t count = UINT64_MAX;
  for (size_t i = 0; i < group->n; i++)
    if (counts_in (group, i))
      count = MIN (count, group->points[i].count);
  return count;
}

void
lines_largest (line_counts *lines, const struct tree_body *body)
{
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      group.is_trusted = false;
      VEC_PUSH (lines, (struct line_count){ group.points->location,
                                            largest_count (&group) });
      first += group.n;
    }
}

/* Put in SHOWN, as first keys, the counts that GCC learns from BODY's entry
   and from its locations that have only one.  */
static void
find_shown_counts (struct pair_map *shown, const struct tree_body *body)
{
  *pair_map_at (shown, body->entries, 0) = 1;
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      if (least_count (&group) == largest_count (&group))
        *pair_map_at (shown, largest_count (&group), 0) = 1;
      first += group.n;
    }
}

/* Return the largest count of GROUP that is not SHOWN, else its least.  Counts
   are exact, so a block with a count that is shown elsewhere is likely to get
   it from there: GCC raises a block's count, but never lowers it.  */
static uint64_t
most_needed_count (const struct group *group, const struct pair_map *shown)
{
  uint64_t count = least_count (group);
  for (size_t i = 0; i < group->n; i++)
    if (counts_in (group, i)
        && !pair_map_get (shown, group->points[i].count, 0))
      count = MAX (count, group->points[i].count);
  return count;
}

/* Return what to write for GROUP, which never ran, in place of 0.  */
static uint64_t
idle_count (const struct group *group)
{
  for (size_t i = 0; i < group->n; i++)
    if (group->points[i].evidence == TREE_IDLE_IN_LOOP)
      return group->points[i].count / IDLE_FRACTION + 1;
  return 0;
}

void
lines_for_gcc (line_counts *lines, const struct tree_body *body,
               bool shuns_zero)
{
  struct pair_map shown = { 0 };
  find_shown_counts (&shown, body);
  for (size_t first = 0; first < body->points.n;)
    {
      struct group group = group_at (body, first);
      uint64_t count = most_needed_count (&group, &shown);
      if (count == 0 && shuns_zero)
        count = idle_count (&group);
      VEC_PUSH (lines, (struct line_count){ group.points->location, count });
      first += group.n;
    }
  pair_map_fini (&shown);
}
