/* Visiting every body of a tree, with the bodies that it is inlined into.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_WALK_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_WALK_H

#include "etm2gcda/analysis/inline-tree/tree.h"

enum
{
  /* No body is copied to a greater depth of inlining than this, which keeps
     the size of a tree linear in the depth of the binary's own inlining.  */
  WALK_DEEPEST_COPY = 24
};

/* A body, and the chain of bodies that it is inlined into.  */
struct inline_stack
{
  struct tree_body *body;
  const struct inline_stack *caller; /* NULL if BODY is out of line.  */
  const struct tree_function *root;  /* The function at the chain's end.  */
  unsigned depth;                    /* How many callers the chain has.  */
};

typedef void body_visitor (const struct inline_stack *stack, void *data);

/* Call VISIT on each body of TREE but those of parts, and then on each body
   that is by then inlined into it.  The bodies are tidy afterwards.  */
void walk_tree (struct tree *tree, body_visitor *visit, void *data);

/* Return whether a body of STACK, which may be NULL, is FUNCTION's.  */
bool walk_is_on_stack (const struct inline_stack *stack,
                       const struct tree_function *function);

/* Return whether CALL, of STACK's body, is a direct call that is made often
   enough to deserve a copy of its callee's counts.  */
bool walk_deserves_copy (const struct inline_stack *stack,
                         const struct tree_call *call);

/* Mark the call INDEX of BODY as inlined, and add its share of the callee's
   counts to TARGET, which is BODY or a body inlined into it.  */
void walk_copy_callee (struct tree_body *body, size_t index,
                       struct tree_body *target);

#endif
