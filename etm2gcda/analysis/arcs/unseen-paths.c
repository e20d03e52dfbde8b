/* Dijkstra's search from a point of the side build, as far as is plausible. */

#include "config.h"

#include "etm2gcda/analysis/arcs/unseen-paths.h"

#include "etm2gcda/analysis/arcs/costs.h"

enum
{
  /* A search ends at a path that costs this much: it is then as likely that
     the alignment is lost.  */
  DEAREST_PATH = 2 * COST_LOST,
  /* A search also ends after this many points, and so many more for each arm
     of a switch that it meets.  That bounds its time.  */
  MOST_STEPS = 160,
  STEPS_PER_ARM = 8,
  /* A switch of more arms than this is entered only by a path that misses no
     more than a few markers.  In a loop, each arm would otherwise have paths
     to all the others.  */
  MANY_ARMS = 256,
  DEAREST_PATH_TO_MANY_ARMS = 3 * COST_MISSED_MARKER
};

void
unseen_paths_init (struct unseen_paths *paths,
                   const struct expansion *expansion,
                   const struct code_events *events)
{
  *paths = (struct unseen_paths){
    .expansion = expansion,
    .events = events,
    .ranges = xcalloc (expansion->points.n, sizeof *paths->ranges),
    .search_of = xcalloc (expansion->points.n, sizeof *paths->search_of),
  };
}

void
unseen_paths_fini (struct unseen_paths *paths)
{
  VEC_FINI (&paths->steps);
  VEC_FINI (&paths->reached);
  VEC_FINI (&paths->queue);
  free (paths->ranges);
  free (paths->search_of);
}

/* Queue the path that goes on from the last step to POINT, by ARC and for a
   further COST.  */
static void
reach (struct unseen_paths *paths, size_t point, size_t arc, int32_t cost)
{
  size_t last = paths->steps.n - 1;
  cost += paths->steps.items[last].cost;
  if (cost > DEAREST_PATH)
    return;
  heap_push (&paths->queue, cost, paths->reached.n);
  VEC_PUSH (&paths->reached, (struct path_step){ point, cost, last, arc });
}

/* Return what it costs to pass the marker, call or test at POINT unseen.  */
static int32_t
cost_of_missing (const struct unseen_paths *paths,
                 const struct side_point *point)
{
  const struct side_event *event = point->event;
  if (event->kind == EVENT_MARKER || point->is_opaque)
    return code_events_has (paths->events, NODE_MARKER, point->key)
               ? COST_MISSED_MARKER
               : COST_ABSENT_MARKER;
  if (event->kind == EVENT_TEST)
    return code_events_has (paths->events, NODE_TEST, point->key)
               ? COST_MISSED_TEST
               : COST_ABSENT_TEST;
  if (point->first_callee != NO_INDEX)
    return COST_MISSED_INLINED_CALL;
  if (!event->is_ordinary_call)
    return COST_MISSED_BUILT_IN;
  return code_events_has (paths->events, NODE_CALL, point->key)
             ? COST_MISSED_CALL
             : COST_ABSENT_CALL;
}

/* Queue the arcs that leave the block which the event at POINT ends.  */
static void
reach_by_arcs (struct unseen_paths *paths, const struct side_point *point)
{
  const struct side_instance *instance
      = &paths->expansion->instances.items[point->instance];
  const struct side_event *event = point->event;
  const struct side_block *block = &instance->graph->blocks[event->block];
  if (block->n_arcs > MANY_ARMS
      && paths->steps.items[paths->steps.n - 1].cost
             > DEAREST_PATH_TO_MANY_ARMS)
    return;
  for (size_t i = block->first_arc; i < block->first_arc + block->n_arcs; i++)
    {
      const struct side_arc *arc = &instance->graph->arcs.items[i];
      int32_t cost = arc->is_exception ? COST_EXCEPTION_ARC : 0;
      if (event->kind == EVENT_TEST)
        cost = cost_of_missing (paths, point)
               + (int32_t)(COST_UNLIKELY_ARC * (1 - arc->guess) + 0.5F);
      if (arc->is_fake == (event->kind == EVENT_DISPATCH))
        reach (paths, instance_block_start (instance, arc->to), i, cost);
      else if (event->kind == EVENT_COMPUTED_GOTO)
        reach (paths, instance->first_point + instance->graph->dispatch, i, 0);
    }
}

/* Queue the points that follow the point NUMBER, which is the last step's.  */
static void
reach_successors (struct unseen_paths *paths, size_t number)
{
  const struct expansion *expansion = paths->expansion;
  const struct side_point *point = &expansion->points.items[number];
  const struct side_instance *instances = expansion->instances.items;
  switch (point->event->kind)
    {
    case EVENT_MARKER:
      reach (paths, number + 1, PATH_NO_ARC, cost_of_missing (paths, point));
      break;
    case EVENT_CALL:
      for (size_t i = point->first_callee; i != NO_INDEX;
           i = instances[i].next_callee)
        reach (paths, instances[i].first_point, PATH_NO_ARC, 0);
      reach (paths, number + 1, PATH_NO_ARC, cost_of_missing (paths, point));
      break;
    case EVENT_RETURN:
      if (point->instance > 0)
        reach (paths, instances[point->instance].call + 1, PATH_NO_ARC, 0);
      break;
    default:
      reach_by_arcs (paths, point);
    }
}

struct path_range
unseen_paths_from (struct unseen_paths *paths, size_t point)
{
  struct path_range *range = &paths->ranges[point];
  if (range->end > 0)
    return *range;
  range->first = paths->steps.n;
  size_t limit = range->first + MOST_STEPS, search = point + 1;
  paths->queue.n = paths->reached.n = 0;
  heap_push (&paths->queue, 0, 0);
  VEC_PUSH (&paths->reached,
            (struct path_step){ point, 0, range->first, PATH_NO_ARC });
  while (paths->queue.n > 0 && paths->steps.n < limit)
    {
      struct path_step step
          = paths->reached.items[heap_pop (&paths->queue).index];
      if (paths->search_of[step.point] == search)
        continue;
      paths->search_of[step.point] = search;
      VEC_PUSH (&paths->steps, step);
      size_t before = paths->reached.n;
      reach_successors (paths, step.point);
      if (paths->reached.n - before > 2)
        limit += STEPS_PER_ARM * (paths->reached.n - before);
    }
  range->end = paths->steps.n;
  return *range;
}
