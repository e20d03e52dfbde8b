/* Undo what a trace buffer, a trace port or a probe wraps around streams.  */

#include "config.h"

#include "etm2gcda/capture/framing/unwrap.h"

#include "etm2gcda/capture/framing/bare.h"
#include "etm2gcda/capture/framing/oflow.h"
#include "etm2gcda/capture/framing/tpiu.h"

/* A DSTREAM block ends in a trailer that is no trace.  */
enum
{
  DSTREAM_BLOCK_SIZE = 512,
  DSTREAM_DATA_SIZE = 504
};

struct dstream
{
  struct unwrapper base;
  struct unwrapper *tpiu;
  size_t position; /* The offset in the current block.  */
};

static bool
dstream_write (struct unwrapper *base, const uint8_t *bytes, size_t size,
               struct diag *diag)
{
  struct dstream *dstream = (struct dstream *)base;
  while (size)
    {
      bool is_data = dstream->position < DSTREAM_DATA_SIZE;
      size_t end = is_data ? DSTREAM_DATA_SIZE : DSTREAM_BLOCK_SIZE;
      size_t used = MIN (size, end - dstream->position);
      if (is_data && !dstream->tpiu->write (dstream->tpiu, bytes, used, diag))
        return false;
      dstream->position = (dstream->position + used) % DSTREAM_BLOCK_SIZE;
      bytes += used;
      size -= used;
    }
  base->n_faults = dstream->tpiu->n_faults;
  base->n_full_syncs = dstream->tpiu->n_full_syncs;
  return true;
}

static bool
dstream_flush (struct unwrapper *base, struct diag *diag)
{
  struct unwrapper *tpiu = ((struct dstream *)base)->tpiu;
  return tpiu->flush (tpiu, diag);
}

static bool
dstream_finish (struct unwrapper *base, struct diag *diag)
{
  struct unwrapper *tpiu = ((struct dstream *)base)->tpiu;
  return tpiu->finish (tpiu, diag);
}

static void
dstream_destroy (struct unwrapper *base)
{
  struct unwrapper *tpiu = ((struct dstream *)base)->tpiu;
  tpiu->destroy (tpiu);
  free (base);
}

static struct unwrapper *
dstream_new (struct unwrapper *tpiu)
{
  struct dstream *dstream = xmalloc (sizeof *dstream);
  *dstream = (struct dstream){ { .write = dstream_write,
                                 .flush = dstream_flush,
                                 .finish = dstream_finish,
                                 .destroy = dstream_destroy },
                               tpiu,
                               0 };
  return &dstream->base;
}

struct unwrapper *
unwrapper_new (struct wrapping wrapping, struct frame_receiver receiver)
{
  switch (wrapping.kind)
    {
    case WRAPPING_FRAMES:
    case WRAPPING_TPIU:
      return tpiu_new (wrapping, receiver);
    case WRAPPING_DSTREAM:
      return dstream_new (tpiu_new (wrapping, receiver));
    case WRAPPING_OFLOW:
      return oflow_new (receiver, 0, NULL);
    default:
      return bare_new (receiver);
    }
}

const char *
wrapping_name (enum wrapping_kind kind)
{
  static const char *const names[N_WRAPPING_KINDS]
      = { [WRAPPING_BARE] = "bare",
          [WRAPPING_FRAMES] = "frames",
          [WRAPPING_TPIU] = "tpiu",
          [WRAPPING_DSTREAM] = "dstream",
          [WRAPPING_OFLOW] = "oflow" };
  return names[kind];
}
