/* Read OFLOW, the packets of the ORBTrace probe and of Orbuculum.

   A packet is a tag, which is the trace ID, then data, then a byte that makes
   their sum 0.  It is stuffed with COBS and followed by a zero.  A file may
   open with a signature.  */

#include "config.h"

#include "etm2gcda/capture/framing/oflow.h"

#include <string.h>

#define SIGNATURE "%%ORBFLOW1.0.0%%"

enum
{
  SIGNATURE_SIZE = sizeof SIGNATURE - 1,
  /* Orbuculum's own limit is about 4 KiB.  */
  PACKET_MAX = 64 << 10,
  BATCH_SIZE = 16 << 10,
  /* The COBS code of a block that no zero follows.  */
  COBS_LONGEST = 0xff
};

struct oflow
{
  struct unwrapper base;
  struct frame_receiver receiver;
  /* If INNER is not NULL, it gets the data of the tag INNER_TAG.  */
  struct unwrapper *inner;
  unsigned inner_tag;
  bool started; /* A zero has been passed.  */
  bool in_gap;  /* No packet has come since the latest gap.  */
  /* The stuffed packet in progress.  SIZE may exceed what is kept.  */
  size_t size;
  uint8_t packet[PACKET_MAX];
  /* Data that is held back, all of one ID.  */
  unsigned id;
  size_t batch_size;
  uint8_t batch[BATCH_SIZE + PACKET_MAX];
};

static bool
has_signature (const uint8_t *bytes, size_t size)
{
  return size >= SIGNATURE_SIZE
         && memcmp (bytes, SIGNATURE, SIGNATURE_SIZE) == 0;
}

/* Unstuff the SIZE bytes at IN, none of which is 0, to OUT, which may be IN.
   Return the packet's size, tag and sum included, or 0 if it is bad.  */
static size_t
unstuff (uint8_t *out, const uint8_t *in, size_t size)
{
  size_t n = 0;
  for (size_t at = 0; at < size;)
    {
      size_t code = in[at];
      if (code > size - at)
        return 0;
      memmove (out + n, in + at + 1, code - 1);
      n += code - 1;
      at += code;
      if (code != COBS_LONGEST && at < size)
        out[n++] = 0;
    }
  /* A fixed count lets the compiler add a vector at a time.  */
  uint8_t lanes[16] = { 0 }, sum = 0;
  size_t at = 0;
  for (; n - at >= sizeof lanes; at += sizeof lanes)
    for (size_t i = 0; i < sizeof lanes; i++)
      lanes[i] += out[at + i];
  for (size_t i = 0; i < sizeof lanes; i++)
    sum += lanes[i] + (at + i < n ? out[at + i] : 0);
  return n >= 2 && sum == 0 ? n : 0;
}

bool
oflow_detect (const uint8_t *head, size_t size)
{
  if (has_signature (head, size))
    return true;
  uint8_t *packet = xmalloc (PACKET_MAX);
  size_t good = 0, bad = 0;
  for (const uint8_t *at = head, *zero;
       (zero = memchr (at, 0, size - (size_t)(at - head))); at = zero + 1)
    {
      size_t length = (size_t)(zero - at);
      if (length <= PACKET_MAX && unstuff (packet, at, length))
        good += length;
      else if (at != head)
        bad += length;
    }
  free (packet);
  return good > 3 * bad && good > size / 4;
}

static bool
flush_batch (struct oflow *oflow, struct diag *diag)
{
  size_t size = oflow->batch_size;
  oflow->batch_size = 0;
  if (oflow->inner && oflow->id == oflow->inner_tag)
    return oflow->inner->write (oflow->inner, oflow->batch, size, diag);
  return size == 0 || oflow->id == 0 || oflow->id > TRACE_ID_MAX
         || oflow->receiver.write (oflow->receiver.data, oflow->id,
                                   oflow->batch, size, diag);
}

static bool
oflow_flush (struct unwrapper *base, struct diag *diag)
{
  struct oflow *oflow = (struct oflow *)base;
  return flush_batch (oflow, diag)
         && (!oflow->inner || oflow->inner->flush (oflow->inner, diag));
}

/* Take the packet in progress, which a zero has ended.  */
static bool
take_packet (struct oflow *oflow, struct diag *diag)
{
  uint8_t *packet = oflow->packet;
  size_t size = oflow->size;
  bool is_first = !oflow->started;
  oflow->size = 0;
  oflow->started = true;
  if (size == 0)
    return true;

  size_t skipped
      = is_first && has_signature (packet, size) ? SIGNATURE_SIZE : 0;
  size = size > PACKET_MAX
             ? 0
             : unstuff (packet, packet + skipped, size - skipped);
  if (size == 0)
    {
      /* A capture may begin within a packet.  */
      bool is_news = !oflow->in_gap;
      oflow->base.n_faults += !is_first;
      oflow->in_gap = true;
      return !is_news
             || (oflow_flush (&oflow->base, diag)
                 && oflow->receiver.gap (oflow->receiver.data, diag));
    }
  if ((packet[0] != oflow->id || oflow->batch_size >= BATCH_SIZE)
      && !flush_batch (oflow, diag))
    return false;
  oflow->in_gap = false;
  oflow->id = packet[0];
  memcpy (oflow->batch + oflow->batch_size, packet + 1, size - 2);
  oflow->batch_size += size - 2;
  return true;
}

static bool
oflow_write (struct unwrapper *base, const uint8_t *bytes, size_t size,
             struct diag *diag)
{
  struct oflow *oflow = (struct oflow *)base;
  while (size)
    {
      const uint8_t *zero = memchr (bytes, 0, size);
      size_t length = zero ? (size_t)(zero - bytes) : size;
      if (oflow->size + length <= PACKET_MAX)
        memcpy (oflow->packet + oflow->size, bytes, length);
      oflow->size = MIN (oflow->size + length, PACKET_MAX + 1);
      if (!zero)
        break;
      if (!take_packet (oflow, diag))
        return false;
      bytes += length + 1;
      size -= length + 1;
    }
  return true;
}

static bool
oflow_finish (struct unwrapper *base, struct diag *diag)
{
  struct oflow *oflow = (struct oflow *)base;
  struct unwrapper *inner = oflow->inner;
  bool ok
      = flush_batch (oflow, diag) && (!inner || inner->finish (inner, diag));
  /* A bad packet breaks the frames inside it too, and is one fault.  */
  base->n_faults = MAX (base->n_faults, inner ? inner->n_faults : 0);
  return ok;
}

static void
oflow_destroy (struct unwrapper *base)
{
  struct unwrapper *inner = ((struct oflow *)base)->inner;
  if (inner)
    inner->destroy (inner);
  free (base);
}

struct unwrapper *
oflow_new (struct frame_receiver receiver, unsigned inner_tag,
           struct unwrapper *inner)
{
  struct oflow *oflow = xcalloc (1, sizeof *oflow);
  oflow->base = (struct unwrapper){ .write = oflow_write,
                                    .flush = oflow_flush,
                                    .finish = oflow_finish,
                                    .destroy = oflow_destroy };
  oflow->receiver = receiver;
  oflow->inner = inner;
  oflow->inner_tag = inner_tag;
  oflow->in_gap = true;
  return &oflow->base;
}
