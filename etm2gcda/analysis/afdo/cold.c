/* Finding the bodies that take no noticeable time.  */

#include "config.h"

#include "etm2gcda/analysis/afdo/cold.h"

enum
{
  /* Cold code runs at most one instruction in this many.  With 100, Lua and
     tinyxml2 were smaller still, but slower.  */
  COLD_SHARE = 1000,
  /* The longest chain of rare calls that is followed to hot code.  It bounds
     the time of the search, and was not tuned.  */
  LONGEST_CHAIN = 16
};

static int
compare_counts (const void *left, const void *right)
{
  const struct profile_range *a = left, *b = right;
  return COMPARE (a->count, b->count);
}

static double
bytes_run (const struct profile_range *span)
{
  return (double)span->count * (double)(span->end - span->start);
}

uint64_t
cold_threshold (const struct image_profile *part)
{
  VEC (struct profile_range) spans = { 0 };
  double total = 0;
  for (size_t i = 0; i < part->spans.n; i++)
    {
      VEC_PUSH (&spans, part->spans.items[i]);
      total += bytes_run (&spans.items[i]);
    }
  VEC_SORT (&spans, compare_counts);
  uint64_t threshold = 0;
  double cold = 0;
  for (size_t i = 0; i < spans.n && cold <= total / COLD_SHARE; i++)
    {
      threshold = spans.items[i].count;
      cold += bytes_run (&spans.items[i]);
    }
  VEC_FINI (&spans);
  return threshold;
}

/* The peak of a body is the largest count that it would have if all its calls
   were inlined.  GCC scales a callee's counts by the count of the call, so a
   call of count 0 would make a hot loop of the callee cold.  */
struct peaks
{
  uint64_t *of_body;   /* For each function, the peak of its own body.  */
  uint64_t *of_copies; /* For each function, the largest peak of any copy.  */
  uint64_t threshold;
};

static uint64_t
call_peak (const struct peaks *peaks, const struct tree_call *call)
{
  const struct tree_body *callee = call->callee->body;
  if (!callee || callee->entries == 0 || call->is_inlined)
    return call->count;
  struct tree_share share
      = { MIN (call->count, callee->entries), callee->entries };
  return MAX (call->count,
              tree_share_of (share, peaks->of_body[call->callee->index]));
}

/* Return the peak of BODY, apart from the bodies within it.  */
static uint64_t
own_peak (const struct peaks *peaks, const struct tree_body *body)
{
  uint64_t peak = MAX (body->entries, tree_body_largest_count (body));
  for (size_t i = 0; i < body->calls.n; i++)
    peak = MAX (peak, call_peak (peaks, &body->calls.items[i]));
  return peak;
}

/* Return the peak of BODY, and note it and those within it in OF_COPIES.  */
static uint64_t
find_peak (struct peaks *peaks, const struct tree_body *body)
{
  uint64_t peak = own_peak (peaks, body);
  for (size_t i = 0; i < body->sites.n; i++)
    {
      uint64_t inner = find_peak (peaks, body->sites.items[i].body);
      peak = MAX (peak, inner);
    }
  uint64_t *largest = &peaks->of_copies[body->function->index];
  *largest = MAX (*largest, peak);
  return peak;
}

/* Raise the peaks of TREE's functions by one more step along the calls. Return
   whether a peak that is hot has risen.  */
static bool
raise_peaks (struct peaks *peaks, const struct tree *tree)
{
  bool has_risen = false;
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      {
        uint64_t peak = find_peak (peaks, tree->functions.items[i]->body);
        has_risen |= peak > peaks->of_body[i] && peak >= peaks->threshold;
        peaks->of_body[i] = peak;
      }
  return has_risen;
}

/* Set BODY's own counts to 0.  The zeros stay in the profile, as GCC needs the
   counts of all a block's successors to find its branch probabilities.  */
static void
zero_counts (struct tree_body *body)
{
  body->entries = 0;
  for (size_t i = 0; i < body->points.n; i++)
    if (body->points.items[i].evidence != TREE_IN_LOOP)
      body->points.items[i].count = body->points.items[i].doubt = 0;
  for (size_t i = 0; i < body->calls.n; i++)
    body->calls.items[i].count = 0;
}

/* Zero the cold bodies that are inlined into BODY.  Return whether BODY is
   hot.  */
static bool
zero_cold_copies (const struct peaks *peaks, struct tree_body *body)
{
  bool is_hot = own_peak (peaks, body) >= peaks->threshold;
  for (size_t i = 0; i < body->sites.n; i++)
    if (zero_cold_copies (peaks, body->sites.items[i].body))
      is_hot = true;
    else
      zero_counts (body->sites.items[i].body);
  return is_hot;
}

void
cold_clear (struct tree *tree, uint64_t threshold)
{
  struct peaks peaks
      = { xcalloc (tree->functions.n, sizeof *peaks.of_body),
          xcalloc (tree->functions.n, sizeof *peaks.of_copies), threshold };
  for (unsigned step = 0; step < LONGEST_CHAIN && raise_peaks (&peaks, tree);
       step++)
    continue;

  for (size_t i = 0; i < tree->functions.n; i++)
    {
      struct tree_function *function = tree->functions.items[i];
      if (!function->body)
        continue;
      if (peaks.of_copies[i] < threshold)
        {
          tree_body_free (function->body);
          function->body = tree_body_new (function);
        }
      /* What GCC inlines into the hot copies goes by the function's own body,
         so if only they are hot, that is left as it is.  */
      else if (peaks.of_body[i] >= threshold)
        zero_cold_copies (&peaks, function->body);
    }
  free (peaks.of_body);
  free (peaks.of_copies);
}
