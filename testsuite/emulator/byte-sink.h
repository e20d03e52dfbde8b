/* A buffer in front of the file that a trace unit writes.  */

#ifndef TESTSUITE_EMULATOR_BYTE_SINK_H
#define TESTSUITE_EMULATOR_BYTE_SINK_H

#include "testsuite/emulator/util.h"

enum
{
  BYTE_SINK_SIZE = 1 << 16
};

struct byte_sink
{
  FILE *out;
  uint64_t n_bytes; /* The size of the stream so far, BUFFER included.  */
  uint8_t buffer[BYTE_SINK_SIZE];
};

static inline void
byte_sink_write (struct byte_sink *sink, size_t size)
{
  if (fwrite (sink->buffer, 1, size, sink->out) != size)
    emu_die ("cannot write the trace");
}

static inline void
byte_sink_put (struct byte_sink *sink, uint8_t byte)
{
  sink->buffer[sink->n_bytes++ % BYTE_SINK_SIZE] = byte;
  if (sink->n_bytes % BYTE_SINK_SIZE == 0)
    byte_sink_write (sink, BYTE_SINK_SIZE);
}

/* Put the low SIZE bytes of VALUE, lowest first.  */
static inline void
byte_sink_put_le (struct byte_sink *sink, uint64_t value, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    byte_sink_put (sink, value >> 8 * i);
}

/* Put VALUE seven bits to a byte, with bit 7 set in all but the last.  */
static inline void
byte_sink_put_continued (struct byte_sink *sink, uint32_t value)
{
  for (; value >= 0x80; value >>= 7)
    byte_sink_put (sink, value | 0x80);
  byte_sink_put (sink, value);
}

/* Pass the buffered bytes to the file.  Nothing may be put after this.  */
static inline void
byte_sink_finish (struct byte_sink *sink)
{
  byte_sink_write (sink, sink->n_bytes % BYTE_SINK_SIZE);
}

#endif
