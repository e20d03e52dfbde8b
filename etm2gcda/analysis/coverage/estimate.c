/* The coverage of optimised bodies.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/estimate.h"

#include <string.h>

#include "etm2gcda/analysis/coverage/copy-lines.h"
#include "etm2gcda/analysis/coverage/count-solver.h"
#include "etm2gcda/analysis/coverage/named-calls.h"
#include "etm2gcda/analysis/coverage/unoptimised-blocks.h"

void
estimator_init (struct estimator *e, const struct body_context *context,
                const struct u64_map *split_functions)
{
  *e = (struct estimator){ .context = context,
                           .split_functions = split_functions };
}

void
estimator_fini (struct estimator *e)
{
  syntax_cache_fini (&e->syntax);
  VEC_FINI (&e->seen);
  VEC_FINI (&e->split_seen);
  VEC_FINI (&e->states);
  VEC_FINI (&e->split_states);
}

static struct function_state *
state_at (function_states *all, size_t function)
{
  while (all->n <= function)
    VEC_PUSH (all, (struct function_state){ 0 });
  return &all->items[function];
}

/* Put by the observations of a split function, which are those of COPY, for
   the function that has the index FUNCTION.  */
static void
put_by (struct estimator *e, size_t function, const struct function_copy *copy)
{
  struct function_copy *whole = &state_at (&e->split_states, function)->copy;
  if (!whole->syntax)
    *whole = (struct function_copy){ .files = copy->files,
                                     .syntax = copy->syntax,
                                     .function = function,
                                     .is_template = copy->is_template,
                                     .returns_void = copy->returns_void };
  for (size_t i = 0; i < copy->n_observations; i++)
    {
      struct observation observation = copy->observations[i];
      observation.function = function;
      /* A part that found the function by its brace has other statements.  */
      if (copy->syntax
          && whole->syntax->statements.n != copy->syntax->statements.n)
        observation.statement = NO_INDEX;
      VEC_PUSH (&e->split_seen, observation);
    }
}

/* Tell the functions that are inlined into COPY how often it called them.  Put
   in IDLE the instances whose callers did not run.  */
static void
tell_callees (struct estimator *e, const struct function_copy *copy,
              const struct copy_verdicts *verdicts, struct u64_map *idle)
{
  for (size_t i = 0; i < copy->n_observations; i++)
    {
      const struct observation *call = &copy->observations[i];
      if (call->kind != OBSERVED_INLINED_CALL || call->statement == NO_INDEX
          || call->callee == NO_INDEX || call->callee_name[0] == '~')
        continue;
      const struct statement_syntax *statement
          = &copy->syntax->statements.items[call->statement];
      struct verdict verdict = verdicts->of[call->statement];
      struct function_state *callee = &e->states.items[call->callee];
      if (verdict.certainty == CERTAINTY_UNDECIDED
          || statement->kind == STATEMENT_BRACE
          || statement->kind == STATEMENT_END
          || (verdict.count > 0 && function_copy_is_macro (copy, statement)))
        continue;
      callee->n_judged++;
      if (verdict.count == 0)
        *u64_map_at (idle, pointer_key (call->callee_instance)) = 1;

      /* The verdict is on all the copies of the call together.  */
      if (i > 0 && call[-1].kind == call->kind
          && call[-1].callee == call->callee && call[-1].line == call->line
          && call[-1].column == call->column)
        continue;
      callee->copy.most_calls += verdict.count;
      if (!statement->has_choice && statement->kind != STATEMENT_LOOP_TEST)
        callee->copy.least_calls += verdict.count;
    }
}

/* Add COPY to the report.  IDLE is as for tell_callees; it is NULL if the
   functions that are inlined into COPY have been added already.  */
static void
add_copy (struct estimator *e, const struct function_copy *copy,
          struct u64_map *idle)
{
  struct unit_report *report = e->context->report;
  if (!copy->syntax)
    {
      copy_lines_add (report, copy, NULL);
      return;
    }
  struct copy_verdicts verdicts;
  copy_verdicts_init (&verdicts, copy);
  copy_lines_add (report, copy, &verdicts);
  named_calls_add (&report->calls, copy, &verdicts);
  if (idle)
    tell_callees (e, copy, &verdicts, idle);
  copy_verdicts_fini (&verdicts);
}

/* Give each function of STATES its observations among ALL.  */
static void
share_out (function_states *states, observations *all)
{
  evidence_sort (all->items, all->n);
  for (size_t i = 0; i < all->n; i++)
    {
      struct function_copy *copy = &states->items[all->items[i].function].copy;
      if (copy->n_observations++ == 0)
        copy->observations = &all->items[i];
    }
}

/* A function of the current body.  */
struct member
{
  size_t function;
  unsigned depth;
  size_t first_frame;
};

typedef VEC (struct member) members;

