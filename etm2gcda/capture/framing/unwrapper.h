/* The wrappings that trace buffers, trace ports and probes put around streams,
   and the interface of the objects that take one off.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_UNWRAPPER_H
#define ETM2GCDA_CAPTURE_FRAMING_UNWRAPPER_H

#include "etm2gcda/capture/framing/frames.h"

enum wrapping_kind
{
  WRAPPING_BARE,    /* The bytes of one trace unit, with no wrapping.  */
  WRAPPING_FRAMES,  /* Frames from a buffer or SWO, perhaps with barriers.  */
  WRAPPING_TPIU,    /* Frames with full and half syncs among them.  */
  WRAPPING_DSTREAM, /* TPIU data in the blocks of Arm's DSTREAM probe.  */
  WRAPPING_OFLOW,   /* The packets of the ORBTrace probe.  */
  N_WRAPPING_KINDS
};

struct wrapping
{
  enum wrapping_kind kind;
  /* The number of bytes, syncs aside, before the first whole frame.  */
  unsigned phase;
  /* The trace ID that gets the data which frames carry before they first name
     an ID.  With 0, that data is dropped.  */
  unsigned first_id;
  /* If this is not 0, the input is OFLOW, and the fields above describe the
     data of the packets that have this tag.  */
  unsigned oflow_tag;
};

/* An object that takes wrapped bytes.  Embed it in a larger struct.  */
struct unwrapper
{
  /* Take SIZE more bytes, cut anywhere.  */
  bool (*write) (struct unwrapper *unwrapper, const uint8_t *bytes,
                 size_t size, struct diag *diag);
  /* The input has paused: pass on all that more bytes cannot change.  */
  bool (*flush) (struct unwrapper *unwrapper, struct diag *diag);
  /* The input has ended: pass on all that is held back.  */
  bool (*finish) (struct unwrapper *unwrapper, struct diag *diag);
  void (*destroy) (struct unwrapper *unwrapper);
  /* The number of times that the input broke the rules of its wrapping.  */
  uint64_t n_faults;
  /* The number of a trace port's full syncs in the input so far.  */
  uint64_t n_full_syncs;
  /* The number of bytes that were dropped as erased memory.  */
  uint64_t n_erased;
};

#endif
