/* OpenCSD's process uses no memory view itself.  A view may take a lock that
   another thread held at the fork, and may make a space only when it is asked
   for one.  */

#include "config.h"

#include <unistd.h>

#include "etm2gcda/decode/engines.h"
#include "testsuite/emulator/util.h"
#include "testsuite/lib/check.h"

enum
{
  /* The loop lies across two pages, and fills neither.  */
  LOOP_ADDR = 0xffc,
  N_FRAGMENTS = 5
};

static pid_t parent;
static struct image *image;
static struct address_space spaces[N_FRAGMENTS];

struct lazy_view
{
  struct memory_view base;
  struct address_space *space;
};

/* In a child this crashes, where a lock would make it wait for ever.  */
static const struct address_space *
select_space (const struct memory_view *view,
              const struct trace_context *context, uint64_t timestamp,
              uint64_t *valid_until)
{
  (void)context, (void)timestamp, (void)valid_until;
  struct address_space *space = ((const struct lazy_view *)view)->space;
  if (getpid () != parent)
    abort ();
  if (space->mappings.n == 0)
    address_space_map_image (space, image, 0);
  return space;
}

int
main (void)
{
  /* A64's NOP, and a branch back to it.  */
  static const uint8_t code[]
      = { 0x1f, 0x20, 0x03, 0xd5, 0xff, 0xff, 0xff, 0x17 };
  /* A sync, Trace Info, Trace On, the loop's address with a context, and three
     E atoms.  */
  static const uint8_t trace[]
      = { [11] = 0x80, 0x01, 0x00, 0x04, 0x82, 0x7f, 0x07, 0, 0, 0x30, 0xff };
  struct diag diag = { 0 };
  FILE *out = emu_open ("code", "", "wb");
  fwrite (code, 1, sizeof code, out);
  emu_close (out);
  parent = getpid ();
  image = image_open_flat ("code", 0, UINT64_MAX, LOOP_ADDR, &diag);

  struct profile profile = { 0 };
  struct stream_info info
      = { "trace", "stream", -1, -1, .unit = { PROTOCOL_ETMV4, CORE_A, 8 } };
  info.unit.regs[REG_TRCIDR1] = 0x4100f403;
  struct trace_sink *sink = opencsd_engine_new (&profile);
  struct trace_stream *stream = sink->open (sink, &info, &diag);
  struct lazy_view views[N_FRAGMENTS];
  bool ok = image && stream;
  for (size_t i = 0; ok && i < N_FRAGMENTS; i++)
    {
      views[i] = (struct lazy_view){ { .select = select_space }, &spaces[i] };
      ok = stream->begin (stream, &views[i].base, &diag)
           && stream->write (stream, trace, sizeof trace, &diag)
           && sink->flush (sink, &diag);
    }
  check ("a flush counts the fragments that have ended",
         profile_instructions (&profile) == 6 * (N_FRAGMENTS - 1)
             && profile.stats[STAT_SEGMENTS] == N_FRAGMENTS - 1);
  check ("decodes", sink->finish (sink, &diag) && ok);
  check ("spaces that were made after the fork are read",
         profile_instructions (&profile) == 6 * N_FRAGMENTS
             && profile.stats[STAT_SEGMENTS] == N_FRAGMENTS);

  sink->destroy (sink);
  profile_fini (&profile);
  for (size_t i = 0; i < N_FRAGMENTS; i++)
    address_space_fini (&spaces[i]);
  image_free (image);
  return 0;
}
