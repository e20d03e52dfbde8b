/* The steps that fit a tree to GCC, in their order.  */

#include "config.h"

#include "etm2gcda/analysis/afdo/fit.h"

#include "etm2gcda/analysis/afdo/cold.h"
#include "etm2gcda/analysis/afdo/hot-calls.h"
#include "etm2gcda/analysis/afdo/outline.h"
#include "etm2gcda/analysis/inline-tree/collect.h"
#include "etm2gcda/analysis/inline-tree/parts.h"
#include "etm2gcda/analysis/inline-tree/quality.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* By default, new inlining may grow the functions that ran by
     INLINE_PERCENT, or by LEAST_BUDGET instructions if that is more.  Lua and
     tcc use less than the first.  The second is for small programs, such as
     stb's lexer, which gains only by inlining and still fits any cache.  */
  INLINE_PERCENT = 25,
  LEAST_BUDGET = 2048,
  /* A call that is made less than once in this many instructions is not worth
     the space of a copy of its callee's counts.  It was not tuned.  */
  RARE_CALL_PERIOD = 100000
};

/* Return whether any of BODY ran.  If not, drop what is inlined into it.  */
static bool
prune_body (struct tree_body *body)
{
  bool has_run = body->entries > 0 || tree_body_own_weight (body) > 0;
  for (size_t i = 0; i < body->sites.n; i++)
    has_run |= prune_body (body->sites.items[i].body);
  while (!has_run && body->sites.n > 0)
    tree_body_free (body->sites.items[--body->sites.n].body);
  return has_run;
}

/* Drop what is inlined into code that never ran.  The outer zeros say all that
   it would.  */
static void
prune (struct tree *tree)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      prune_body (tree->functions.items[i]->body);
}

/* Return how many instructions the out-of-line functions of TREE that ran
   have.  */
static uint64_t
size_of_code (const struct tree *tree)
{
  uint64_t size = 0;
  for (size_t i = 0; i < tree->functions.n; i++)
    size += tree->functions.items[i]->size;
  return size;
}

/* Move TREE's counts to where GCC up to 15 will look for them after it has
   inlined, and have it inline hot calls.  */
static struct fit_inlining
fit_inlining (struct tree *tree, const struct image_profile *part,
              const struct fit_options *options)
{
  uint64_t size = size_of_code (tree);
  uint64_t budget = options->has_inline_percent
                        ? size * options->inline_percent / 100
                        : MAX (size * INLINE_PERCENT / 100, LEAST_BUDGET);
  struct hot_calls calls = { 0 };
  hot_calls_choose (&calls, tree, part->instructions, budget);
  outline_copies (tree);
  hot_calls_inline (&calls, tree, part->instructions / RARE_CALL_PERIOD);
  struct fit_inlining inlining
      = { calls.chosen.n, percent (calls.growth, size) };
  hot_calls_fini (&calls);
  return inlining;
}

bool
fit_tree (struct tree *tree, struct source_image *source,
          const struct image_profile *part, const struct fit_options *options,
          struct fit_inlining *inlining, struct diag *diag)
{
  /* Samples, or a short trace, miss code that matters.  GCC up to 15 makes
     guesses for a function that is not listed, which then serve it better.  */
  bool is_complete = !part->is_estimate && !quality_is_sparse (part, source);
  if (is_complete
      && !collect_idle_functions (tree, source, part, options->reader, diag))
    return false;

  *inlining = (struct fit_inlining){ 0 };
  parts_merge (tree);
  prune (tree);
  /* GCC 16 moves counts between copies itself, and has its own threshold.  */
  if (options->reader != DISCRIMINATOR_GCC_16)
    {
      *inlining = fit_inlining (tree, part, options);
      cold_clear (tree, cold_threshold (part));
      prune (tree);
    }
  tree_drop_doubted (tree);
  return true;
}

/* -fauto-profile turns on -funroll-loops, but GCC up to 15 takes trip counts
   only from instrumented profiles, so it unrolls loops that make one or two
   turns.

   Up to 12, it divides by zero if it vectorises a loop that has a block of
   count 0.  line-counts.c avoids that for the blocks that have lines, but GCC
   infers the counts of the others.  Without if-conversion, it vectorises no
   loop that has such blocks.  */
const char *
fit_advised_flags (enum discriminator_scheme reader)
{
  if (reader == DISCRIMINATOR_GCC_16)
    return "";
  return reader == DISCRIMINATOR_NONE
             ? " -fno-unroll-loops -fno-tree-loop-if-convert"
             : " -fno-unroll-loops";
}
