/* How often each statement of a function ran, from its markers.  Their sum is
   right where code was unrolled, duplicated or merged, once each marker has
   been put in the block that it belongs to.  */

#ifndef ETM2GCDA_OUTPUT_FDO_MARKERS_H
#define ETM2GCDA_OUTPUT_FDO_MARKERS_H

#include "etm2gcda/output/fdo/code-map.h"

/* The markers of one frame at one line and column.  A macro is one.  */
struct statement
{
  struct code_place place; /* Of the first marker.  */
  uint64_t count;
  bool is_known; /* If not, COUNT is only a lower bound.  */
};

struct marker
{
  const struct source_row *row;
  size_t statement, block;
  uint64_t count;  /* Of this copy.  */
  uint32_t factor; /* How many runs of the statement each of those is.  */
  /* It lies on the way that falls from BLOCK into the next block.  */
  bool is_on_arc;
  bool is_doubtful; /* It may be in the next block itself.  */
};

struct marker_set
{
  const struct code_map *map;
  VEC (struct statement) statements; /* By frame, line and column.  */
  /* By block, then in the order in which they are passed.  Block B has those
     from FIRST_MARKER[B] up to FIRST_MARKER[B + 1].  */
  VEC (struct marker) markers;
  size_t *first_marker;
};

/* MAP must outlast SET, which is empty if it has no markers.  */
void markers_init (struct marker_set *set, const struct code_map *map);
void markers_fini (struct marker_set *set);

/* Return the statement of FRAME that the instruction INSN is part of, itself
   or through an inlined call; or CODE_NONE.  */
size_t markers_statement_of (const struct marker_set *set, size_t insn,
                             size_t frame);

/* Return the factor of the marker of STATEMENT in BLOCK, or 0 if none.  */
uint32_t markers_factor (const struct marker_set *set, size_t block,
                         size_t statement);

/* Return whether BLOCK has a marker of STATEMENT.  */
static inline bool
markers_in_block (const struct marker_set *set, size_t block, size_t statement)
{
  return markers_factor (set, block, statement) != 0;
}

#endif
