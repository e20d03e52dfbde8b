/* Group the conditional branches of an unoptimised function into the graphs
   that &&, || and ?: compile to.  A group has one way in and two ways out.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/short-circuit.h"

#include "etm2gcda/arch/compare.h"

enum
{
  /* A chain of forwarders is followed this far, since it may be a loop.  One
     for a goto, one for a label and one for a far branch are the most that the
     benchmark's programs need.  */
  MAX_FORWARDERS = 8,
  UNRELATED = 2 * MAX_FORWARDERS + 1
};

/* N_ARCS arcs enter BLOCK, which is no forwarder.  It may be CFG_NOWHERE.  */
struct arrival
{
  size_t block, n_arcs;
};

/* Each array has an item for each block.  */
struct grouping
{
  const struct cfg *graph;
  may_group_branches *may_group;
  void *data;
  struct branch_group *groups;
  /* This many arcs enter the block, once forwarders are left out.  */
  size_t *n_entries;
  /* Both exits of the group lead here, through code that nothing else enters,
     as the arms of ?: do.  Otherwise the block is CFG_NOWHERE.  */
  struct arrival *joins;
};

size_t
short_circuit_successor (const struct cfg *graph, size_t index)
{
  const struct cfg_block *block = &graph->blocks.items[index];
  return (block->ends == CFG_END_FALL || block->ends == CFG_END_JUMP
          || block->ends == CFG_END_CALL)
                 && block->n_arcs > 0
                 && cfg_succ (graph, block, 0)->kind != CFG_ARC_THROW
             ? cfg_succ (graph, block, 0)->to
             : CFG_NOWHERE;
}

bool
short_circuit_is_forwarder (const struct cfg *graph, size_t index)
{
  if (index == CFG_NOWHERE
      || short_circuit_successor (graph, index) == CFG_NOWHERE)
    return false;
  const struct cfg_block *block = &graph->blocks.items[index];
  for (size_t i = 0; i < block->n_insns - (block->ends == CFG_END_JUMP); i++)
    if (!cfg_insn_is_nop (&graph->insns.items[block->first_insn + i]))
      return false;
  return true;
}

size_t
short_circuit_past_forwarders (const struct cfg *graph, size_t index)
{
  for (int i = 0;
       i < MAX_FORWARDERS && short_circuit_is_forwarder (graph, index); i++)
    index = short_circuit_successor (graph, index);
  return index;
}

/* Return how many forwarders lie between the blocks A and B and the first
   block that both lead to, or UNRELATED if they do not meet.  */
static unsigned
distance (const struct cfg *graph, size_t a, size_t b)
{
  for (unsigned n_a = 0; n_a <= MAX_FORWARDERS; n_a++)
    {
      size_t at = b;
      for (unsigned n_b = 0; n_b <= MAX_FORWARDERS; n_b++)
        {
          if (at == a)
            return n_a + n_b;
          if (!short_circuit_is_forwarder (graph, at))
            break;
          at = short_circuit_successor (graph, at);
        }
      if (!short_circuit_is_forwarder (graph, a))
        break;
      a = short_circuit_successor (graph, a);
    }
  return UNRELATED;
}

/* Return whether no arc but those of AT enters its block.  */
static bool
is_private (const struct grouping *grouping, struct arrival at)
{
  return at.block != CFG_NOWHERE && grouping->n_entries[at.block] == at.n_arcs;
}

static struct arrival
arrival_of (const struct grouping *grouping, struct group_exit exit)
{
  return (struct arrival){
    short_circuit_past_forwarders (grouping->graph, exit.block), exit.n_arcs
  };
}

/* Go on from AT through straight code that nothing else enters, as far as a
   block that is shared or that has no single successor further on.  */
static struct arrival
pass_straight_code (const struct grouping *grouping, struct arrival at)
{
  while (is_private (grouping, at))
    {
      size_t next = short_circuit_successor (grouping->graph, at.block);
      if (next == CFG_NOWHERE || next <= at.block)
        break;
      next = short_circuit_past_forwarders (grouping->graph, next);
      if (next <= at.block)
        break;
      at = (struct arrival){ next, 1 };
    }
  return at;
}

