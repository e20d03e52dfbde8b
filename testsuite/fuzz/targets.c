/* What the fuzz targets share, and the functions that the linker puts in
   place of the product's (see local.mk).  */

#include "config.h"

#include "testsuite/fuzz/targets.h"

#include <stdio.h>
#include <string.h>

#include "etm2gcda/capture/input.h"
#include "etm2gcda/decode/engines.h"
#include "gcov-io/support/whole-file.h"

struct named_target
{
  const char *name;
  fuzz_target *run;
};

/* The constructors of FUZZ_TARGET fill this before main.  */
static VEC (struct named_target) targets;

void
fuzz_register (const char *name, fuzz_target *run)
{
  VEC_PUSH (&targets, (struct named_target){ name, run });
}

void
fuzz_list_targets (void)
{
  for (size_t i = 0; i < targets.n; i++)
    puts (targets.items[i].name);
}

fuzz_target *
fuzz_find_target (const char *name)
{
  for (size_t i = 0; name && i < targets.n; i++)
    if (strcmp (name, targets.items[i].name) == 0)
      return targets.items[i].run;
  fprintf (stderr, "there is no fuzz target '%s'\n", name ? name : "");
  exit (2);
}

void
fuzz_require (bool kept, const char *promised)
{
  if (kept)
    return;
  fprintf (stderr, "broken promise: %s\n", promised);
  abort ();
}

void
fuzz_write_file (const char *name, const void *data, size_t size)
{
  /* Some file systems flush a file that is truncated and written again.  */
  remove (name);
  FILE *file = fopen (name, "wb");
  fuzz_require (file && fwrite (data, 1, size, file) == size
                    && fclose (file) == 0,
                "the scratch folder is writable");
}

bool real_map (struct whole_file *file, const char *path,
               struct diag *diag) __asm__("__real_whole_file_map");
bool confined_map (struct whole_file *file, const char *path,
                   struct diag *diag) __asm__("__wrap_whole_file_map");
bool real_init (struct input *in, const char *path,
                struct diag *diag) __asm__("__real_input_init");
bool confined_init (struct input *in, const char *path,
                    struct diag *diag) __asm__("__wrap_input_init");
struct trace_sink *discarding_sink_new (struct profile *profile) __asm__(
    "__wrap_opencsd_engine_new");

/* A path in an input does not lead out of the scratch folder, so that what an
   input does is the same on every machine.  */
static bool
is_confined (const char *path, struct diag *diag)
{
  return (path[0] != '/' && path[0] != '-' && !strstr (path, ".."))
         || diag_error_in (diag, path, "outside the scratch folder");
}

bool
confined_map (struct whole_file *file, const char *path, struct diag *diag)
{
  *file = (struct whole_file){ 0 };
  return is_confined (path, diag) && real_map (file, path, diag);
}

bool
confined_init (struct input *in, const char *path, struct diag *diag)
{
  return is_confined (path, diag) && real_init (in, path, diag);
}

/* OpenCSD is not ours to mend, so its streams go nowhere.  */
struct discarding_sink
{
  struct trace_sink sink;
  struct trace_stream stream;
};

static bool
discard_view (struct trace_stream *stream, const struct memory_view *view,
              struct diag *diag)
{
  (void)stream, (void)view, (void)diag;
  return true;
}

static bool
discard_bytes (struct trace_stream *stream, const uint8_t *bytes, size_t size,
               struct diag *diag)
{
  (void)stream, (void)bytes, (void)size, (void)diag;
  return true;
}

static struct trace_stream *
discarding_open (struct trace_sink *sink, const struct stream_info *info,
                 struct diag *diag)
{
  (void)info, (void)diag;
  return &((struct discarding_sink *)sink)->stream;
}

static bool
discarding_finish (struct trace_sink *sink, struct diag *diag)
{
  (void)sink, (void)diag;
  return true;
}

static void
discarding_destroy (struct trace_sink *sink)
{
  free (sink);
}

struct trace_sink *
discarding_sink_new (struct profile *profile)
{
  struct discarding_sink *sink = xmalloc (sizeof *sink);
  (void)profile;
  *sink
      = (struct discarding_sink){ .sink = { .open = discarding_open,
                                            .finish = discarding_finish,
                                            .destroy = discarding_destroy },
                                  .stream = { discard_view, discard_bytes } };
  return &sink->sink;
}
