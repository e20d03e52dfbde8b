/* Give the PC samples of an ITM stream to a capture's sink.  */

#include "config.h"

#include "etm2gcda/capture/itm/sampler.h"

#include "gcov-io/support/phrase.h"

enum
{
  /* A reader that starts inside a packet may take this many for faults.  */
  FAULTS_ON_JOINING = 4
};

const struct address_space *
itm_sampler_code (const struct capture *capture,
                  const struct address_space *space)
{
  return capture_format_is (capture->options, "itm")
                 && capture->images->images.n == 0
             ? NULL
             : space;
}

struct itm_sampler *
itm_sampler_new (struct capture *capture, const struct memory_view *view)
{
  uint64_t valid_until;
  const struct address_space *space = memory_view_select (
      view, &(struct trace_context){ 0 }, 0, &valid_until);
  struct itm_sampler *sampler = xmalloc (sizeof *sampler);
  *sampler
      = (struct itm_sampler){ .capture = capture,
                              .space = itm_sampler_code (capture, space) };
  return sampler;
}

void
itm_sampler_free (struct itm_sampler *sampler)
{
  if (sampler)
    VEC_FINI (&sampler->held);
  free (sampler);
}

static void
take_sample (const struct itm_sampler *sampler, uint32_t pc)
{
  struct trace_sink *sink = sampler->capture->sink;
  const struct mapping *mapping = address_space_find (sampler->space, pc);
  /* The period is in DWT_CTRL, which the stream does not show.  So these
     samples have an event of their own, and are never added to perf's.  */
  struct code_sample sample
      = { .event = { METHOD_PCS, "dwt" },
          .period = 1,
          .pc = { mapping ? mapping->image : image_unknown (),
                  pc - (mapping ? mapping->bias : 0) } };
  if (sink->code_sample)
    sink->code_sample (sink, &sample);
}

/* Take the held packets that start more than KEEP bytes before the end.  */
static void
parse (struct itm_sampler *sampler, size_t keep)
{
  uint8_t *bytes = sampler->held.items;
  size_t size = sampler->held.n, at = 0;
  while (size - at > keep)
    {
      struct itm_packet packet
          = itm_packet_parse (bytes + at, size - at, sampler->space);
      itm_census_add (&sampler->census, packet, sampler->space);
      if (packet.type == ITM_PC_SAMPLE)
        take_sample (sampler, packet.pc);
      sampler->capture->report.sleep_samples
          += packet.type == ITM_SLEEP_SAMPLE;
      at += packet.size;
    }
  if (at)
    memmove (bytes, bytes + at, size - at);
  sampler->held.n -= at;
}

void
itm_sampler_write (struct itm_sampler *sampler, const uint8_t *bytes,
                   size_t size)
{
  VEC_RESERVE (&sampler->held, sampler->held.n + size);
  memcpy (sampler->held.items + sampler->held.n, bytes, size);
  sampler->held.n += size;
  parse (sampler, ITM_LOOKAHEAD);
}

void
itm_sampler_end_fragment (struct itm_sampler *sampler)
{
  parse (sampler, 0);
}

void
itm_sampler_report (const struct itm_sampler *sampler, const char *name,
                    struct diag *diag)
{
  const uint64_t *of = sampler->census.of;
  if (of[ITM_OVERFLOW])
    diag_note (diag,
               "%s has %s and %s, at which more may be lost; a longer "
               "sampling period or a faster SWO avoids that",
               name, counted (of[ITM_PC_SAMPLE], "PC sample").text,
               counted (of[ITM_OVERFLOW], "overflow").text);
  if (of[ITM_FAULT] > FAULTS_ON_JOINING)
    diag_warn (diag,
               "%s has %s, and samples near those may be lost or wrong; check "
               "the SWO baud rate",
               name, counted (of[ITM_FAULT], "malformed ITM packet").text);
}
