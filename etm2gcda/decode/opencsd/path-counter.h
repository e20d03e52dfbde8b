/* Follow the evaluations of decisions through one stream, and count their
   paths.

   Between two terms the code may call a function, which may evaluate the same
   decision; or an exception may come, after which another task may run.  So an
   evaluation belongs to one frame of one thread of control.  Wherever it is in
   doubt which frame goes on, the evaluations are dropped: a path that is not
   counted leaves outcomes undecided, whereas a wrong one would cover them.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_PATH_COUNTER_H
#define ETM2GCDA_DECODE_OPENCSD_PATH_COUNTER_H

#include "etm2gcda/decode/opencsd/element.h"
#include "etm2gcda/decode/opencsd/segment.h"
#include "etm2gcda/decode/paths.h"

/* Return a counter that adds the paths of WATCH's decisions to PROFILE.  It
   borrows both.  */
struct path_counter *path_counter_new (struct path_watch *watch,
                                       struct profile *profile);
void path_counter_free (struct path_counter *counter);

/* RANGE ran, and its instructions end with the block LAST.  */
void path_counter_range (struct path_counter *counter,
                         const struct element *range,
                         const struct cached_block *last);

/* EXCEPTION was taken.  *RESUME_ADDR is the load address at which it
   interrupted the code; RESUME_ADDR is NULL if that is not known.  */
void path_counter_exception (struct path_counter *counter,
                             const struct element *exception,
                             const uint64_t *resume_addr);

/* Take ELEMENT, which may be of any type, for what it says besides ranges and
   exceptions.  */
void path_counter_element (struct path_counter *counter,
                           const struct element *element);

/* Some of the code that ran is not known.  If IS_CALLEE, it is only code that
   has no image, and may return to its caller.  */
void path_counter_gap (struct path_counter *counter, bool is_callee);

/* SEGMENT is about to end.  Count the paths that ended in it, in the images
   that it does not retract.  */
void path_counter_end_segment (struct path_counter *counter,
                               const struct open_segment *segment);

#endif