/* Return the group that begins at AT, if that lies after the block FIRST and
   nothing else enters it.  Otherwise return NULL.  */
static struct branch_group *
private_group (const struct grouping *grouping, size_t first,
               struct arrival at)
{
  return is_private (grouping, at) && at.block > first
                 && grouping->groups[at.block].members.n
             ? &grouping->groups[at.block]
             : NULL;
}

/* Go on from AT, which is the start of a private group, past that group and
   its arms.  The result's block is CFG_NOWHERE if those do not join.  */
static struct arrival
pass_group (const struct grouping *grouping, struct arrival at)
{
  return pass_straight_code (grouping, grouping->joins[at.block]);
}

/* Return where EXIT of the group FIRST arrives after any straight code of the
   same expression.  An operand with a constant value leaves such code.

     if ((a ? (x = 1, 1) : b) && c)      has the graph of (a || b) && c.  */
static struct arrival
pass_side_effects (const struct grouping *grouping, size_t first,
                   struct group_exit exit)
{
  struct arrival at = arrival_of (grouping, exit);
  while (is_private (grouping, at) && at.block > first
         && grouping->may_group (grouping->data, first, at.block))
    {
      size_t next = short_circuit_past_forwarders (
          grouping->graph,
          short_circuit_successor (grouping->graph, at.block));
      if (next == CFG_NOWHERE)
        break;
      bool is_backward = next <= at.block;
      at = (struct arrival){ next, 1 };
      if (is_backward)
        break;
    }
  return at;
}

/* If an exit of the group RIGHT leads to the same place as the exit SHORTCUT
   of the group FIRST, set *SHARED to its number and return true.  Then set
   *BOTH to what the two exits are together.  */
static bool
find_shared_exit (const struct grouping *grouping, size_t first,
                  struct group_exit shortcut, const struct branch_group *right,
                  bool *shared, struct group_exit *both)
{
  unsigned distances[2];
  struct arrival ends[2];
  for (int i = 0; i < 2; i++)
    {
      distances[i]
          = distance (grouping->graph, right->exits[i].block, shortcut.block);
      ends[i] = pass_side_effects (grouping, first, right->exits[i]);
    }
  *shared = distances[1] < distances[0];
  *both = right->exits[*shared];
  both->n_arcs += shortcut.n_arcs;
  if (distances[*shared] != UNRELATED)
    return true;

  struct arrival end = pass_side_effects (grouping, first, shortcut);
  *shared = ends[1].block == end.block;
  *both = (struct group_exit){ end.block, end.n_arcs + ends[*shared].n_arcs };
  return end.block != CFG_NOWHERE && ends[*shared].block == end.block
         && ends[!*shared].block != end.block
         && grouping->joins[right - grouping->groups].block != end.block;
}

bool
short_circuit_tests_value (const struct cfg *graph, size_t index)
{
  const struct cfg_block *block = &graph->blocks.items[index];
  const struct cfg_insn *insn = &graph->insns.items[block->first_insn];
  const struct cfg_insn *branch = cfg_last_insn (graph, block);
  while (insn < branch && compare_is_narrowing (&insn->insn, insn->isa))
    insn++;
  return insn + 1 == branch && compare_is_with_zero (&insn->insn, insn->isa);
}

/* Return the group that tests the value of the ?: whose condition is the group
   at block INDEX; or NULL if that value is not simply tested.

     if (a && (b ? c : d))      has the terms a, b, and the value of the ?:. */
static struct branch_group *
test_of_choice (const struct grouping *grouping, size_t index)
{
  const struct cfg *graph = grouping->graph;
  struct arrival join = grouping->joins[index];
  struct branch_group *test = private_group (grouping, index, join);
  if (!test || grouping->groups[index].members.n != 1
      || !grouping->may_group (grouping->data, index, join.block))
    return NULL;
  for (int i = 0; i < 2; i++)
    if (arrival_of (grouping, grouping->groups[index].exits[i]).block
        == join.block)
      return NULL;
  return short_circuit_tests_value (graph, join.block) ? test : NULL;
}

