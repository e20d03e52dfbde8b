/* Follow one stream's elements and packet events through the code: count what
   ran, and retract the segments that contradict the images.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_CHECKER_H
#define ETM2GCDA_DECODE_OPENCSD_CHECKER_H

#include "etm2gcda/decode/infer-config.h"
#include "etm2gcda/decode/opencsd/element.h"
#include "etm2gcda/decode/opencsd/path-events.h"

/* Return a checker of the stream INFO.  It adds counts to PROFILE, and sets
   the statistics of *STREAM.  Those and BLOCKS are borrowed.  */
struct checker *checker_new (const struct stream_info *info,
                             struct block_cache *blocks,
                             struct profile *profile,
                             struct stream_profile *stream);
void checker_free (struct checker *checker);

/* Have CHECKER tell PATHS, which it borrows, of all that runs from now on.  */
void checker_count_paths (struct checker *checker, struct path_counter *paths);

/* Take the next N of ALL_ELEMENTS_AND_EVENTS.  */
void checker_take (struct checker *checker, const struct element *elements,
                   size_t n);

/* Add to the profile the counts of the segments that have ended.  The last of
   a fragment ends with its ELEMENT_END.  */
void checker_flush (struct checker *checker);

/* Return how well the stream has decoded.  CHECKER's profile must hold no
   other stream.  */
struct config_score checker_score (const struct checker *checker);

#endif
