/* Entry points whose modules are not written yet.  Each fails.  */
#include "config.h"
#include "etm2gcda/pending.h"
#include "etm2gcda/capture/capture.h"
#include "etm2gcda/capture/perf/perf.h"
#include "etm2gcda/decode/engines.h"
#include "etm2gcda/output/output.h"
#include "etm2gcda/profile/load.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define W __attribute__ ((weak))
#define NO return diag_error (diag, "%s is not written yet", __func__)
#define DIE                                                                   \
  fprintf (stderr, "%s is not written yet\n", __func__);                      \
  exit (1)
W bool
output_trace_profile (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_gcov (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_notes (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_afdo (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_llvm (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_bolt (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
output_ranges (struct output *out, const char *path, struct diag *diag)
{
  NO;
}
W bool
elements_parse_types (const char *list, uint64_t *mask, struct diag *diag)
{
  NO;
}
W struct trace_sink *
elements_sink_new (FILE *out, uint64_t mask, bool l, struct source_set *s)
{
  DIE;
}
W struct trace_sink *
opencsd_engine_new (struct profile *p)
{
  DIE;
}
W struct trace_sink *
spe_engine_new (struct profile *p)
{
  DIE;
}
W bool
profile_file_detect (const uint8_t *head, size_t size)
{
  return false;
}
W bool
profile_load (struct profile *p, struct image_set *i, struct input *in,
              struct diag *diag)
{
  NO;
}
W bool
perf_detect (const uint8_t *head, size_t size)
{
  return false;
}
W bool
perf_read (struct capture *c, struct input *in, struct diag *diag)
{
  NO;
}
W bool
capture_is_snapshot (const char *path)
{
  return false;
}
W bool
capture_read_snapshot (struct capture *c, const char *path, struct diag *diag)
{
  NO;
}
W bool
capture_check_options (const struct capture_options *o, struct diag *diag)
{
  return true;
}
W void
capture_list_cores (FILE *out)
{
  DIE;
}
W bool
capture_read_file (struct capture *c, struct input *in, struct diag *diag)
{
  struct stream_info info = { in->path,
                              "trace",
                              -1,
                              -1,
                              { PROTOCOL_ETMV4,
                                c->images->given.items[0].image->core_profile,
                                8,
                                { 1, 0x28000ea1, 0x4100f403, 0x488 },
                                c->options->stated_regs }, false };
  for (int i = 0; i < N_TRACE_REGS; i++)
    if (c->options->stated_regs >> i & 1)
      info.unit.regs[i] = c->options->regs[i];
  struct memory_view view = { NULL, &c->images->given_space };
  struct trace_stream *s = c->sink->open (c->sink, &info, diag);
  const uint8_t *b;
  size_t n;
  s->begin (s, &view, diag);
  while (input_peek (in, 1, &b, &n, diag) && n)
    {
      s->write (s, b, n, diag);
      input_consume (in, n);
      c->report.bytes_read += n;
    }
  return c->sink->finish (c->sink, diag);
}
