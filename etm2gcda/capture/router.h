/* Lead each trace ID of one buffer to a stream of the capture's sink.  */

#ifndef ETM2GCDA_CAPTURE_ROUTER_H
#define ETM2GCDA_CAPTURE_ROUTER_H

#include "etm2gcda/capture/reader.h"
#include "etm2gcda/capture/framing/unwrap.h"
#include "etm2gcda/capture/identify.h"

/* What the routers of one capture found.  It starts as all zeros.  */
struct router_findings
{
  size_t n_streams; /* The number of streams that gave trace or samples.  */
  /* A list of the other streams, for a message.  Owned, or NULL.  */
  char *passed_over;
  bool is_loss;     /* The list may have trace that the user wants.  */
  bool left_out;    /* The list has a stream that --trace-id left out.  */
  bool has_unnamed; /* A stream that was used has no trace ID.  */
};

/* Return a router for the capture at PATH, which adds to *FINDINGS.  If VIEW
   is not NULL, each ID is identified from its bytes and has that memory; else
   only declared ones are decoded.  All the arguments are borrowed.  */
struct router *router_new (struct capture *capture, const char *path,
                           const struct memory_view *view,
                           struct router_findings *findings);
void router_free (struct router *router);

/* Say that ID, which is UNNAMED_ID in a bare buffer, carries a stream of KIND.
   INFO describes it, and VIEW is its memory.  They and INFO's strings are
   borrowed.  */
void router_declare (struct router *router, unsigned id, enum stream_kind kind,
                     const struct stream_info *info,
                     const struct memory_view *view);

/* Return a receiver that feeds ROUTER.  */
struct frame_receiver router_receiver (struct router *router);

/* The input has paused: settle the IDs whose bytes already tell their kind. */
bool router_flush (struct router *router, struct diag *diag);

/* The buffer has ended: settle the IDs that are still unknown.  */
bool router_finish (struct router *router, struct diag *diag);

#endif
