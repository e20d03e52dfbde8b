/* The markers of one body by block, and which come before and after which.
   This is private to marker-counts.c and its steps.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_MARKER_LIST_H
#define ETM2GCDA_ANALYSIS_COVERAGE_MARKER_LIST_H

#include "etm2gcda/analysis/coverage/counted-marker.h"

/* The markers of a block are those from FIRST up to the next block's FIRST. */
struct block_markers
{
  size_t first;
  /* The markers with a lower index than this lie before the block's label:
     only the path from the instruction above passes them.  */
  size_t after_label;
  size_t walk; /* The number of the latest walk that went through the block. */
};

/* The markers of one body, while they are being counted.  */
struct marker_list
{
  struct marker_counts *counts;
  const struct source_map *map;
  const struct cfg *graph;
  struct successions successions;
  struct block_markers *blocks; /* One for each block, and one more.  */
  /* The number of the current walk back, and how many blocks it may yet pass.
   */
  size_t n_walks, walk_left;
};

#define NO_SITE ((struct site){ NO_INDEX, NO_INDEX })
/* This stands for the entry of the body, and for its exit.  */
#define OUTER_HEAD ((struct site){ 0, SYNTAX_HEAD })

/* Fill in the markers of LIST's counts, each with the count of its
   instruction, and LIST's blocks.  */
void marker_list_fill (struct marker_list *list);

/* Return the site of the last marker in [FIRST, END) that is not speculated,
   or NO_SITE.  */
struct site marker_list_last (const struct marker_list *list, size_t first,
                              size_t end);

/* Return whether ARC runs on into the next instruction.  */
bool marker_list_falls (const struct cfg_arc *arc);

/* Return the site of the last marker on the way to the marker END of BLOCK, or
   NO_SITE if that depends on the way.  Unless MAY_BRANCH, it is NO_SITE also
   if the way has a branch.  */
struct site marker_list_before (const struct marker_list *list, size_t block,
                                size_t end, bool may_branch);

/* Return the site of the first marker from the marker FIRST of BLOCK on, or
   NO_SITE if that depends on the way.  */
struct site marker_list_after (const struct marker_list *list, size_t block,
                               size_t first);

bool marker_list_same_statement (const struct marker_list *list, struct site a,
                                 struct site b);

#endif
