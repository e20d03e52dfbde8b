/* Visiting the bodies of a tree, and copying callees into them.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/walk.h"

enum
{
  /* A call site with less than one in this many of its callee's calls gets no
     copy, so a callee has a bounded number of them.  It was not tuned.  */
  LEAST_SHARE = 1000
};

static void
walk_body (const struct inline_stack *stack, body_visitor *visit, void *data)
{
  visit (stack, data);
  for (size_t i = 0; i < stack->body->sites.n; i++)
    walk_body (&(struct inline_stack){ stack->body->sites.items[i].body, stack,
                                       stack->root, stack->depth + 1 },
               visit, data);
}

void
walk_tree (struct tree *tree, body_visitor *visit, void *data)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      struct tree_function *function = tree->functions.items[i];
      if (function->body && !function->whole)
        {
          walk_body (&(struct inline_stack){ .body = function->body,
                                             .root = function },
                     visit, data);
          tree_body_tidy (function->body);
        }
    }
}

bool
walk_is_on_stack (const struct inline_stack *stack,
                  const struct tree_function *function)
{
  while (stack && stack->body->function != function)
    stack = stack->caller;
  return stack != NULL;
}

bool
walk_deserves_copy (const struct inline_stack *stack,
                    const struct tree_call *call)
{
  const struct tree_body *callee = call->callee->body;
  return !call->is_indirect && !call->is_inlined && callee
         && callee->entries > 0 && call->count > callee->entries / LEAST_SHARE
         && stack->depth < WALK_DEEPEST_COPY;
}

void
walk_copy_callee (struct tree_body *body, size_t index,
                  struct tree_body *target)
{
  struct tree_call call = body->calls.items[index];
  body->calls.items[index].is_inlined = true;
  if (target != body)
    target->entries += call.count;
  tree_body_add (target, call.callee->body,
                 (struct tree_share){ call.count, call.callee->body->entries },
                 TREE_ANY_DEPTH);
}
