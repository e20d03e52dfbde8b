/* Take CoreSight's 16-byte frames apart, into one stream for each trace ID. */

#ifndef ETM2GCDA_CAPTURE_FRAMING_FRAMES_H
#define ETM2GCDA_CAPTURE_FRAMING_FRAMES_H

#include "gcov-io/support/diag.h"

enum
{
  FRAME_SIZE = 16,
  N_TRACE_IDS = 128,
  /* ID 0 is padding, and those above this one are reserved.  */
  TRACE_ID_MAX = 0x6f,
  /* This value stands for the ID of a stream that does not show one.  */
  UNNAMED_ID,
  /* A TPIU's full sync, as a little-endian word.  */
  FRAME_SYNC = 0x7fffffff,
  /* Erased memory reads as this, and so does a buffer that has run empty.  */
  ERASED_BYTE = 0xff
};

/* This mask has the low bit of each even byte of a little-endian word.  In a
   frame, such a bit says that its byte is an ID.  */
#define FRAME_ID_FLAGS UINT64_C (0x0001000100010001)

/* Where deframed bytes go.  Both functions get DATA.  */
struct frame_receiver
{
  /* Take the next SIZE bytes of TRACE_ID, which is 1 to TRACE_ID_MAX
     unless a caller has assumed another.  */
  bool (*write) (void *data, unsigned trace_id, const uint8_t *bytes,
                 size_t size, struct diag *diag);
  /* Learn that trace of every ID is missing after what was written.  Linux
     says so with a barrier: a frame of four full syncs.  */
  bool (*gap) (void *data, struct diag *diag);
  void *data;
};

/* Return a deframer that expects the start of a frame.  It drops data until
   a frame names an ID.  */
struct deframer *deframer_new (struct frame_receiver receiver);

/* Release DEFRAMER, and drop what it holds back.  */
void deframer_free (struct deframer *deframer);

/* Until a frame names a trace ID, treat the data as belonging to ID, which may
   be UNNAMED_ID.  */
void deframer_assume (struct deframer *deframer, unsigned id);

/* Take SIZE more bytes of frames, cut anywhere.  Their data is held back until
   an ID has some kilobytes of it.  */
bool deframer_write (struct deframer *deframer, const uint8_t *bytes,
                     size_t size, struct diag *diag);

/* Pass on the data of every whole frame so far.  */
bool deframer_flush (struct deframer *deframer, struct diag *diag);

/* Pass on all that is held back, then forget the current ID and any part of a
   frame.  Call this at the end of each run of frames.  It is cheap, and does
   not call the receiver's GAP.  */
bool deframer_reset (struct deframer *deframer, struct diag *diag);

#endif
