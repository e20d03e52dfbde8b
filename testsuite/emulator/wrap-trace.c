/* Wrap bare streams as a buffer or a probe would deliver them, and damage
   them.  */

#include "config.h"

#include <stdlib.h>
#include <string.h>

#include "testsuite/emulator/framer.h"

static const char usage[]
    = "usage: wrap-trace FORMAT [OPTION=N]... [ID:]FILE... > OUTPUT\n"
      "FORMAT is one of:\n"
      "  bare      the first FILE as it is\n"
      "  frames    CoreSight frames, as in an ETB, ETF or ETR\n"
      "  swo       the same, which is what SWO carries; see skip\n"
      "  tpiu      frames with full syncs between some of them\n"
      "  dstream   TPIU data in blocks of 504 bytes, each with a trailer\n"
      "  oflow     ORBTrace's packets, tagged with the ID\n"
      "The IDs default to 0x10, 0x12 and so on.  The options are:\n"
      "  itm=ID        mix in ITM packets with this ID\n"
      "  burst=N       change stream about every N bytes (24)\n"
      "  sync=N        a full sync before about one frame in N (8)\n"
      "  half-syncs=N  a half sync at about one even offset in N (none)\n"
      "  signature=on  begin OFLOW as Orbuculum's files do\n"
      "  skip=N        leave out the first N bytes of the output\n"
      "  holes=N       leave out N runs of bytes of the output\n"
      "  hole-size=N   each of 1 to N bytes (64)\n"
      "  seed=N";

enum
{
  FIRST_ID = 0x10,
  MAX_STREAMS = 64,
  ITM_SHARE = 8, /* One burst in this many.  */
  MAX_BURST = 2048,
  DSTREAM_DATA_SIZE = 504,
  COBS_MAX_RUN = 254
};

enum format
{
  BARE,
  FRAMES,
  SWO,
  TPIU,
  DSTREAM,
  OFLOW
};

static const char *const format_names[]
    = { "bare", "frames", "swo", "tpiu", "dstream", "oflow" };

struct stream
{
  unsigned id;
  FILE *in;
};

struct wrapper
{
  enum format format;
  uint64_t itm_id, burst, sync_period, half_sync_period, signature;
  uint64_t skip, n_holes, hole_size, seed;
  struct stream streams[MAX_STREAMS];
  size_t n_streams;

  FILE *out;
  struct framer framer;
  uint64_t n_frames, n_port_bytes, n_itm_packets;
};

static uint32_t
roll (struct wrapper *wrapper, uint32_t limit)
{
  return emu_random (&wrapper->seed, limit);
}

/* Write SIZE BYTES that came from the trace port.  */
static void
put_port (struct wrapper *wrapper, const uint8_t *bytes, size_t size)
{
  for (size_t i = 0; i < size; i++)
    {
      putc_unlocked (bytes[i], wrapper->out);
      if (++wrapper->n_port_bytes % DSTREAM_DATA_SIZE == 0
          && wrapper->format == DSTREAM)
        {
          /* As a DSTREAM's: its seventh byte counts down.  */
          uint8_t count = 0xff - wrapper->n_port_bytes / DSTREAM_DATA_SIZE;
          const uint8_t trailer[] = { 0, 0, 0, 0, 0x7e, 0, count, 0x0f };
          fwrite (trailer, 1, sizeof trailer, wrapper->out);
        }
    }
}

static const uint8_t full_sync[] = { 0xff, 0xff, 0xff, 0x7f };
static const uint8_t half_sync[] = { 0xff, 0x7f };

static void
put_frame (void *data, const uint8_t frame[FRAMER_FRAME_SIZE])
{
  struct wrapper *wrapper = data;
  bool has_syncs = wrapper->format == TPIU || wrapper->format == DSTREAM;
  if (has_syncs
      && (wrapper->n_frames++ == 0 || !roll (wrapper, wrapper->sync_period)))
    put_port (wrapper, full_sync, sizeof full_sync);
  for (int i = 0; i < FRAMER_FRAME_SIZE; i += 2)
    {
      if (has_syncs && wrapper->half_sync_period
          && !roll (wrapper, wrapper->half_sync_period))
        put_port (wrapper, half_sync, sizeof half_sync);
      put_port (wrapper, frame + i, 2);
    }
}

/* Write an OFLOW packet: the tag ID, the SIZE BYTES and a byte that makes the
   sum 0, all freed of zeros by COBS, and then a zero.  */
static void
put_oflow (struct wrapper *wrapper, unsigned id, const uint8_t *bytes,
           size_t size)
{
  uint8_t packet[MAX_BURST + 2] = { id };
  uint8_t sum = id;
  for (size_t i = 0; i < size; i++)
    sum += packet[i + 1] = bytes[i];
  packet[size + 1] = -sum;
  size += 2;

  for (size_t at = 0; at <= size;)
    {
      size_t run = 0;
      while (run < COBS_MAX_RUN && at + run < size && packet[at + run])
        run++;
      putc ((int)run + 1, wrapper->out);
      fwrite (packet + at, 1, run, wrapper->out);
      at += run + (run < COBS_MAX_RUN);
    }
  putc (0, wrapper->out);
}

static void
put_burst (struct wrapper *wrapper, unsigned id, const uint8_t *bytes,
           size_t size)
{
  if (wrapper->format == BARE)
    put_port (wrapper, bytes, size);
  else if (wrapper->format == OFLOW)
    put_oflow (wrapper, id, bytes, size);
  else
    framer_write (&wrapper->framer, id, bytes, size);
}

