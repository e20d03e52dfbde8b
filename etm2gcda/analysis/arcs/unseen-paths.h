/* The ways through the side build that the code can have taken without a
   sign: from a point, the cheapest path to each event nearby.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_UNSEEN_PATHS_H
#define ETM2GCDA_ANALYSIS_ARCS_UNSEEN_PATHS_H

#include "etm2gcda/analysis/arcs/code-events.h"
#include "gcov-io/support/heap.h"

/* The end of one path.  */
struct path_step
{
  uint32_t point;
  int32_t cost; /* The cost of passing the events before POINT unseen.  */
  /* The index of the step before it.  The first step of a path has its own
     index here.  */
  uint32_t previous;
  /* The arc of the previous step's graph that leads here, or PATH_NO_ARC.  */
  uint32_t arc;
};

#define PATH_NO_ARC UINT32_MAX

/* The steps from FIRST up to END are the paths from one point, by cost.  */
struct path_range
{
  size_t first, end;
};

struct unseen_paths
{
  const struct expansion *expansion;
  const struct code_events *events;
  VEC (struct path_step) steps;

  /* The rest is private.  */
  struct path_range *ranges; /* For each point; empty until it is asked for. */
  size_t *search_of;         /* For each point, the last search to reach it. */
  VEC (struct path_step) reached;
  heap queue;
};

/* Start PATHS.  EXPANSION and the code's EVENTS are borrowed.  */
void unseen_paths_init (struct unseen_paths *paths,
                        const struct expansion *expansion,
                        const struct code_events *events);
void unseen_paths_fini (struct unseen_paths *paths);

/* Return the paths from POINT.  PATHS->steps may move.  */
struct path_range unseen_paths_from (struct unseen_paths *paths, size_t point);

#endif