/* Return the next group of FIRST's expression that AT leads to, or NULL.  */
static struct branch_group *
next_group (const struct grouping *grouping, size_t first, struct arrival at)
{
  return private_group (grouping, first, at)
                 && grouping->may_group (grouping->data, first, at.block)
             ? &grouping->groups[at.block]
             : NULL;
}

/* Return the first group after EXIT of the group FIRST whose arms do not join;
   or NULL.  */
static struct branch_group *
find_arm (const struct grouping *grouping, size_t first,
          struct group_exit exit)
{
  struct arrival at
      = pass_straight_code (grouping, arrival_of (grouping, exit));
  while (next_group (grouping, first, at)
         && grouping->joins[at.block].block != CFG_NOWHERE)
    at = pass_group (grouping, at);
  return next_group (grouping, first, at);
}

/* Make each way of GROUP that leaves by exit N lead to TO[N].  */
static void
redirect (struct branch_group *group, const struct group_way to[2])
{
  for (size_t i = 0; i < group->members.n; i++)
    for (int taken = 0; taken < 2; taken++)
      {
        struct group_way *way = &group->members.items[i].ways[taken];
        if (way->block == CFG_NOWHERE)
          *way = to[way->exit];
      }
}

/* Move the members of LATER to the end of GROUP, which takes LATER's exits. */
static void
append (struct branch_group *group, struct branch_group *later)
{
  for (size_t i = 0; i < later->members.n; i++)
    VEC_PUSH (&group->members, later->members.items[i]);
  memcpy (group->exits, later->exits, sizeof group->exits);
  VEC_FINI (&later->members);
}

/* Make CHOICE, the condition of a ?:, the first term of TEST's group.  */
static void
join_choice (struct branch_group *choice, struct branch_group *test)
{
  struct group_way to_test = { test->members.items->block, false };
  redirect (choice, (struct group_way[]){ to_test, to_test });
  append (choice, test);
}

/* If exit ONWARD of the group FIRST leads to the right operand of an && or an
   ||, which has an exit in common with it, join the two and return true.  On
   the way, pass the groups that are only a part of that operand, as the ?: is
   in "a && f (b ? c : d)".  */
static bool
join_operand (struct grouping *grouping, size_t first, bool onward)
{
  struct branch_group *group = &grouping->groups[first], *right,
                      *choice = NULL;
  struct arrival at = pass_straight_code (
      grouping, arrival_of (grouping, group->exits[onward]));
  struct group_exit both;
  bool shared;
  while ((right = next_group (grouping, first, at))
         && !find_shared_exit (grouping, first, group->exits[!onward], right,
                               &shared, &both))
    {
      choice = test_of_choice (grouping, at.block) ? right : NULL;
      at = pass_group (grouping, at);
    }
  if (!right)
    return false;
  if (choice)
    {
      join_choice (choice, right);
      right = choice;
    }

  struct group_way to[2];
  to[onward] = (struct group_way){ right->members.items->block, false };
  to[!onward] = (struct group_way){ CFG_NOWHERE, shared };
  redirect (group, to);
  append (group, right);
  group->exits[shared] = both;
  return true;
}

/* If the exits of the group FIRST lead to the arms of a ?: that both branch to
   the same two places, join the three and return true.

     if (x || (a ? b : c))      has the terms x, a, b and c.  */
