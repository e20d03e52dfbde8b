/* Read a capture of any format into a trace sink.  */

#include "config.h"

#include "etm2gcda/capture/capture.h"

#include <elf.h>
#include <string.h>

#include "etm2gcda/capture/buffer.h"
#include "etm2gcda/capture/cores.h"
#include "etm2gcda/capture/file-kind.h"
#include "etm2gcda/capture/framing/detect.h"
#include "etm2gcda/capture/mtb.h"
#include "etm2gcda/capture/perf/perf.h"

enum
{
  MAGIC_SIZE = 8
};

/* Set *KIND to the wrapping that OPTIONS name, if they name one.  */
static bool
stated_wrapping (const struct capture_options *options,
                 enum wrapping_kind *kind)
{
  for (*kind = 0; *kind < N_WRAPPING_KINDS; ++*kind)
    if (capture_format_is (options, wrapping_name (*kind)))
      return true;
  return false;
}

/* Return whether OPTIONS say that dumps are of a Micro Trace Buffer.  */
static bool
states_mtb (const struct capture_options *options)
{
  struct trace_unit preset;
  if (options->format)
    return capture_format_is (options, "mtb");
  return mtb_is_ring (options)
         || (options->core && cores_find (options->core, &preset)
             && preset.protocol == PROTOCOL_MTB);
}

/* A plain dump that is being read.  */
struct dump
{
  struct capture *capture;
  struct input *in;
  bool is_mtb;
  struct wrapping wrapping;
  struct memory_view view;
  struct router_findings findings;
};

/* Tell ROUTER what DUMP's one stream is, if the options say so.  */
static void
declare_stream (struct dump *dump, struct router *router)
{
  struct stream_info info = {
    .input = dump->in->path, .name = "trace", .trace_id = -1, .cpu = -1
  };
  if (dump->is_mtb)
    {
      info.unit = cores_typical (PROTOCOL_MTB, CORE_M);
      router_declare (router, UNNAMED_ID, STREAM_INSTRUCTIONS, &info,
                      &dump->view);
    }
  else if (capture_format_is (dump->capture->options, "itm"))
    router_declare (router, UNNAMED_ID, STREAM_PC_SAMPLES, &info, &dump->view);
}

/* Set DUMP's wrapping, by its options or by its first bytes.  */
static bool
find_wrapping (struct dump *dump, struct diag *diag)
{
  const struct capture_options *options = dump->capture->options;
  enum wrapping_kind kind;
  if (dump->is_mtb)
    return true;
  if (capture_format_is (options, "itm"))
    return detect_itm_wrapping (dump->in, &dump->wrapping, diag);
  return detect_wrapping (dump->in,
                          stated_wrapping (options, &kind) ? &kind : NULL,
                          &dump->wrapping, diag);
}

static bool
read_streams (struct dump *dump, struct diag *diag)
{
  struct capture *capture = dump->capture;
  struct router *router
      = router_new (capture, dump->in->path, &dump->view, &dump->findings);
  struct unwrapper *unwrapper
      = detect_unwrapper_new (dump->wrapping, router_receiver (router));
  declare_stream (dump, router);
  bool ok = (dump->is_mtb && mtb_is_ring (capture->options)
                 ? mtb_read_ring (capture, dump->in, unwrapper, diag)
                 : buffer_pump (capture, dump->in, unwrapper, router, diag))
            && buffer_finish (unwrapper, router, diag);
  unwrapper->destroy (unwrapper);
  router_free (router);
  return ok;
}

/* Finish the sink of DUMP, whose reading has the result OK.  If it held
   nothing to count, fail with MISTAKE, unless that is NULL.  */
static bool
conclude (struct dump *dump, bool ok, const char *mistake, struct diag *diag)
{
  struct capture *capture = dump->capture;
  if (mistake || dump->is_mtb)
    return buffer_conclude (capture, ok, &dump->findings, NULL,
                            mistake ? mistake : "the MTB holds no record",
                            diag);
  if (capture_format_is (capture->options, "itm"))
    return buffer_conclude (capture, ok, &dump->findings,
                            "no PC sample of the code",
                            "set PCSAMPLENA in DWT_CTRL, check the SWO baud "
                            "rate, and give the ELF file that ran",
                            diag);
  char *remedy = xasprintf (
      "capture for longer or shorten the trace unit's sync period, or give "
      "--input-format if the format is not \"%s\"",
      wrapping_name (dump->wrapping.kind));
  ok = buffer_conclude (capture, ok, &dump->findings,
                        "no sync sequence of instruction trace", remedy, diag);
  free (remedy);
  return ok;
}

/* Read DUMP, which starts with the SIZE bytes at HEAD.  */
static bool
read_dump (struct dump *dump, const uint8_t *head, size_t size,
           struct diag *diag)
{
  const struct capture_options *options = dump->capture->options;
  const char *mistake = file_kind_why_no_capture (head, size);
  /* Trace may follow a header of text, and is then found by its syncs.  An ELF
     file may hold syncs, and the other two formats have none.  */
  bool is_refused
      = mistake
        && ((size >= SELFMAG && memcmp (head, ELFMAG, SELFMAG) == 0
             && !options->format)
            || (size >= FILE_KIND_SURE_SIZE
                && (dump->is_mtb || capture_format_is (options, "itm"))));
  if (!mistake && !dump->is_mtb && mtb_detect (dump->view.space, head, size))
    mistake = "it has no sync sequence, but looks like the records of a Micro "
              "Trace Buffer; give --input-format=mtb";

  bool ok;
  if (size == 0)
    ok = diag_error (diag, "the trace is empty; check that the trace unit "
                           "was enabled and its buffer was flushed");
  else if (capture_format_is (options, "snapshot"))
    ok = diag_error (diag, "not a snapshot; give its folder");
  else if (is_refused)
    ok = diag_error (diag, "%s", mistake);
  else
    {
      buffer_check_options (dump->capture, diag);
      ok = find_wrapping (dump, diag) && read_streams (dump, diag);
    }
  return conclude (dump, ok, mistake, diag);
}

static bool
read_file (struct capture *capture, struct input *in, struct diag *diag)
{
  const struct capture_options *options = capture->options;
  struct dump dump = { .capture = capture,
                       .in = in,
                       .is_mtb = states_mtb (options),
                       .view = { .space = &capture->images->given_space } };
  const uint8_t *head;
  size_t size;
  /* A live input is not waited for just to tell what else it might be.  */
  if (!input_peek (in, in->is_live ? MAGIC_SIZE : FILE_KIND_HEAD_SIZE, &head,
                   &size, diag))
    return conclude (&dump, false, NULL, diag);
  if (options->format ? capture_format_is (options, "perf")
                      : perf_detect (head, size))
    return perf_read (capture, in, diag);
  return read_dump (&dump, head, MIN (size, FILE_KIND_HEAD_SIZE), diag);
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
      && !capture_format_is (options, "mtb")
      && !capture_format_is (options, "itm")
      && !capture_format_is (options, "perf")
      && !capture_format_is (options, "snapshot"))
    return diag_error (
        diag,
        "unknown input format '%s'; the formats are bare, "
        "frames, tpiu, dstream, oflow, mtb, itm, perf and snapshot",
        options->format);
  if (mtb_is_ring (options) && !states_mtb (options))
    return diag_error (diag,
                       "POSITION and MASTER are the registers of a Micro "
                       "Trace Buffer, and need --input-format=mtb");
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
