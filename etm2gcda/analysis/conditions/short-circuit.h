/* Group the conditional branches of an unoptimised function into the graphs
   that &&, || and ?: compile to.  A group has one way in and two ways out.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_SHORT_CIRCUIT_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_SHORT_CIRCUIT_H

#include "etm2gcda/analysis/cfg/cfg.h"

/* Where one way of a branch leads within its group.  */
struct group_way
{
  /* The way leads to the branch that ends this block.  This is CFG_NOWHERE if
     the way leaves the group.  */
  size_t block;
  /* If the way leaves the group, this is the number of the exit.  */
  bool exit;
};

/* A conditional branch.  The index of WAYS is 1 for the way that is taken.  */
struct group_member
{
  size_t block; /* The branch ends this block.  */
  struct group_way ways[2];
};

/* A way out of a group.  */
struct group_exit
{
  /* The group's last branch goes to this block when it takes this exit.  */
  size_t block;
  size_t n_arcs; /* This many arcs of the group's branches leave by it.  */
};

/* Exit 1 is the way that the last branch takes, and exit 0 its other way.  */
struct branch_group
{
  VEC (struct group_member) members; /* They ascend by address.  */
  struct group_exit exits[2];
};

/* Return whether the last instructions of the blocks FIRST and SECOND may be
   parts of one decision.  */
typedef bool may_group_branches (void *data, size_t first, size_t second);

/* Return an array with an item for each block of GRAPH: the group whose first
   branch ends that block, or else one without members.  MAY_GROUP is given
   DATA.  */
struct branch_group *short_circuit_groups (const struct cfg *graph,
                                           may_group_branches *may_group,
                                           void *data);

/* Release the GROUPS of GRAPH.  */
void short_circuit_free (struct branch_group *groups, const struct cfg *graph);

/* Return the only block that follows block INDEX of GRAPH, exceptions aside;
   or CFG_NOWHERE.  */
size_t short_circuit_successor (const struct cfg *graph, size_t index);

/* Return whether block INDEX of GRAPH only passes control on, with NOPs or an
   unconditional branch.  */
bool short_circuit_is_forwarder (const struct cfg *graph, size_t index);

/* Return the first block from INDEX on that does more than pass control
   on.  */
size_t short_circuit_past_forwarders (const struct cfg *graph, size_t index);

/* Return whether block INDEX of GRAPH only tests a Boolean value that earlier
   code has left in a register.  */
bool short_circuit_tests_value (const struct cfg *graph, size_t index);

#endif
