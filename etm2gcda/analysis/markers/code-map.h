/* One out-of-line function: its flow graph, and the inlined instance that
   each instruction and each statement marker belongs to.

   When GCC optimises with -g, each is_stmt row of the line table is a marker:
   it stands where a statement would have begun, wherever the statement's
   instructions went.  Markers are copied with the code around them.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_CODE_MAP_H
#define ETM2GCDA_ANALYSIS_MARKERS_CODE_MAP_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/source/discriminator.h"

#define CODE_NONE SIZE_MAX

/* The function itself, which is frame 0, or an instance inlined into it.  */
struct code_frame
{
  const struct source_scope *scope;
  size_t parent; /* CODE_NONE for frame 0.  */
  size_t end;    /* The frames from this one up to END are within it.  */
};

/* A row, and the frame whose function it is a line of.  */
struct code_place
{
  const struct source_row *row; /* NULL if there is no such row.  */
  size_t frame;
};

struct code_map
{
  struct cfg graph;
  enum discriminator_scheme scheme;
  bool drops_discriminators;       /* The reader would not match them.  */
  VEC (struct code_frame) frames;  /* Each before those within it.  */
  struct code_place *insn_places;  /* One for each of GRAPH's instructions. */
  VEC (struct code_place) markers; /* In the order of the table.  */
  /* The arcs into block B are GRAPH's arcs ARRIVALS[I], for I from
     FIRST_ARRIVAL[B] up to FIRST_ARRIVAL[B + 1].  */
  size_t *arrivals, *first_arrival;
};

/* Map the out-of-line SCOPE of IMAGE, whose unit has its rows loaded.  */
void code_map_init (struct code_map *map, const struct cfg_image *image,
                    const struct source_scope *scope);
void code_map_fini (struct code_map *map);

/* Return the part of the DWARF discriminator VALUE that the reader uses.  */
static inline uint32_t
code_map_discriminator (const struct code_map *map, uint32_t value)
{
  return map->drops_discriminators
             ? 0
             : discriminator_decode (map->scheme, value).base;
}

static inline size_t
code_map_n_arrivals (const struct code_map *map, size_t block)
{
  return map->first_arrival[block + 1] - map->first_arrival[block];
}

static inline const struct cfg_arc *
code_map_arrival (const struct code_map *map, size_t block, size_t index)
{
  size_t arc = map->arrivals[map->first_arrival[block] + index];
  return &map->graph.arcs.items[arc];
}

/* Return whether the frame INNER is OUTER or is inlined into it.  */
static inline bool
code_map_frame_within (const struct code_map *map, size_t inner, size_t outer)
{
  return inner >= outer && inner < map->frames.items[outer].end;
}

#endif
