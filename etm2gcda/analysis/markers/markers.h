/* The statements of a function, and the markers of each.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_MARKERS_H
#define ETM2GCDA_ANALYSIS_MARKERS_MARKERS_H

#include "etm2gcda/analysis/markers/code-map.h"

/* The markers of one frame at one line and column.  A macro is one.  */
struct statement
{
  struct code_place place; /* Of the first marker.  */
  uint64_t count;
  uint64_t doubt; /* COUNT may be too low by this much.  */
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

/* Put each marker of MAP, which must outlast SET, where its address is.  The
   statements have no counts yet.  */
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

static inline const struct cfg_block *
markers_block (const struct marker_set *set, size_t block)
{
  return &set->map->graph.blocks.items[block];
}

static inline size_t
markers_frame (const struct marker_set *set, size_t statement)
{
  return set->statements.items[statement].place.frame;
}

/* Return the index of the instruction that ends BLOCK.  */
size_t markers_last_insn (const struct marker_set *set, size_t block);

/* Return whether STATEMENT is the marker at the name of an inlined function,
   which stands for all of it.  */
bool markers_opens_function (const struct marker_set *set, size_t statement);

/* Return whether the instruction INSN is part of STATEMENT.  */
bool markers_is_part_of (const struct marker_set *set, size_t insn,
                         size_t statement);

/* Return whether an instruction of BLOCK is.  */
bool markers_has_code_in (const struct marker_set *set, size_t block,
                          size_t statement);

/* Put the markers in order, after some have changed their block.  */
void markers_reindex (struct marker_set *set);

/* Return the index after the markers at the very start of BLOCK.  */
size_t markers_leading_end (const struct marker_set *set, size_t block);

/* Return whether STATEMENT comes, in the source, after the instruction that
   ends BLOCK.  */
bool markers_follows_test (const struct marker_set *set, size_t block,
                           size_t statement);

#endif
