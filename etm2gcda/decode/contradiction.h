/* The ways in which a segment of trace can contradict the code or its own
   protocol.  Both engines retract a segment for these and for nothing else.
   See doc/internals/decoding.md.  */

#ifndef ETM2GCDA_DECODE_CONTRADICTION_H
#define ETM2GCDA_DECODE_CONTRADICTION_H

#include <stdbool.h>

enum contradiction
{
  CONTRADICTION_NONE,

  /* The packets are well formed, but the code cannot have made them.  */
  CONTRADICTION_ADDRESS_DUE,
  CONTRADICTION_WRONG_ADDRESS,
  CONTRADICTION_WRONG_EXCEPTION_ADDRESS,
  CONTRADICTION_WRONG_SOURCE_ADDRESS,
  CONTRADICTION_BRANCH_NOT_TAKEN,
  CONTRADICTION_BRANCH_WITHOUT_ATOM,
  CONTRADICTION_UNDEFINED,

  /* The packets themselves are damaged, whatever the code is.  */
  CONTRADICTION_IMPOSSIBLE_PACKET,
  CONTRADICTION_SPECULATION,
  CONTRADICTION_EXCEPTION_WITHOUT_ADDRESS,
  CONTRADICTION_BROKEN_SYNC,
  CONTRADICTION_CUT_PACKET,
  CONTRADICTION_UNCHECKED_WRAP,
  CONTRADICTION_CRASH,
  N_CONTRADICTIONS
};

/* Return a static string that can follow "where" in a message, or NULL for
   CONTRADICTION_NONE.  */
const char *contradiction_message (enum contradiction cause);

/* Return whether CAUSE can come of an image that is not the code that ran.
   Then only the image that the walk was in loses its counts of the segment.
   Any other cause retracts the segment for every image.  */
static inline bool
contradiction_blames_image (enum contradiction cause)
{
  return cause != CONTRADICTION_NONE
         && cause < CONTRADICTION_IMPOSSIBLE_PACKET;
}

#endif
