/* Giving each outcome of a switch in the code its arc in the notes.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_PAIRING_H
#define ETM2GCDA_ANALYSIS_NOTES_PAIRING_H

#include "etm2gcda/analysis/notes/routes.h"

/* The edges that leave the branches of one decision and land together.  */
struct decision_outcome
{
  uint64_t landing;             /* The address at which they land.  */
  const struct code_edge *edge; /* Any one of them.  */
  bool ran;
  uint32_t arc; /* The arc that they stand for, or NO_ARC.  */
};

enum pairing_result
{
  PAIRING_SURE,
  PAIRING_UNSURE,   /* An outcome that ran may as well have another arc.  */
  PAIRING_TOO_LARGE /* It would take too long, and the arcs are not set.  */
};

/* Give each of the N OUTCOMES, which are in the order of the code, an arc of
   its own out of BLOCK.  BLOCK has N arcs or more.  */
enum pairing_result pairing_choose (const struct routes *routes,
                                    uint32_t block,
                                    struct decision_outcome *outcomes,
                                    size_t n);

#endif
