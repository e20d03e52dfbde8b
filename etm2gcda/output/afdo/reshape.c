/* Moving counts between out-of-line and inlined bodies.  */

#include "config.h"

#include "etm2gcda/output/afdo/reshape.h"

enum
{
  /* A callee is not copied for less than one in this many of its calls, nor
     to a greater depth.  That bounds how much the tree can grow.  */
  LEAST_SHARE = 1000,
  DEEPEST_COPY = 24,
  /* Nor is a function outlined for fewer lines than one to this many
     instructions.  */
  LEAST_OUTLINED = 10000,
  /* Nor a copy completed for fewer calls than one to this many.  */
  RARE_CALL_PERIOD = 100000,
  /* A body says little of its function beside copies this much heavier.  */
  OUTWEIGHED_RATIO = 100,

  /* A call costs some ten instructions, so one in every HOT_CALL_PERIOD costs
     a thousandth of the run.  That pays for a callee of USUAL_SIZE
     instructions; a larger one must be called that much more often.  */
  HOT_CALL_PERIOD = 10000,
  USUAL_SIZE = 200,
  LARGEST_INLINED = 1500,
  /* GCC would have inlined a smaller function already, if it were allowed.  */
  SMALLEST_INLINED = 10,
  /* Fewer calls are thin evidence, however short the trace.  */
  FEWEST_CALLS = 1000
};

/* A body, and those that it is inlined into.  */
struct stack
{
  struct tree_body *body;
  const struct stack *caller;
  unsigned depth;
};

typedef void body_visitor (const struct stack *stack, void *data);

/* Call VISIT on STACK's body, then on each body that is then within it.  */
static void
visit_body (const struct stack *stack, body_visitor *visit, void *data)
{
  visit (stack, data);
  for (size_t i = 0; i < stack->body->sites.n; i++)
    visit_body (&(struct stack){ stack->body->sites.items[i].body, stack,
                                 stack->depth + 1 },
                visit, data);
}

/* Call VISIT on all the bodies of TREE but those of parts.  */
static void
visit_tree (struct tree *tree, body_visitor *visit, void *data)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      struct tree_function *function = tree->functions.items[i];
      if (function->body && !function->whole)
        {
          visit_body (&(struct stack){ .body = function->body }, visit, data);
          tree_body_tidy (function->body);
        }
    }
}

static bool
is_on_stack (const struct stack *stack, const struct tree_function *function)
{
  while (stack && stack->body->function != function)
    stack = stack->caller;
  return stack != NULL;
}

/* Return whether CALL, of STACK's body, is worth a copy of its callee.  */
static bool
deserves_copy (const struct stack *stack, const struct tree_call *call)
{
  const struct tree_body *callee = call->callee->body;
  return !call->is_indirect && !call->is_inlined && callee
         && callee->entries > 0 && call->count > callee->entries / LEAST_SHARE
         && stack->depth < DEEPEST_COPY;
}

/* Replace the call INDEX of BODY by its share of the callee's counts, put in
   TARGET.  */
static void
copy_callee (struct tree_body *body, size_t index, struct tree_body *target)
{
  struct tree_call call = body->calls.items[index];
  body->calls.items[index].is_inlined = true;
  if (target != body)
    target->entries += call.count;
  tree_body_add (
      target, call.callee->body,
      (struct tree_share){ call.count, call.callee->body->entries });
}

/* DATA holds, by function, how many entries of parts are shared out.  */
static void
merge_called_parts (const struct stack *stack, void *data)
{
  uint64_t *shared = data;
  struct tree_body *body = stack->body;
  for (size_t i = 0, n = body->calls.n; i < n; i++)
    {
      struct tree_call call = body->calls.items[i];
      struct tree_function *whole = call.callee->whole;
      if (!whole || !deserves_copy (stack, &call)
          || is_on_stack (stack->caller, whole))
        continue;
      shared[call.callee->index] += call.count;
      copy_callee (body, i,
                   body->function == whole
                       ? body
                       : tree_body_site (body, call.location, whole));
    }
}

void
reshape_merge_parts (struct tree *tree)
{
  uint64_t *shared = xcalloc (tree->functions.n, sizeof *shared);
  visit_tree (tree, merge_called_parts, shared);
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
          tree_body_add (body, part->body, rest);
          tree_body_tidy (body);
        }
      tree_body_free (part->body);
      part->body = NULL;
    }
  free (shared);
}

/* Prune BODY, and return whether any of it ran.  */
static bool
prune_body (struct tree_body *body)
{
  bool has_run = body->entries > 0;
  for (size_t i = 0; i < body->sites.n; i++)
    has_run |= prune_body (body->sites.items[i].body);
  if (has_run || tree_body_weight (body) > 0)
    return true;
  while (body->sites.n > 0)
    tree_body_free (body->sites.items[--body->sites.n].body);
  return false;
}

void
reshape_prune (struct tree *tree)
{
  for (size_t i = 0; i < tree->functions.n; i++)
    if (tree->functions.items[i]->body)
      prune_body (tree->functions.items[i]->body);
}

