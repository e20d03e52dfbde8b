/* The flow graph of the side build that one function of the image was made
   from: the function's own, with a copy of a callee's graph at each call that
   the image has inlined.  GCC inlines the smallest functions before it places
   counters, so those are in the caller's graph already.

   A point is the place just before one event of one copy.

   An inlined callee is opaque if the side build has no graph for it.  GCC's
   notes leave out extern templates, such as the members of std::string, and
   the extern inline functions of C.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_EXPANSION_H
#define ETM2GCDA_ANALYSIS_ARCS_EXPANSION_H

#include "etm2gcda/analysis/arcs/side-build.h"

/* One copy of a graph.  */
struct side_instance
{
  const struct side_graph *graph;
  size_t call;        /* The point that calls it; NO_INDEX for instance 0.  */
  size_t first_point; /* It has a point for each of GRAPH's events.  */
  size_t first_arc;   /* It has a number for each of GRAPH's arcs.  */
  size_t next_callee; /* The next instance that CALL leads to, or NO_INDEX. */
};

struct side_point
{
  const struct side_event *event;
  /* The event's key, with only the bits of the expansion's KEY_MASK.  */
  uint64_t key;
  size_t instance;
  size_t first_callee; /* The first instance that it calls, or NO_INDEX.  */
  bool is_opaque;      /* It is a call, and an opaque scope stands for it.  */
};

/* A point under its key.  */
struct keyed_point
{
  uint64_t key;
  size_t point;
};

struct expansion
{
  const struct side_build *build;
  /* The bits of a key that count.  The image may have no columns.  */
  uint64_t key_mask;
  VEC (struct side_instance)
  instances;                      /* Each comes before those that it calls. */
  VEC (struct side_point) points; /* Instance 0 is entered at point 0.  */
  size_t n_arcs; /* The number of arcs of all the instances together.  */
  VEC (struct keyed_point) by_key; /* The points that have a position.  */
  /* From the pointer_key of each opaque scope to the point of its call.  */
  struct index_map opaque_scopes;
};

/* Expand GRAPH, which is BUILD's graph of the out-of-line SCOPE.  */
void expansion_init (struct expansion *expansion,
                     const struct side_build *build,
                     const struct side_graph *graph,
                     const struct source_scope *scope);
void expansion_fini (struct expansion *expansion);

/* Return the key of ROW, which may be NULL, or 0 if the side build has no such
   file.  */
uint64_t expansion_row_key (const struct expansion *expansion,
                            const struct source_row *row);

/* Return the points at KEY, of any kind, and set *N to their number.  */
const struct keyed_point *expansion_find (const struct expansion *expansion,
                                          uint64_t key, size_t *n);

static inline const struct side_instance *
expansion_instance (const struct expansion *expansion, size_t point)
{
  return &expansion->instances.items[expansion->points.items[point].instance];
}

/* Return the point at which BLOCK of INSTANCE starts.  */
static inline size_t
instance_block_start (const struct side_instance *instance, size_t block)
{
  return instance->first_point + instance->graph->blocks[block].first_event;
}

#endif
