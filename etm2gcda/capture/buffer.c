/* What the readers of dumps and of snapshots share: the way from a file's
   bytes to the sink, and the verdict at its end.  */

#include "config.h"

#include "etm2gcda/capture/buffer.h"

#include <inttypes.h>

#include "gcov-io/support/phrase.h"

void
buffer_check_options (const struct capture *capture, struct diag *diag)
{
  if (capture->options->processes.n)
    diag_warn (diag,
               "--process has no effect, since only perf.data says which "
               "process ran; all of the trace is counted");
}

bool
buffer_pump (struct capture *capture, struct input *in,
             struct unwrapper *unwrapper, struct router *router,
             struct diag *diag)
{
  for (;;)
    {
      const uint8_t *bytes;
      size_t size;
      bool paused;
      if (!input_peek_or_pause (in, 1, &bytes, &size, &paused, diag))
        return false;
      if (size == 0 && !paused)
        break;
      if (!unwrapper->write (unwrapper, bytes, size, diag))
        return false;
      input_consume (in, size);
      if (paused
          && !(unwrapper->flush (unwrapper, diag)
               && router_flush (router, diag) && input_checkpoint (in, diag)))
        return false;
    }
  capture->report.bytes_read += in->offset;
  return true;
}

bool
buffer_finish (struct unwrapper *unwrapper, struct router *router,
               struct diag *diag)
{
  if (!unwrapper->finish (unwrapper, diag) || !router_finish (router, diag))
    return false;
  if (unwrapper->n_faults)
    diag_warn (diag,
               "the framing is damaged in %" PRIu64 " place%s; trace is "
               "lost from there to the next sync sequence",
               unwrapper->n_faults, unwrapper->n_faults == 1 ? "" : "s");
  if (unwrapper->n_erased)
    diag_note (diag, "left out %s of 0xff, as erased memory",
               counted (unwrapper->n_erased, "byte").text);
  return true;
}

static bool
report_findings (const struct capture *capture,
                 const struct router_findings *findings, const char *cause,
                 const char *remedy, struct diag *diag)
{
  const char *others = findings->passed_over;
  if (findings->n_streams)
    {
      if (findings->has_unnamed && capture->options->trace_id >= 0)
        diag_warn (diag, "--trace-id has no effect on a stream that shows no "
                         "trace ID, such as a bare one; all of it is counted");
      if (findings->is_loss)
        diag_warn (diag, "skipped %s", others);
      else if (others)
        diag_note (diag, "skipped %s", others);
      return true;
    }
  if (findings->left_out)
    return diag_error (diag,
                       "no instruction trace has the ID 0x%02x that "
                       "--trace-id asks for; there is %s",
                       capture->options->trace_id, others);
  if (!cause)
    return diag_error (diag, "%s", remedy);
  return diag_error (diag, "%s: it holds %s; %s", cause,
                     others ? others : "no data", remedy);
}

bool
buffer_conclude (struct capture *capture, bool ok,
                 struct router_findings *findings, const char *cause,
                 const char *remedy, struct diag *diag)
{
  /* The first error is the one to report.  */
  struct diag later = *diag;
  ok = capture->sink->finish (capture->sink, ok ? diag : &later) && ok
       && report_findings (capture, findings, cause, remedy, diag);
  free (findings->passed_over);
  *findings = (struct router_findings){ 0 };
  return ok;
}
