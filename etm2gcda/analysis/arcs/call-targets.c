/* The trace has the target of an indirect call.  But GCC guesses the callee of
   a virtual call even without a profile, and the call is then not made:

       shape->area ();
       becomes
       if (slot == &square::area) { its body, inlined } else slot (shape);

   Test: etm2gcda.profile-use/units.sh.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/call-targets.h"

#include "etm2gcda/image/register-values.h"

enum
{
  /* The address of a guessed callee is looked for in this many instructions
     before its comparison.  */
  LOOK_BACK = 32
};

struct finder
{
  found_targets *targets;
  const struct carried_counts *counts;
  const struct expansion *expansion;
  const struct cfg *code;
  const struct image_profile *part;
};

/* Add TARGET as one of the call at POINT.  */
static void
add_target (const struct finder *f, size_t point, struct found_target target)
{
  const struct side_instance *caller
      = expansion_instance (f->expansion, point);
  target.caller = caller->graph;
  target.event = point - caller->first_point;
  VEC_PUSH (f->targets, target);
}

static bool
is_indirect_call (const struct finder *f, size_t point)
{
  const struct side_event *event = f->expansion->points.items[point].event;
  return event->kind == EVENT_CALL && !event->callee_name;
}

/* Add the targets that the trace has of CALL.  */
static void
add_traced (const struct finder *f, const struct matched_call *call)
{
  const struct cfg_insn *insn
      = cfg_last_insn (f->code, &f->code->blocks.items[call->block]);
  size_t n;
  const struct profile_branch *branches
      = profile_branches_from (f->part, insn->link_addr, &n);
  double total = 0;
  for (size_t i = 0; i < n; i++)
    total += (double)branches[i].count;
  for (size_t i = 0; i < n; i++)
    add_target (
        f, call->point,
        (struct found_target){ .link_addr = branches[i].to,
                               .count = call->count * (double)branches[i].count
                                        / total });
}

/* Add INSTANCE, which was inlined at an indirect call.  */
static void
add_inlined (const struct finder *f, const struct side_instance *instance)
{
  size_t entry = instance->graph->blocks[GCNO_ENTRY_BLOCK].first_arc;
  add_target (
      f, instance->call,
      (struct found_target){
          .callee = instance->graph,
          .count = f->counts->arcs[instance->first_arc + entry].count });
}

/* If the branch that ends BLOCK follows a comparison of a register with an
   address, set *LINK_ADDR to that.  */
static bool
find_compared_address (const struct finder *f, const struct cfg_block *block,
                       uint64_t *link_addr)
{
  size_t end = block->first_insn + block->n_insns - 1;
  struct register_values values;
  register_values_init (&values, f->part->image);
  bool found = false;
  for (size_t i = end - MIN (end, LOOK_BACK); i < end; i++)
    {
      const struct cfg_insn *at = &f->code->insns.items[i];
      struct operation op
          = operation_of_range_check (&at->insn, at->isa, at->link_addr);
      if (op.load_size && op.base != REGISTER_NONE)
        op.kind = OPERATION_CLOBBER;
      if (op.kind == OPERATION_LIMIT && op.index != REGISTER_NONE)
        {
          unsigned known
              = values.registers[op.index].is_set ? op.index : op.dest;
          found = values.registers[known].is_set
                  && !values.registers[known].varies;
          *link_addr = values.registers[known].number & ~UINT64_C (1);
        }
      register_values_apply (&values, &op);
    }
  return found;
}

/* If the test NODE compares the callee of a call that was passed unseen with a
   guess, add that.  Its body has left no instruction of its own.  */
static void
add_guessed (const struct finder *f, const struct event_node *node)
{
  const struct code_events *events = f->counts->alignment->events;
  uint64_t equal = code_events_edge (events, node,
                                     node->condition.when == COMPARISON_EQUAL)
                       ->count;
  uint64_t link_addr = 0;
  size_t n;
  const struct keyed_point *found
      = expansion_find (f->expansion, node->key, &n);
  for (size_t i = 0; i < n && equal > 0; i++)
    {
      double missed = f->counts->points[found[i].point].missed;
      if (missed > 0 && is_indirect_call (f, found[i].point)
          && find_compared_address (f, code_events_block (events, node),
                                    &link_addr))
        add_target (
            f, found[i].point,
            (struct found_target){ .link_addr = link_addr,
                                   .count = MIN (missed, (double)equal),
                                   .is_unseen = true });
    }
}

void
call_targets_find (found_targets *targets, const struct carried_counts *counts,
                   const struct image_profile *part)
{
  const struct code_events *events = counts->alignment->events;
  const struct expansion *expansion = counts->alignment->paths.expansion;
  struct finder f = { targets, counts, expansion, &events->view->graph, part };
  for (size_t i = 0; i < counts->indirect_calls.n; i++)
    add_traced (&f, &counts->indirect_calls.items[i]);
  for (size_t i = 1; i < expansion->instances.n; i++)
    if (is_indirect_call (&f, expansion->instances.items[i].call))
      add_inlined (&f, &expansion->instances.items[i]);
  for (size_t i = 0; i < events->nodes.n; i++)
    {
      const struct event_node *node = &events->nodes.items[i];
      if (node->kind == NODE_TEST
          && (node->condition.when == COMPARISON_EQUAL
              || node->condition.when == COMPARISON_UNEQUAL))
        add_guessed (&f, node);
    }
}
