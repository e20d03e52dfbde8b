/* The fuzz targets whose input is a profile file.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/output/output.h"
#include "etm2gcda/profile/load.h"
#include "etm2gcda/source/source.h"
#include "gcov-dump-ext/dump-file.h"
#include "gcov-io/support/json.h"
#include "testsuite/fuzz/targets.h"

enum
{
  /* Listing the millions that a few bytes may imply would only be slow.  */
  MOST_ZEROS_LISTED = 1 << 12
};

/* Print DATA as OPTIONS say, and return whether it was sound.  */
static bool
print_view (struct dump_options options, const uint8_t *data, size_t size)
{
  struct diag diag = { 0 };
  char *text = NULL;
  size_t length = 0;
  FILE *out = open_memstream (&text, &length);
  fuzz_require (out, "there is memory");
  bool ok
      = dump_file (&(struct dump){ &options, "f", data, size, out, &diag });
  fclose (out);
  fuzz_require (ok || diag.message[0], "a failure has a message");

  if (options.json)
    {
      json_error_t error;
      json_t *document = json_loadb (text, length, 0, &error);
      fuzz_require (
          document || json_error_code (&error) == json_error_stack_overflow,
          "--json prints JSON");
      json_decref (document);
    }
  free (text);
  return ok;
}

/* Every reader of gcov-io, and every view of gcov-dump-ext.  */
FUZZ_TARGET (gcov)
{
  struct diag diag = { 0 };
  struct gcno notes;
  struct gcda counts;
  gcno_read (&notes, data, size, &diag);
  gcda_read (&counts, data, size, &diag);
  bool is_short = counts.n_implied_zeros <= MOST_ZEROS_LISTED;
  gcno_fini (&notes);
  gcda_fini (&counts);

  print_view ((struct dump_options){ .annotate = true, .top = 3 }, data, size);
  bool ok = print_view ((struct dump_options){ .contents = is_short,
                                               .positions = true,
                                               .stable = true },
                        data, size);
  fuzz_require (
      !is_short
          || print_view ((struct dump_options){ .json = true }, data, size)
                 == ok,
      "the views agree on what is sound");
  return ok;
}

/* Load the trace profile IN_PATH N_TIMES, and write the sum as OUT_PATH.  */
static bool
merge (const char *in_path, int n_times, const char *out_path)
{
  struct diag diag = { 0 };
  struct profile profile = { 0 };
  struct image_set images = { 0 };
  bool ok = true;
  while (ok && n_times--)
    {
      struct input in;
      fuzz_require (input_init (&in, in_path, &diag), "the input opens");
      ok = profile_load (&profile, &images, &in, &diag);
      input_fini (&in);
    }

  struct output out = { .options = &(struct output_options){ 0 },
                        .profile = &profile,
                        .sources = source_set_new (NULL),
                        .staging = staging_new (),
                        .stats = json_object () };
  if (ok)
    profile_seal (&profile);
  remove (out_path);
  ok = ok && output_trace_profile (&out, out_path, &diag)
       && staging_commit (out.staging, &diag);
  json_decref (out.stats);
  staging_free (out.staging);
  profile_fini (&profile);
  source_set_free (out.sources);
  image_set_fini (&images);
  return ok;
}

/* etm2gcda's loading and merging of trace profiles.  What can be read of DATA
   is first written anew, or the checksum would stop every mutation.  */
FUZZ_TARGET (merge)
{
  struct trace_profile file;
  trace_profile_read (&file, data, size, &(struct diag){ 0 });
  uint8_t *mended = trace_profile_write (&file, &size);
  fuzz_write_file ("input", mended, size);
  free (mended);
  trace_profile_fini (&file);

  if (!merge ("input", 2, "sum"))
    return false;
  fuzz_require (merge ("sum", 1, "copy"), "what was written can be loaded");
  return true;
}