/* The inlined copies of one function.  */
struct copies
{
  uint64_t weight;
  struct tree_body *sum; /* NULL if they are not to be added up.  */
};

/* DATA holds the copies, by function.  */
static void
weigh_copy (const struct stack *stack, void *data)
{
  struct copies *all = data;
  if (stack->caller)
    all[stack->body->function->index].weight += tree_body_weight (stack->body);
}

static void
sum_copy (const struct stack *stack, void *data)
{
  struct copies *all = data;
  struct tree_body *sum = all[stack->body->function->index].sum;
  if (stack->caller && sum)
    {
      sum->entries += stack->body->entries;
      tree_body_add (sum, stack->body, TREE_ALL);
    }
}

void
reshape_outline (struct tree *tree, uint64_t instructions)
{
  struct copies *all = xcalloc (tree->functions.n, sizeof *all);
  visit_tree (tree, weigh_copy, all);
  for (size_t i = 0; i < tree->functions.n; i++)
    {
      struct tree_function *function = tree->functions.items[i];
      /* An idle body would have GCC take the function for cold.  */
      bool is_idle = function->body && function->body->entries == 0;
      bool is_outweighed = function->body
                           && tree_body_weight (function->body)
                                  < all[i].weight / OUTWEIGHED_RATIO;
      if ((!function->body || is_idle || is_outweighed || function->is_lto)
          && all[i].weight > (is_idle ? 0 : instructions / LEAST_OUTLINED))
        all[i].sum = tree_body_new (function);
    }
  visit_tree (tree, sum_copy, all);

  for (size_t i = 0; i < tree->functions.n; i++)
    if (all[i].sum)
      {
        struct tree_body *body = tree_function_body (tree->functions.items[i]);
        body->function->is_outlined = body->entries == 0;
        body->entries += all[i].sum->entries;
        tree_body_add (body, all[i].sum, TREE_ALL);
        tree_body_tidy (body);
        tree_body_free (all[i].sum);
      }
  free (all);
}

/* Return whether CALL, of STACK's body, could be inlined there.  */
static bool
can_inline (const struct stack *stack, const struct tree_call *call)
{
  return deserves_copy (stack, call) && !is_on_stack (stack, call->callee);
}

/* Return whether inlining CALL pays, in a run of so many INSTRUCTIONS.  */
static bool
is_worth_inlining (const struct stack *stack, const struct tree_call *call,
                   uint64_t instructions)
{
  const struct tree_function *callee = call->callee;
  while (stack->caller)
    stack = stack->caller;
  if (callee->size < SMALLEST_INLINED || callee->size > LARGEST_INLINED
      || (!callee->is_everywhere && stack->body->function->unit
          && callee->unit != stack->body->function->unit))
    return false;
  struct tree_share size = { MAX (callee->size, USUAL_SIZE), USUAL_SIZE };
  return call->count >= FEWEST_CALLS
         && call->count
                >= tree_share_of (size, instructions / HOT_CALL_PERIOD);
}

/* Return whether the line of CALL has another call that is indirect.  GCC
   would take a callsite there for that call's target.  */
static bool
is_beside_indirect_call (const struct tree_body *body,
                         const struct tree_call *call)
{
  for (size_t i = 0; i < body->calls.n; i++)
    {
      const struct tree_call *other = &body->calls.items[i];
      if (other->is_indirect && other->location.offset == call->location.offset
          && other->column != call->column)
        return true;
    }
  return false;
}

/* DATA is the number of instructions that ran.  */
static void
inline_hot_calls (const struct stack *stack, void *data)
{
  struct tree_body *body = stack->body;
  for (size_t i = 0; i < body->calls.n; i++)
    {
      struct tree_call call = body->calls.items[i];
      if (can_inline (stack, &call)
          && is_worth_inlining (stack, &call, *(const uint64_t *)data)
          && !is_beside_indirect_call (body, &call))
        copy_callee (body, i,
                     tree_body_site (body, call.location, call.callee));
    }
}

void
reshape_inline_hot_calls (struct tree *tree, uint64_t instructions)
{
  visit_tree (tree, inline_hot_calls, &instructions);
}

/* DATA is the number of instructions that ran.  */
static void
complete_body (const struct stack *stack, void *data)
{
  uint64_t rare = *(const uint64_t *)data / RARE_CALL_PERIOD;
  struct tree_body *body = stack->body;
  const struct tree_body *model = body->function->body;
  for (size_t i = 0; model && i < body->calls.n; i++)
    {
      struct tree_call call = body->calls.items[i];
      if (call.count > rare && can_inline (stack, &call)
          && tree_body_find_site (model, call.location, call.callee))
        copy_callee (body, i,
                     tree_body_site (body, call.location, call.callee));
    }
}

void
reshape_complete (struct tree *tree, uint64_t instructions)
{
  visit_tree (tree, complete_body, &instructions);
}
