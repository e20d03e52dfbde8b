/* Undo what a trace buffer, a trace port or a probe wraps around streams.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_UNWRAP_H
#define ETM2GCDA_CAPTURE_FRAMING_UNWRAP_H

#include "etm2gcda/capture/framing/frames.h"

enum wrapping_kind
{
  WRAPPING_BARE,    /* None: the bytes of one trace unit.  */
  WRAPPING_FRAMES,  /* Frames from a buffer or SWO, perhaps with barriers.  */
  WRAPPING_TPIU,    /* Frames with full and half syncs.  */
  WRAPPING_DSTREAM, /* Those, in the blocks of Arm's DSTREAM probe.  */
  WRAPPING_OFLOW,   /* The packets of the ORBTrace probe.  */
  N_WRAPPING_KINDS
};

struct wrapping
{
  enum wrapping_kind kind;
  /* Of frames: how many bytes, syncs aside, precede the first whole one.  */
  unsigned phase;
  /* Of frames: who has the data before the first ID, or 0 to drop that.  */
  unsigned first_id;
};

/* A stage that takes wrapped bytes.  Embed it in a larger struct.  */
struct unwrapper
{
  /* Take SIZE more bytes, cut anywhere.  */
  bool (*write) (struct unwrapper *unwrapper, const uint8_t *bytes,
                 size_t size, struct diag *diag);
  /* The input has ended: pass on all that is held back.  */
  bool (*finish) (struct unwrapper *unwrapper, struct diag *diag);
  void (*destroy) (struct unwrapper *unwrapper);
  /* How often the input broke the rules of its wrapping.  */
  uint64_t n_faults;
  uint64_t n_full_syncs; /* Of a trace port.  */
};

/* Return an unwrapper of WRAPPING that passes the streams to RECEIVER, and
   reports a fault to it as a gap.  A bare stream has UNNAMED_ID.  */
struct unwrapper *unwrapper_new (struct wrapping wrapping,
                                 struct frame_receiver receiver);

/* Return the name that --input-format has for KIND.  */
const char *wrapping_name (enum wrapping_kind kind);

#endif
