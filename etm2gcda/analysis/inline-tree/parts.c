/* Putting split-off parts back into their functions.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/parts.h"

#include "etm2gcda/analysis/inline-tree/walk.h"

/* DATA is an array that has, for each part, how many of its entries have been
   given to callers.  */
static void
merge_called_parts (const struct inline_stack *stack, void *data)
{
  uint64_t *shared = data;
  struct tree_body *body = stack->body;
  for (size_t i = 0, n = body->calls.n; i < n; i++)
    {
      struct tree_call call = body->calls.items[i];
      struct tree_function *whole = call.callee->whole;
      if (!whole || !walk_deserves_copy (stack, &call)
          || walk_is_on_stack (stack->caller, whole))
        continue;
      shared[call.callee->index] += call.count;
      walk_copy_callee (body, i,
                        body->function == whole
                            ? body
                            : tree_body_site (body, call.location, whole));
    }
}

void
parts_merge (struct tree *tree)
{
  uint64_t *shared = xcalloc (tree->functions.n, sizeof *shared);
  walk_tree (tree, merge_called_parts, shared);
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      struct tree_function *part = tree->functions.items[i];
      if (!part->whole || !part->body)
        continue;
      /* The rest was called by recursion, rarely, or before the trace.  */
      if (shared[i] < part->body->entries)
        {
          struct tree_body *body = tree_function_body (part->whole);
          struct tree_share rest
              = { part->body->entries - shared[i], part->body->entries };
          body->entries += rest.part;
          tree_body_add (body, part->body, rest, TREE_ANY_DEPTH);
          tree_body_tidy (body);
        }
      tree_body_free (part->body);
      part->body = NULL;
    }
  free (shared);
}
