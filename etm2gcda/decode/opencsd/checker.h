/* Follow one stream's elements and marks through the code: count what ran,
   and retract the segments that contradict the images.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_CHECKER_H
#define ETM2GCDA_DECODE_OPENCSD_CHECKER_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/decode/opencsd/element.h"
#include "etm2gcda/profile/profile.h"

/* Return a follower of the stream INFO.  It adds counts to PROFILE, and sets
   the statistics of *STREAM.  Those and PIECES are borrowed.  */
struct follower *follower_new (const struct stream_info *info,
                               struct pieces *pieces, struct profile *profile,
                               struct stream_profile *stream);
void follower_free (struct follower *follower);

/* Take the next of ALL_ELEMENTS_AND_MARKS.  A fragment's counts are complete
   after its ELEMENT_END.  */
void follower_take (struct follower *follower, const struct element *element);

/* How many returns came with an address, and how many without one.  */
struct return_census
{
  uint64_t stated, implied;
};

struct return_census follower_returns (const struct follower *follower);

#endif