static bool
join_arms (struct grouping *grouping, size_t first)
{
  const struct cfg *graph = grouping->graph;
  struct branch_group *group = &grouping->groups[first], *arms[2];
  struct group_way to[2];
  for (int i = 0; i < 2; i++)
    {
      arms[i] = find_arm (grouping, first, group->exits[i]);
      if (!arms[i])
        return false;
      to[i] = (struct group_way){ arms[i]->members.items->block, false };
    }
  struct branch_group *early = MIN (arms[0], arms[1]);
  struct branch_group *late = MAX (arms[0], arms[1]);
  struct group_exit exits[2] = { early->exits[0], early->exits[1] };
  bool crosses
      = distance (graph, exits[0].block, late->exits[0].block) == UNRELATED;
  for (int i = 0; i < 2; i++)
    if (early == late
        || distance (graph, exits[i].block, late->exits[i ^ crosses].block)
               == UNRELATED)
      return false;

  redirect (group, to);
  redirect (early, (struct group_way[]){ { CFG_NOWHERE, crosses },
                                         { CFG_NOWHERE, !crosses } });
  append (group, early);
  append (group, late);
  for (int i = 0; i < 2; i++)
    group->exits[i ^ crosses].n_arcs += exits[i].n_arcs;
  return true;
}

/* Return where the two exits of the group FIRST meet again.  */
static struct arrival
find_join (const struct grouping *grouping, size_t first)
{
  struct arrival ends[2];
  for (int i = 0; i < 2; i++)
    {
      ends[i] = pass_straight_code (
          grouping, arrival_of (grouping, grouping->groups[first].exits[i]));
      while (private_group (grouping, first, ends[i]))
        ends[i] = pass_group (grouping, ends[i]);
    }
  return ends[0].block == ends[1].block && ends[0].block > first
             ? (struct arrival){ ends[0].block,
                                 ends[0].n_arcs + ends[1].n_arcs }
             : (struct arrival){ CFG_NOWHERE, 0 };
}

/* Make the group that begins with the branch of block FIRST.  Those of the
   later blocks have been made.  */
static void
make_group (struct grouping *grouping, size_t first)
{
  const struct cfg *graph = grouping->graph;
  struct branch_group *group = &grouping->groups[first];
  VEC_PUSH (&group->members,
            (struct group_member){
                first, { { CFG_NOWHERE, false }, { CFG_NOWHERE, true } } });
  for (size_t taken = 0; taken < 2; taken++)
    group->exits[taken] = (struct group_exit){
      cfg_succ (graph, &graph->blocks.items[first], taken)->to, 1
    };
  while (join_operand (grouping, first, false)
         || join_operand (grouping, first, true)
         || join_arms (grouping, first))
    ;
  grouping->joins[first] = find_join (grouping, first);

  /* The first operand of an && may be a ?: too.  */
  struct branch_group *test = test_of_choice (grouping, first);
  if (test && test->members.n > 1)
    {
      grouping->joins[first] = grouping->joins[test - grouping->groups];
      join_choice (group, test);
    }
}

struct branch_group *
short_circuit_groups (const struct cfg *graph, may_group_branches *may_group,
                      void *data)
{
  size_t n = graph->blocks.n;
  struct grouping grouping
      = { .graph = graph,
          .may_group = may_group,
          .data = data,
          .groups = xcalloc (n, sizeof *grouping.groups),
          .n_entries = xcalloc (n, sizeof *grouping.n_entries),
          .joins = xcalloc (n, sizeof *grouping.joins) };
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      const struct cfg_arc *arc = &graph->arcs.items[i];
      size_t to = short_circuit_past_forwarders (graph, arc->to);
      if (to != CFG_NOWHERE && !short_circuit_is_forwarder (graph, arc->from))
        grouping.n_entries[to]++;
    }
  for (size_t i = n; i-- > 0;)
    if (graph->blocks.items[i].ends == CFG_END_CONDITION
        && graph->blocks.items[i].n_arcs == 2)
      make_group (&grouping, i);
  free (grouping.n_entries);
  free (grouping.joins);
  return grouping.groups;
}

void
short_circuit_free (struct branch_group *groups, const struct cfg *graph)
{
  for (size_t i = 0; i < graph->blocks.n; i++)
    VEC_FINI (&groups[i].members);
  free (groups);
}
