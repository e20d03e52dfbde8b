/* The fuzz targets whose input is a capture in its container.  */

#include "config.h"

#include <string.h>
#include <sys/stat.h>

#include "etm2gcda/capture/capture.h"
#include "etm2gcda/decode/decoder.h"
#include "testsuite/fuzz/targets.h"

enum
{
  MOST_MEMBERS = 16,
  LONGEST_NAME = 32
};

/* Read the capture PATH as etm2gcda would with OPTIONS.  */
static bool
read_capture (const char *path, const struct capture_options *options)
{
  struct diag diag = { 0 };
  struct profile profile = { 0 };
  struct image_set images = { 0 };
  struct capture capture = { .options = options, .images = &images };
  capture.sink = decoder_new ((struct decoder_options){
      .profile = &profile, .images = &images, .n_threads = 1 });

  struct input in;
  bool ok;
  if (capture_is_snapshot (path))
    ok = capture_read_snapshot (&capture, path, &diag);
  else
    {
      fuzz_require (input_init (&in, path, &diag), "the input opens");
      ok = capture_read_file (&capture, &in, &diag);
      input_fini (&in);
    }
  fuzz_require (ok || diag.message[0], "a failure has a message");

  capture.sink->destroy (capture.sink);
  free (capture.report.host_cpu);
  free (capture.report.hostname);
  free (capture.report.kernel_version);
  profile_seal (&profile);
  profile_fini (&profile);
  image_set_fini (&images);
  return ok;
}

/* Frames and the probes' wrappings.  The first byte chooses the format, or
   its detection, and the core.  */
FUZZ_TARGET (frames)
{
  static const char *const formats[]
      = { NULL, "bare", "frames", "tpiu", "dstream", "oflow", NULL, NULL };
  static const char *const cores[]
      = { "cortex-a53", "cortex-m4", "cortex-m55", NULL };
  if (size == 0)
    return false;
  struct capture_options options
      = { .format = formats[data[0] % ARRAY_SIZE (formats)],
          .core = cores[data[0] / ARRAY_SIZE (formats) % ARRAY_SIZE (cores)],
          .trace_id = -1 };
  fuzz_write_file ("input", data + 1, size - 1);
  return read_capture ("input", &options);
}

FUZZ_TARGET (perf)
{
  fuzz_write_file ("input", data, size);
  return read_capture (
      "input", &(struct capture_options){ .format = "perf", .trace_id = -1 });
}

/* Write the member of SIZE bytes at TEXT in the folder "snapshot".  Return its
   path, which the caller frees, or NULL if it has no plain name.  */
static char *
unpack_member (const char *text, size_t size)
{
  char *member = memcpy (xcalloc (size + 1, 1), text, size), *path = NULL;
  size_t length = strspn (member, "abcdefghijklmnopqrstuvwxyz0123456789._");
  if (length && length <= LONGEST_NAME && member[0] != '.'
      && member[length] == '\n')
    {
      path = xasprintf ("snapshot/%.*s", (int)length, member);
      fuzz_write_file (path, member + length + 1, size - length - 1);
    }
  free (member);
  return path;
}

/* A snapshot, as its files in a row.  Each follows a line "--- NAME".  */
FUZZ_TARGET (snapshot)
{
  static const char mark[] = "\n--- ";
  const size_t mark_size = strlen (mark);
  const char *end = (const char *)data + size;
  const char *next = memmem (data, size, mark, mark_size);
  char *paths[MOST_MEMBERS];
  size_t n = 0;
  mkdir ("snapshot", S_IRWXU);
  while (next && n < MOST_MEMBERS)
    {
      const char *start = next + mark_size;
      next = memmem (start, end - start, mark, mark_size);
      paths[n] = unpack_member (start, (next ? next : end) - start);
      n += paths[n] != NULL;
    }

  bool ok
      = read_capture ("snapshot", &(struct capture_options){ .trace_id = -1 });
  while (n--)
    {
      remove (paths[n]);
      free (paths[n]);
    }
  return ok;
}
