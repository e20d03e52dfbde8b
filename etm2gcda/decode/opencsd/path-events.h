/* Tell a path counter what OpenCSD's elements say.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_PATH_EVENTS_H
#define ETM2GCDA_DECODE_OPENCSD_PATH_EVENTS_H

#include "etm2gcda/decode/opencsd/element.h"
#include "etm2gcda/decode/opencsd/segment.h"
#include "etm2gcda/decode/path-counter.h"

/* RANGE ran, and its instructions end with the block LAST.  */
void path_events_range (struct path_counter *counter,
                        const struct element *range,
                        const struct cached_block *last);

/* EXCEPTION was taken.  RESUME_ADDR is as for path_counter_exception.  */
void path_events_exception (struct path_counter *counter,
                            const struct element *exception,
                            const uint64_t *resume_addr);

/* Take ELEMENT, which may be of any type, for what it says besides ranges and
   exceptions.  */
void path_events_element (struct path_counter *counter,
                          const struct element *element);

/* SEGMENT is about to end.  Commit the paths that ended in it, in the images
   that it does not retract.  */
void path_events_end_segment (struct path_counter *counter,
                              const struct open_segment *segment);

#endif
