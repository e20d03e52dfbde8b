/* A model of a Micro Trace Buffer that never wraps.  Each change in the flow
   of control is a record of two words: the source with the A flag, which marks
   an exception, and the destination with the S flag, which marks the first
   record since tracing started.  */

#include "config.h"

#include "testsuite/emulator/unit.h"

struct mtb_unit
{
  struct encoder base;
  uint64_t latest_insn;
  bool has_record; /* A record has been written since tracing started.  */
};

static struct mtb_unit *
unit_of (struct encoder *encoder)
{
  return (struct mtb_unit *)encoder;
}

/* Write a record, and return whether it ends a run that another began.  */
static bool
write_record (struct encoder *encoder, uint32_t from, bool is_exception,
              uint32_t to)
{
  bool follows = unit_of (encoder)->has_record;
  byte_sink_put_le (&encoder->sink, (from & ~1U) | is_exception, 4);
  byte_sink_put_le (&encoder->sink, (to & ~1U) | !follows, 4);
  unit_of (encoder)->has_record = true;
  return follows;
}

static void
start (struct encoder *encoder)
{
  unit_of (encoder)->has_record = false;
}

static void
note_insn (struct encoder *encoder, uint64_t place, bool passed)
{
  (void)passed;
  unit_of (encoder)->latest_insn = place;
}

static bool
write_waypoint (struct encoder *encoder, enum waypoint kind, uint64_t next,
                uint64_t link)
{
  (void)link;
  uint64_t from = unit_of (encoder)->latest_insn;
  if (kind != WAYPOINT_EXCEPTION_RETURN)
    return write_record (encoder, from, false, next);

  bool shown = write_record (encoder, from, false, encoder->exc_return);
  if (next != ENCODER_TAIL_CHAIN)
    write_record (encoder, encoder->exc_return, true, next);
  return shown;
}

static bool
write_exception (struct encoder *encoder, unsigned type,
                 uint64_t preferred_return, uint64_t handler)
{
  (void)type;
  uint64_t from = preferred_return == ENCODER_TAIL_CHAIN ? encoder->exc_return
                                                         : preferred_return;
  return handler != UNIT_HIDDEN && write_record (encoder, from, true, handler);
}

const struct unit_model mtb_model = {
  .size = sizeof (struct mtb_unit),
  .start = start,
  .insn = note_insn,
  .waypoint = write_waypoint,
  .exception = write_exception,
};
