/* Ranking the functions that have one name.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/duplicate-names.h"

#include <string.h>

static int
compare_ranked (const void *left, const void *right)
{
  const struct ranked_function *a = left, *b = right;
  int order = strcmp (a->function->name, b->function->name);
  if (order == 0)
    order = COMPARE (b->weight, a->weight);
  return order ? order : COMPARE (a->function->index, b->function->index);
}

void
duplicate_names_rank (ranked_functions *ranked, const struct tree *tree)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      const struct tree_function *function = tree->functions.items[i];
      if (function->body)
        VEC_PUSH (ranked, (struct ranked_function){
                              .function = function,
                              .weight = tree_body_weight (function->body) });
    }
  VEC_SORT (ranked, compare_ranked);

  struct ranked_function *all = ranked->items;
  for (size_t i = 1; i < ranked->n; i++)
    if (strcmp (all[i].function->name, all[i - 1].function->name) == 0)
      {
        all[i].rank = all[i - 1].rank + 1;
        all[i].is_duplicate = all[i - 1].is_duplicate = true;
      }
}

void
duplicate_names_report (const ranked_functions *ranked, const char *option,
                        const char *remedy, struct diag *diag)
{
  const struct ranked_function *hottest = NULL;
  size_t n_lost = 0;
  for (size_t i = 0; i < ranked->n; i++)
    {
      const struct ranked_function *item = &ranked->items[i];
      if (item->rank == 0 || item->weight == 0 || item->function->is_outlined)
        continue;
      n_lost++;
      if (!hottest || item->weight > hottest->weight)
        hottest = item;
    }
  if (hottest)
    diag_note (diag,
               "%s: %zu function%s will get the counts of a hotter one of the "
               "same name, such as %s in %s; %s",
               option, n_lost, n_lost == 1 ? "" : "s", hottest->function->name,
               hottest->function->file ? hottest->function->file : "?",
               remedy);
}
