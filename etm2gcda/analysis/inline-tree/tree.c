/* Building and merging trees of inlined bodies.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/tree.h"

#include <string.h>

enum
{
  LINE_BITS = 32,
  /* A count is used if at most one part in this many of it is in doubt.  It
     was set on the programs of one file that the FDO benchmark tunes on.  */
  TOLERATED_DOUBT = 16
};

uint64_t
tree_share_of (struct tree_share share, uint64_t count)
{
  if (share.part == share.whole)
    return count;
  /* Doubles give every host the same result; long doubles would not.  */
  double scaled = (double)count * (double)share.part / (double)share.whole;
  scaled += 0.5;
  return scaled < (double)INT64_MAX ? (uint64_t)scaled : INT64_MAX;
}

void
tree_fini (struct tree *tree)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      tree_body_free (tree->functions.items[i]->body);
      free (tree->functions.items[i]);
    }
  VEC_FINI (&tree->functions);
  string_table_fini (&tree->strings);
  index_map_fini (&tree->index);
}

/* Return the function under the keys FIRST and SECOND, adding a copy of MODEL
   if there is none.  */
static struct tree_function *
function_at (struct tree *tree, uint64_t first, uint64_t second,
             struct tree_function model)
{
  size_t index
      = index_map_intern_pair (&tree->index, first, second, tree->functions.n);
  if (index == tree->functions.n)
    {
      struct tree_function *function = xmalloc (sizeof *function);
      *function = model;
      function->index = index;
      VEC_PUSH (&tree->functions, function);
    }
  return tree->functions.items[index];
}

struct tree_function *
tree_function (struct tree *tree, const char *name, const char *file,
               uint32_t line)
{
  uint64_t name_number = string_table_add (&tree->strings, name);
  uint64_t file_number = string_table_add (&tree->strings, file ? file : "");
  char *const *strings = tree->strings.strings.items;
  return function_at (
      tree, name_number, file_number << LINE_BITS | line,
      (struct tree_function){ .name = strings[name_number],
                              .file = file ? strings[file_number] : NULL,
                              .line = line });
}

struct tree_function *
tree_part (struct tree *tree, struct tree_function *whole)
{
  return function_at (tree, UINT64_MAX, whole->index,
                      (struct tree_function){ .name = whole->name,
                                              .file = whole->file,
                                              .line = whole->line,
                                              .whole = whole });
}

struct tree_body *
tree_function_body (struct tree_function *function)
{
  if (!function->body)
    function->body = tree_body_new (function);
  return function->body;
}

struct tree_body *
tree_body_new (struct tree_function *function)
{
  struct tree_body *body = xcalloc (1, sizeof *body);
  body->function = function;
  return body;
}

void
tree_body_free (struct tree_body *body)
{
  if (!body)
    return;
  for (size_t i = 0; i < body->sites.n; i++)
    tree_body_free (body->sites.items[i].body);
  VEC_FINI (&body->points);
  VEC_FINI (&body->calls);
  VEC_FINI (&body->sites);
  free (body);
}

int
tree_location_compare (struct tree_location a, struct tree_location b)
{
  return a.offset != b.offset ? COMPARE (a.offset, b.offset)
                              : COMPARE (a.discriminator, b.discriminator);
}

int
tree_function_compare (const struct tree_function *a,
                       const struct tree_function *b)
{
  int order = strcmp (a->name, b->name);
  return order ? order : COMPARE (a->index, b->index);
}

struct tree_body *
tree_body_find_site (const struct tree_body *body,
                     struct tree_location location,
                     const struct tree_function *callee)
{
  for (size_t i = 0; i < body->sites.n; i++)
    {
      const struct tree_site *site = &body->sites.items[i];
      if (tree_location_compare (site->location, location) == 0
          && site->body->function == callee)
        return site->body;
    }
  return NULL;
}

struct tree_body *
tree_body_site (struct tree_body *body, struct tree_location location,
                struct tree_function *callee)
{
  struct tree_body *inlined = tree_body_find_site (body, location, callee);
  if (!inlined)
    {
      inlined = tree_body_new (callee);
      VEC_PUSH (&body->sites, (struct tree_site){ location, inlined });
    }
  return inlined;
}

void
tree_body_add (struct tree_body *body, const struct tree_body *from,
               struct tree_share share, unsigned depth)
{
  for (size_t i = 0; i < from->points.n; i++)
    {
      struct tree_point point = from->points.items[i];
      point.count = tree_share_of (share, point.count);
      point.doubt = tree_share_of (share, point.doubt);
      VEC_PUSH (&body->points, point);
    }
  for (size_t i = 0; i < from->calls.n; i++)
    {
      struct tree_call call = from->calls.items[i];
      call.count = tree_share_of (share, call.count);
      VEC_PUSH (&body->calls, call);
    }
  for (size_t i = 0; depth > 0 && i < from->sites.n; i++)
    {
      const struct tree_site *site = &from->sites.items[i];
      struct tree_body *inlined
          = tree_body_site (body, site->location, site->body->function);
      inlined->entries += tree_share_of (share, site->body->entries);
      tree_body_add (inlined, site->body, share, depth - 1);
    }
}

