/* Pack streams into CoreSight frames.  An even byte of a frame is an ID if
   its bit 0 is set.  The last byte has a flag for each even byte: bit 0 of
   the data, or whether the next byte still belongs to the former ID.  */

#include "config.h"

#include "testsuite/emulator/framer.h"

enum
{
  FLAGS = FRAMER_FRAME_SIZE - 1,
  NULL_ID = 0
};

static inline void
advance (struct framer *framer)
{
  if (++framer->position < FLAGS)
    return;
  framer->emit (framer->data, framer->frame);
  framer->position = 0;
  framer->frame[FLAGS] = 0;
}

static inline void
put_data (struct framer *framer, uint8_t byte)
{
  unsigned at = framer->position;
  if (at % 2 == 0)
    framer->frame[FLAGS] |= (byte & 1) << at / 2;
  framer->frame[at] = at % 2 ? byte : byte & ~1;
  advance (framer);
}

static void
put_id (struct framer *framer, unsigned id)
{
  uint8_t *frame = framer->frame;
  unsigned at = framer->position;
  if (at % 2)
    {
      /* The ID takes the even place, ahead of the last byte of data.  */
      frame[at] = frame[at - 1] | (frame[FLAGS] >> at / 2 & 1);
      frame[FLAGS] |= 1 << at / 2;
    }
  frame[at & ~1] = id << 1 | 1;
  framer->id = id;
  advance (framer);
}

void
framer_write (struct framer *framer, unsigned id, const uint8_t *bytes,
              size_t size)
{
  if (size && id != framer->id)
    put_id (framer, id);
  for (size_t i = 0; i < size; i++)
    put_data (framer, bytes[i]);
}

void
framer_flush (struct framer *framer)
{
  if (framer->position)
    put_id (framer, NULL_ID);
  while (framer->position)
    put_data (framer, 0);
  framer->id = NULL_ID;
}

void
framer_emit_to_file (void *data, const uint8_t frame[FRAMER_FRAME_SIZE])
{
  fwrite (frame, 1, FRAMER_FRAME_SIZE, data);
}