/* Write a sync packet, or a write of 1, 2 or 4 bytes to a stimulus port.  */
static void
put_itm (struct wrapper *wrapper)
{
  static const uint8_t sync[] = { 0, 0, 0, 0, 0, 0x80 };
  if (wrapper->n_itm_packets++ % 64 == 0)
    put_burst (wrapper, wrapper->itm_id, sync, sizeof sync);

  unsigned log_size = roll (wrapper, 3);
  uint8_t packet[5] = { roll (wrapper, 32) << 3 | (log_size + 1) };
  for (size_t i = 1; i < sizeof packet; i++)
    packet[i] = roll (wrapper, 256);
  put_burst (wrapper, wrapper->itm_id, packet, 1 + (1 << log_size));
}

static void
wrap (struct wrapper *wrapper)
{
  wrapper->framer = (struct framer){ .emit = put_frame, .data = wrapper };
  if (wrapper->signature)
    fputs ("%%ORBFLOW1.0.0%%", wrapper->out);
  while (wrapper->n_streams)
    {
      if (wrapper->itm_id && roll (wrapper, ITM_SHARE) == 0)
        put_itm (wrapper);
      uint8_t bytes[MAX_BURST];
      struct stream *stream
          = &wrapper->streams[roll (wrapper, wrapper->n_streams)];
      size_t size = fread (bytes, 1, 1 + roll (wrapper, 2 * wrapper->burst),
                           stream->in);
      if (size)
        put_burst (wrapper, stream->id, bytes, size);
      else
        {
          emu_close (stream->in);
          *stream = wrapper->streams[--wrapper->n_streams];
        }
    }
  framer_flush (&wrapper->framer);
  /* An idle port sends syncs.  */
  while (wrapper->format == DSTREAM
         && wrapper->n_port_bytes % DSTREAM_DATA_SIZE)
    if (wrapper->n_port_bytes % sizeof full_sync)
      put_port (wrapper, half_sync, sizeof half_sync);
    else
      put_port (wrapper, full_sync, sizeof full_sync);
}

/* Write the SIZE BYTES, less what is skipped, and a hole somewhere in each of
   N_HOLES equal parts.  */
static void
write_damaged (struct wrapper *wrapper, const char *bytes, size_t size)
{
  size_t at = wrapper->skip < size ? wrapper->skip : size;
  size_t part = wrapper->n_holes ? (size - at) / wrapper->n_holes : 0;
  if (wrapper->n_holes && part <= wrapper->hole_size)
    emu_die ("the trace is too short for so many holes");
  for (uint64_t i = 0; i < wrapper->n_holes; i++, at += part)
    {
      size_t start = roll (wrapper, part - wrapper->hole_size);
      size_t end = start + 1 + roll (wrapper, wrapper->hole_size);
      fwrite (bytes + at, 1, start, stdout);
      fwrite (bytes + at + end, 1, part - end, stdout);
    }
  fwrite (bytes + at, 1, size - at, stdout);
}

static void
read_argument (struct wrapper *wrapper, const char *argument)
{
  const struct
  {
    const char *prefix;
    uint64_t *value;
  } options[] = { { "itm=", &wrapper->itm_id },
                  { "burst=", &wrapper->burst },
                  { "sync=", &wrapper->sync_period },
                  { "half-syncs=", &wrapper->half_sync_period },
                  { "signature=", &wrapper->signature },
                  { "skip=", &wrapper->skip },
                  { "holes=", &wrapper->n_holes },
                  { "hole-size=", &wrapper->hole_size },
                  { "seed=", &wrapper->seed } };
  for (size_t i = 0; i < EMU_COUNT_OF (options); i++)
    if (strncmp (argument, options[i].prefix, strlen (options[i].prefix)) == 0)
      {
        *options[i].value = emu_number (strchr (argument, '=') + 1);
        return;
      }

  char *end;
  unsigned id = strtoul (argument, &end, 0);
  if (*end == ':')
    argument = end + 1;
  else
    id = FIRST_ID + 2 * wrapper->n_streams;
  if (wrapper->n_streams == (wrapper->format == BARE ? 1 : MAX_STREAMS))
    emu_die ("too many streams");
  wrapper->streams[wrapper->n_streams++]
      = (struct stream){ id, emu_open (argument, "", "rb") };
}

int
main (int argc, char **argv)
{
  struct wrapper wrapper
      = { .burst = 24, .sync_period = 8, .hole_size = 64, .out = stdout };
  while (argc > 1 && wrapper.format <= OFLOW
         && strcmp (argv[1], format_names[wrapper.format]) != 0)
    wrapper.format++;
  if (argc < 3 || wrapper.format > OFLOW)
    emu_die ("%s", usage);
  for (int i = 2; i < argc; i++)
    read_argument (&wrapper, argv[i]);
  if (wrapper.burst == 0 || wrapper.burst > MAX_BURST / 2)
    emu_die ("a burst is 1 to %d bytes", MAX_BURST / 2);

  char *bytes = NULL;
  size_t size = 0;
  bool damages = wrapper.skip || wrapper.n_holes;
  if (damages && !(wrapper.out = open_memstream (&bytes, &size)))
    emu_die ("out of memory");
  wrap (&wrapper);
  if (damages)
    {
      emu_close (wrapper.out);
      write_damaged (&wrapper, bytes, size);
      free (bytes);
    }
  emu_close (stdout);
  return EXIT_SUCCESS;
}