static int
compare_points (const void *left, const void *right)
{
  const struct tree_point *a = left, *b = right;
  int order = tree_location_compare (a->location, b->location);
  if (order == 0)
    order = COMPARE (a->is_included, b->is_included);
  if (order == 0)
    order = COMPARE (a->column, b->column);
  if (order == 0)
    order = COMPARE (b->evidence, a->evidence);
  if (order == 0)
    order = COMPARE (a->is_call, b->is_call);
  return order ? order : COMPARE (a->is_test, b->is_test);
}

static int
compare_calls (const void *left, const void *right)
{
  const struct tree_call *a = left, *b = right;
  int order = tree_location_compare (a->location, b->location);
  if (order == 0)
    order = tree_function_compare (a->callee, b->callee);
  if (order == 0)
    order = COMPARE (a->column, b->column);
  if (order == 0)
    order = COMPARE (a->is_inlined, b->is_inlined);
  return order ? order : COMPARE (a->is_indirect, b->is_indirect);
}

static int
compare_sites (const void *left, const void *right)
{
  const struct tree_site *a = left, *b = right;
  int order = tree_location_compare (a->location, b->location);
  return order ? order
               : tree_function_compare (a->body->function, b->body->function);
}

static void
tidy_points (struct tree_body *body)
{
  VEC_SORT (&body->points, compare_points);
  struct tree_point *points = body->points.items;
  size_t kept = 0;
  for (size_t i = 0; i < body->points.n; i++)
    if (kept > 0 && compare_points (&points[kept - 1], &points[i]) == 0)
      {
        points[kept - 1].count += points[i].count;
        points[kept - 1].doubt += points[i].doubt;
        points[kept - 1].may_be_arm |= points[i].may_be_arm;
      }
    else
      points[kept++] = points[i];
  body->points.n = kept;
}

static void
tidy_calls (struct tree_body *body)
{
  VEC_SORT (&body->calls, compare_calls);
  struct tree_call *calls = body->calls.items;
  size_t kept = 0;
  for (size_t i = 0; i < body->calls.n; i++)
    if (kept > 0 && compare_calls (&calls[kept - 1], &calls[i]) == 0)
      calls[kept - 1].count += calls[i].count;
    else
      calls[kept++] = calls[i];
  body->calls.n = kept;
}

void
tree_body_tidy (struct tree_body *body)
{
  tidy_points (body);
  tidy_calls (body);
  VEC_SORT (&body->sites, compare_sites);
  for (size_t i = 0; i < body->sites.n; i++)
    tree_body_tidy (body->sites.items[i].body);
}

bool
tree_count_is_sure (uint64_t count, uint64_t doubt)
{
  return doubt <= count / TOLERATED_DOUBT;
}

static void
drop_doubted (struct tree_body *body)
{
  struct tree_point *points = body->points.items;
  size_t kept = 0;
  for (size_t i = 0; i < body->points.n; i++)
    if (tree_count_is_sure (points[i].count, points[i].doubt))
      points[kept++] = points[i];
  body->points.n = kept;
  for (size_t i = 0; i < body->sites.n; i++)
    drop_doubted (body->sites.items[i].body);
}

void
tree_drop_doubted (struct tree *tree)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      drop_doubted (tree->functions.items[i]->body);
}

static int
compare_call_to_location (const void *item, const void *key)
{
  const struct tree_call *call = item;
  return tree_location_compare (call->location,
                                *(const struct tree_location *)key);
}

const struct tree_call *
tree_body_calls_at (const struct tree_body *body,
                    struct tree_location location, size_t *count)
{
  const struct tree_call *calls = body->calls.items;
  size_t first
      = VEC_LOWER_BOUND (&body->calls, &location, compare_call_to_location);
  *count = 0;
  while (first + *count < body->calls.n
         && !tree_location_compare (calls[first + *count].location, location))
    ++*count;
  return *count ? calls + first : NULL;
}

bool
tree_call_is_indirect (const struct tree_body *body,
                       const struct tree_call *call)
{
  size_t n;
  const struct tree_call *calls
      = tree_body_calls_at (body, call->location, &n);
  for (size_t i = 0; i < n; i++)
    if (calls[i].is_indirect && calls[i].column == call->column)
      return true;
  return false;
}

uint64_t
tree_body_own_weight (const struct tree_body *body)
{
  uint64_t weight = 0;
  for (size_t i = 0; i < body->points.n; i++)
    if (body->points.items[i].evidence != TREE_IN_LOOP)
      weight += body->points.items[i].count;
  return weight;
}

uint64_t
tree_body_weight (const struct tree_body *body)
{
  uint64_t weight = tree_body_own_weight (body);
  for (size_t i = 0; i < body->sites.n; i++)
    weight += tree_body_weight (body->sites.items[i].body);
  return weight;
}

uint64_t
tree_body_largest_count (const struct tree_body *body)
{
  uint64_t largest = 0;
  for (size_t i = 0; i < body->points.n; i++)
    if (body->points.items[i].evidence != TREE_IN_LOOP)
      largest = MAX (largest, body->points.items[i].count);
  return largest;
}
