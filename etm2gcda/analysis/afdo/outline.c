/* Adding up the inlined copies of a function.  */

#include "config.h"

#include "etm2gcda/analysis/afdo/outline.h"

#include "etm2gcda/analysis/inline-tree/walk.h"

enum
{
  /* A body says little of its function beside copies that are this many times
     heavier.  It was set on the programs of one file that the FDO benchmark
     tunes on.  */
  OUTWEIGHED_RATIO = 100
};

/* The inlined copies of one function.  */
struct copies
{
  uint64_t weight;       /* The sum of their tree_body_weight.  */
  struct tree_body *sum; /* NULL if they are not to be added up.  */
};

/* Return the weight of BODY.  Add that of each body within it to its
   function's item of ALL.  */
static uint64_t
weigh_copies (const struct tree_body *body, struct copies *all)
{
  uint64_t weight = tree_body_own_weight (body);
  for (size_t i = 0; i < body->sites.n; i++)
    {
      const struct tree_body *copy = body->sites.items[i].body;
      uint64_t inner = weigh_copies (copy, all);
      all[copy->function->index].weight += inner;
      weight += inner;
    }
  return weight;
}

/* DATA is an array of the copies of each function.  */
static void
sum_copy (const struct inline_stack *stack, void *data)
{
  struct copies *all = data;
  struct tree_body *sum = all[stack->body->function->index].sum;
  if (stack->caller && sum)
    {
      sum->entries += stack->body->entries;
      tree_body_add (sum, stack->body, TREE_ALL, WALK_DEEPEST_COPY);
    }
}

/* Return whether FUNCTION's body should get COPIES added.  */
static bool
needs_sum (const struct tree_function *function, const struct copies *copies)
{
  return copies->weight > 0
         && (!function->body || function->body->entries == 0
             || function->is_lto
             || tree_body_weight (function->body)
                    < copies->weight / OUTWEIGHED_RATIO);
}

void
outline_copies (struct tree *tree)
{
  struct copies *all = xcalloc (tree->functions.n, sizeof *all);
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      weigh_copies (tree->functions.items[i]->body, all);
  for (size_t i = 0; i < tree->functions.n; i++)
    if (needs_sum (tree->functions.items[i], &all[i]))
      all[i].sum = tree_body_new (tree->functions.items[i]);
  walk_tree (tree, sum_copy, all);

  for (size_t i = 0; i < tree->functions.n; i++)
    if (all[i].sum)
      {
        struct tree_body *body = tree_function_body (tree->functions.items[i]);
        body->function->is_outlined = body->entries == 0;
        body->entries += all[i].sum->entries;
        tree_body_add (body, all[i].sum, TREE_ALL, TREE_ANY_DEPTH);
        tree_body_tidy (body);
        tree_body_free (all[i].sum);
      }
  free (all);
}
