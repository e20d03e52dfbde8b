/* Pack streams into CoreSight frames, as a trace sink's formatter does (Arm
   IHI 0029, chapter D4).  */

#ifndef TESTSUITE_EMULATOR_FRAMER_H
#define TESTSUITE_EMULATOR_FRAMER_H

#include "testsuite/emulator/util.h"

enum
{
  FRAMER_FRAME_SIZE = 16
};

/* To begin, set EMIT and DATA in one that is all zeros.  */
struct framer
{
  /* Receives each frame, and DATA.  */
  void (*emit) (void *data, const uint8_t frame[FRAMER_FRAME_SIZE]);
  void *data;

  uint8_t frame[FRAMER_FRAME_SIZE];
  unsigned position; /* In FRAME.  */
  unsigned id;       /* In force.  */
};

/* Append the SIZE BYTES of the stream whose trace ID is ID.  */
void framer_write (struct framer *framer, unsigned id, const uint8_t *bytes,
                   size_t size);

/* Pad and emit the frame that has been begun, if any.  The next will name its
   ID again.  */
void framer_flush (struct framer *framer);

/* An EMIT for a DATA that is a FILE *.  */
void framer_emit_to_file (void *data, const uint8_t frame[FRAMER_FRAME_SIZE]);

#endif
