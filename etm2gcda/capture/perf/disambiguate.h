/* Tell from the trace itself which of several images ran at an address.

   When code was replaced during a fragment, the replacements cut the
   fragment's window of time into intervals: the PERIODS of struct perf_window.
   The code of each interval is tried on a piece of the trace.  An interval is
   ruled out if the piece contradicts its code, or runs code that only another
   interval maps.  If all are ruled out, the piece covers more than one, and is
   halved at a sync sequence.  */

#ifndef ETM2GCDA_CAPTURE_PERF_DISAMBIGUATE_H
#define ETM2GCDA_CAPTURE_PERF_DISAMBIGUATE_H

#include "etm2gcda/capture/perf/views.h"

/* Return a disambiguator that passes a fragment in WINDOW on to OUT, the
   stream of SINK that INFO describes; or NULL if the fragment needs none.  */
struct disambiguator *disambiguator_new (struct perf_views *views,
                                         const struct perf_window *window,
                                         const struct trace_sink *sink,
                                         const struct stream_info *info,
                                         struct trace_stream *out);

/* Release DISAMBIGUATOR, and drop what it holds back.  */
void disambiguator_free (struct disambiguator *disambiguator);

/* Take SIZE more BYTES of the fragment.  */
bool disambiguator_write (struct disambiguator *disambiguator,
                          const uint8_t *bytes, size_t size,
                          struct diag *diag);

/* Pass on the rest of the fragment.  */
bool disambiguator_finish (struct disambiguator *disambiguator,
                           struct diag *diag);

#endif
