/* Read a capture of any format into a trace sink.  */

#include "config.h"

#include "etm2gcda/capture/capture.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/capture/buffer.h"
#include "etm2gcda/capture/cores.h"
#include "etm2gcda/capture/framing/detect.h"
#include "etm2gcda/capture/perf/perf.h"

enum
{
  MAGIC_SIZE = 8
};

static bool
format_is (const struct capture_options *options, const char *name)
{
  return options->format && strcmp (options->format, name) == 0;
}

/* Set *KIND to the wrapping that OPTIONS name, if they name one.  */
static bool
stated_wrapping (const struct capture_options *options,
                 enum wrapping_kind *kind)
{
  for (*kind = 0; *kind < N_WRAPPING_KINDS; ++*kind)
    if (format_is (options, wrapping_name (*kind)))
      return true;
  return false;
}

/* Read IN, a dump of WRAPPING, whose streams ran in VIEW.  */
static bool
read_dump (struct capture *capture, struct input *in, struct wrapping wrapping,
           const struct memory_view *view, struct router_findings *findings,
           struct diag *diag)
{
  struct router *router = router_new (capture, in->path, view, findings);
  struct unwrapper *unwrapper
      = unwrapper_new (wrapping, router_receiver (router));
  bool ok = buffer_pump (capture, in, unwrapper, diag)
            && buffer_finish (unwrapper, router, diag);
  unwrapper->destroy (unwrapper);
  router_free (router);
  return ok;
}

/* Fail if the SIZE bytes at HEAD show that their file is no dump.  */
static bool
may_be_dump (const struct capture_options *options, const uint8_t *head,
             size_t size, struct diag *diag)
{
  if (size == 0)
    return diag_error (diag, "the trace is empty; check that the trace unit "
                             "was enabled and its buffer was flushed");
  if (format_is (options, "snapshot"))
    return diag_error (diag, "not a snapshot; give its folder");
  if (!options->format && size >= SELFMAG
      && memcmp (head, ELFMAG, SELFMAG) == 0)
    return diag_error (diag, "an ELF file, not a capture; give it with --elf");
  return true;
}

static bool
read_file (struct capture *capture, struct input *in, struct diag *diag)
{
  const struct capture_options *options = capture->options;
  const uint8_t *head;
  size_t size;
  bool ok = input_peek (in, MAGIC_SIZE, &head, &size, diag);
  if (ok
      && (options->format ? format_is (options, "perf")
                          : perf_detect (head, size)))
    return perf_read (capture, in, diag);

  struct memory_view view = { .space = &capture->images->given_space };
  struct router_findings findings = { 0 };
  struct wrapping wrapping = { 0 };
  enum wrapping_kind kind;
  ok = ok && may_be_dump (options, head, size, diag)
       && detect_wrapping (in, stated_wrapping (options, &kind) ? &kind : NULL,
                           &wrapping, diag)
       && read_dump (capture, in, wrapping, &view, &findings, diag);

  char *remedy = xasprintf (
      "capture for longer or shorten the trace unit's sync period, or give "
      "--input-format if the format is not \"%s\"",
      wrapping_name (wrapping.kind));
  ok = buffer_conclude (capture, ok, &findings,
                        "no sync sequence of instruction trace", remedy, diag);
  free (remedy);
  return ok;
}

bool
capture_read_file (struct capture *capture, struct input *in,
                   struct diag *diag)
{
  const char *former = diag_set_file (diag, in->path);
  bool ok = read_file (capture, in, diag);
  diag_set_file (diag, former);
  return ok;
}

bool
capture_check_options (const struct capture_options *options,
                       struct diag *diag)
{
  struct trace_unit unit;
  enum wrapping_kind kind;
  if (options->format && !stated_wrapping (options, &kind)
      && !format_is (options, "perf") && !format_is (options, "snapshot"))
    return diag_error (diag,
                       "unknown input format '%s'; the formats are bare, "
                       "frames, tpiu, dstream, oflow, perf and snapshot",
                       options->format);
  if (options->core && !cores_find (options->core, &unit))
    return diag_error (diag,
                       "unknown core '%s'; --core=list shows the cores, such "
                       "as cortex-m4, cortex-r5 and cortex-a53",
                       options->core);
  return true;
}

void
capture_list_cores (FILE *out)
{
  cores_print (out);
}