static int
compare_members (const void *left, const void *right)
{
  const struct member *a = left, *b = right;
  return a->depth != b->depth ? COMPARE (a->depth, b->depth)
                              : COMPARE (a->first_frame, b->first_frame);
}

/* Start the states of the functions of MAP's body, and list those functions in
   ALL, with the callers first.  Nothing is kept from the bodies before, so it
   does not matter which thread has which.  */
static void
list_members (struct estimator *e, const struct source_map *map, members *all)
{
  const struct body *body = map->body;
  for (size_t i = 0; i < body->view.frames.n; i++)
    if (body->function_of[i] != NO_INDEX)
      *state_at (&e->states, body->function_of[i])
          = (struct function_state){ 0 };

  for (size_t i = 0; i < body->view.frames.n; i++)
    {
      size_t function = body->function_of[i];
      if (function == NO_INDEX)
        continue;
      struct function_state *state = &e->states.items[function];
      if (!state->copy.files)
        {
          state->copy = function_copy_of (
              e->context->files, function_view_function (&body->view, i),
              map->frames[i].syntax);
          state->copy.function = function;
          VEC_PUSH (all, (struct member){ function, 0, i });
        }
      state->depth = MAX (state->depth, map->frames[i].depth);
      state->n_inlined += i > 0;
    }
  for (size_t i = 0; i < all->n; i++)
    all->items[i].depth = e->states.items[all->items[i].function].depth;
  VEC_SORT (all, compare_members);
}

/* Make the code of STATE's instances that are in IDLE prove nothing: it ran
   ahead of its caller's test, or for another caller.  */
static void
discount_idle (struct estimator *e, const struct function_state *state,
               const struct u64_map *idle)
{
  for (size_t i = 0; i < state->copy.n_observations; i++)
    {
      struct observation *observation
          = &e->seen.items[state->copy.observations - e->seen.items + i];
      if (u64_map_get (idle, pointer_key (observation->instance)))
        observation->least = 0;
    }
}

typedef VEC (const struct observation *) observation_pointers;

/* Append to CALLS one of ALL for each function that a direct call ran.  */
static void
list_calls_made (const observations *all, observation_pointers *calls)
{
  struct u64_map seen = { 0 };
  for (size_t i = 0; i < all->n; i++)
    {
      const struct observation *call = &all->items[i];
      if (observation_is_call (call) && call->callee_name && call->most > 0
          && (*u64_map_at (&seen, pointer_key (call->callee_name)))++ == 0)
        VEC_PUSH (calls, call);
    }
  u64_map_fini (&seen);
}

void
estimator_add (struct estimator *e, const struct body *body)
{
  struct source_map map;
  members all = { 0 };
  source_map_init (&map, body, &e->syntax);
  list_members (e, &map, &all);
  e->seen.n = 0;
  observations_add (&e->seen, &map);
  share_out (&e->states, &e->seen);

  struct u64_map idle = { 0 };
  observation_pointers calls = { 0 };
  list_calls_made (&e->seen, &calls);
  for (size_t i = 0; i < all.n; i++)
    {
      struct function_state *state = &e->states.items[all.items[i].function];
      const struct source_function *function
          = function_view_function (&body->view, all.items[i].first_frame);
      discount_idle (e, state, &idle);
      state->copy.calls_made = calls.items;
      state->copy.n_calls_made = calls.n;
      state->copy.has_callers = state->n_judged > 0;
      if (state->n_judged < state->n_inlined)
        state->copy.most_calls = COUNT_UNLIMITED;
      if (u64_map_get (e->split_functions, pointer_key (function)))
        put_by (e, state->copy.function, &state->copy);
      else
        add_copy (e, &state->copy, &idle);
    }
  unoptimised_add_machine_arcs (body);
  u64_map_fini (&idle);
  VEC_FINI (&calls);
  VEC_FINI (&all);
  source_map_fini (&map);
}

void
estimator_merge (struct estimator *e, const struct estimator *later,
                 const size_t *indices)
{
  for (size_t i = 0; i < later->split_seen.n; i++)
    {
      const struct observation *observation = &later->split_seen.items[i];
      struct function_copy part
          = later->split_states.items[observation->function].copy;
      part.observations = observation;
      part.n_observations = 1;
      put_by (e, indices[observation->function], &part);
    }
}

void
estimator_finish (struct estimator *e)
{
  share_out (&e->split_states, &e->split_seen);
  observation_pointers calls = { 0 };
  list_calls_made (&e->split_seen, &calls);
  for (size_t i = 0; i < e->split_states.n; i++)
    {
      struct function_copy *copy = &e->split_states.items[i].copy;
      copy->calls_made = calls.items;
      copy->n_calls_made = calls.n;
      if (copy->n_observations > 0)
        add_copy (e, copy, NULL);
    }
  VEC_FINI (&calls);
}
