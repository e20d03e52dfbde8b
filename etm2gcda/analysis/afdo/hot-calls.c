/* Choosing the calls to inline, and copying their callees' counts.  */

#include "config.h"

#include "etm2gcda/analysis/afdo/hot-calls.h"

#include "etm2gcda/analysis/inline-tree/walk.h"

enum
{
  /* A call costs some ten instructions, so one call in every HOT_CALL_PERIOD
     instructions costs a thousandth of the run.  That pays for a callee of
     USUAL_SIZE instructions; a larger one must be called that much more often.
     These three were set on the benchmark's programs of one file.  A third of
     the rate made Lua a fifth larger, and hardly faster.  */
  HOT_CALL_PERIOD = 10000,
  USUAL_SIZE = 200,
  LARGEST_INLINED = 1500,
  /* GCC would have inlined a smaller function already, if it were allowed.  */
  SMALLEST_INLINED = 10,
  /* Fewer calls are thin evidence, however short the trace.  */
  FEWEST_CALLS = 1000
};

/* One call of the source, in all the copies of its caller.  */
struct candidate
{
  const struct tree_function *caller, *callee;
  struct tree_location location;
  uint64_t count;    /* How often it was made.  */
  uint64_t n_copies; /* How many copies of the caller made it.  */
};

struct candidates
{
  VEC (struct candidate) all;
  struct index_map by_site; /* From site_key and the callee's index.  */
};

/* What the inlining chosen so far does to one function.  */
struct growth
{
  uint64_t added_size;   /* The instructions that are inlined into it.  */
  uint64_t added_copies; /* The copies of it that are made.  */
};

/* Return a key for LOCATION of CALLER.  */
static uint64_t
site_key (const struct tree_function *caller, struct tree_location location)
{
  return (uint64_t)caller->index << 32 | (uint32_t)location.offset << 16
         | (uint16_t)location.discriminator;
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

/* Return whether CALL, of STACK's body, could be inlined there.  */
static bool
can_inline (const struct inline_stack *stack, const struct tree_call *call)
{
  return walk_deserves_copy (stack, call)
         && !walk_is_on_stack (stack, call->callee);
}

/* Return whether the compiler has the source of CALLEE when it compiles ROOT.
 */
static bool
is_visible_from (const struct tree_function *root,
                 const struct tree_function *callee)
{
  if (callee->is_everywhere)
    return true;
  /* A unit of LTO holds the code of many sources.  */
  return callee->is_lto ? callee->file == root->file
                        : callee->unit == root->unit;
}

/* DATA is the struct candidates that the calls of STACK's body are added to.
 */
static void
find_candidates (const struct inline_stack *stack, void *data)
{
  struct candidates *found = data;
  const struct tree_body *body = stack->body;
  for (size_t i = 0; i < body->calls.n; i++)
    {
      const struct tree_call *call = &body->calls.items[i];
      if (!can_inline (stack, call) || call->callee->size < SMALLEST_INLINED
          || call->callee->size > LARGEST_INLINED
          || !is_visible_from (stack->root, call->callee)
          || is_beside_indirect_call (body, call))
        continue;
      size_t index = index_map_intern_pair (
          &found->by_site, site_key (body->function, call->location),
          call->callee->index, found->all.n);
      if (index == found->all.n)
        VEC_PUSH (&found->all,
                  (struct candidate){ body->function, call->callee,
                                      call->location, 0, 0 });
      found->all.items[index].count += call->count;
      found->all.items[index].n_copies++;
    }
}

/* Return how many calls CANDIDATE saves for each instruction that it adds.  */
static double
merit (const struct candidate *candidate)
{
  return (double)candidate->count
         / (double)(candidate->callee->size * candidate->n_copies);
}

/* Order by merit, the greatest first.  */
static int
compare_candidates (const void *left, const void *right)
{
  const struct candidate *a = left, *b = right;
  int order = COMPARE (merit (b), merit (a));
  if (order == 0)
    order = COMPARE (site_key (a->caller, a->location),
                     site_key (b->caller, b->location));
  return order ? order : COMPARE (a->callee->index, b->callee->index);
}

/* Return whether COUNT calls pay for SIZE more instructions of code, in a run
   of INSTRUCTIONS.  */
static bool
pays (uint64_t count, uint64_t size, uint64_t instructions)
{
  struct tree_share share = { MAX (size, USUAL_SIZE), USUAL_SIZE };
  return count >= FEWEST_CALLS
         && count >= tree_share_of (share, instructions / HOT_CALL_PERIOD);
}

void
hot_calls_choose (struct hot_calls *calls, struct tree *tree,
                  uint64_t instructions, uint64_t budget)
{
  struct candidates found = { 0 };
  walk_tree (tree, find_candidates, &found);
  VEC_SORT (&found.all, compare_candidates);
  struct growth *growth = xcalloc (tree->functions.n, sizeof *growth);
  for (size_t i = 0; i < found.all.n; i++)
    {
      const struct candidate *call = &found.all.items[i];
      struct growth *caller = &growth[call->caller->index];
      struct growth *callee = &growth[call->callee->index];
      uint64_t size = call->callee->size + callee->added_size;
      uint64_t n_copies = call->n_copies + caller->added_copies;
      if (size * n_copies > budget - calls->growth
          || !pays (call->count, size * n_copies, instructions))
        continue;
      calls->growth += size * n_copies;
      caller->added_size += size;
      callee->added_copies += n_copies;
      *pair_map_at (&calls->chosen, site_key (call->caller, call->location),
                    call->callee->index)
          = 1;
    }
  free (growth);
  VEC_FINI (&found.all);
  index_map_fini (&found.by_site);
}

void
hot_calls_fini (struct hot_calls *calls)
{
  pair_map_fini (&calls->chosen);
}

/* The arguments of hot_calls_inline.  */
struct inlining
{
  const struct hot_calls *calls;
  uint64_t rare;
};

/* Return whether GCC is to inline CALL, of BODY.  */
static bool
will_be_inlined (const struct inlining *inlining, const struct tree_body *body,
                 const struct tree_call *call)
{
  const struct tree_body *own = body->function->body;
  return pair_map_get (&inlining->calls->chosen,
                       site_key (body->function, call->location),
                       call->callee->index)
         || (own && call->count > inlining->rare
             && tree_body_find_site (own, call->location, call->callee));
}

/* DATA is a struct inlining.  */
static void
inline_calls (const struct inline_stack *stack, void *data)
{
  struct tree_body *body = stack->body;
  for (size_t i = 0; i < body->calls.n; i++)
    {
      struct tree_call call = body->calls.items[i];
      if (can_inline (stack, &call) && will_be_inlined (data, body, &call))
        walk_copy_callee (body, i,
                          tree_body_site (body, call.location, call.callee));
    }
}

void
hot_calls_inline (const struct hot_calls *calls, struct tree *tree,
                  uint64_t rare)
{
  walk_tree (tree, inline_calls, &(struct inlining){ calls, rare });
}
