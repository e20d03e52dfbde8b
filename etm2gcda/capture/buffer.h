/* What the readers of dumps and of snapshots share: the way from a file's
   bytes to the sink, and the messages at its end.  */

#ifndef ETM2GCDA_CAPTURE_BUFFER_H
#define ETM2GCDA_CAPTURE_BUFFER_H

#include "etm2gcda/capture/router.h"

/* Warn of those of CAPTURE's options that only perf.data can obey.  */
void buffer_check_options (const struct capture *capture, struct diag *diag);

/* Give the rest of IN to UNWRAPPER, which feeds ROUTER, and count it in
   CAPTURE's report.  When a live input pauses, neither holds anything back. */
bool buffer_pump (struct capture *capture, struct input *in,
                  struct unwrapper *unwrapper, struct router *router,
                  struct diag *diag);

/* The buffer has ended: finish UNWRAPPER, and ROUTER which it feeds.  */
bool buffer_finish (struct unwrapper *unwrapper, struct router *router,
                    struct diag *diag);

/* Finish CAPTURE's sink, mention the streams that FINDINGS says were passed
   over, and release FINDINGS.  OK says whether reading succeeded.  If no
   stream was decoded, fail with the message "CAUSE: the streams; REMEDY", or
   with REMEDY alone if CAUSE is NULL.  */
bool buffer_conclude (struct capture *capture, bool ok,
                      struct router_findings *findings, const char *cause,
                      const char *remedy, struct diag *diag);

#endif
