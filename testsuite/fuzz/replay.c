/* Give files to a fuzz target, without libFuzzer.

     fuzz-replay [--cuts] TARGET FILE...
     fuzz-replay --list

   The first form prints "accepted FILE" or "refused FILE".  With --cuts the
   target first gets every prefix of the file.  The second form names the
   targets.  */

#include "config.h"

#include <stdio.h>
#include <string.h>

#include "gcov-io/support/whole-file.h"
#include "testsuite/fuzz/targets.h"

/* Run TARGET on a copy of DATA, so that the sanitizer knows where it ends.  */
static bool
run_on_copy (fuzz_target *target, const uint8_t *data, size_t size)
{
  uint8_t *copy = memcpy (xmalloc (size), data, size);
  bool accepted = target (copy, size);
  free (copy);
  return accepted;
}

int
main (int argc, char **argv)
{
  if (argc == 2 && strcmp (argv[1], "--list") == 0)
    {
      fuzz_list_targets ();
      return EXIT_SUCCESS;
    }
  bool cuts = argc > 1 && strcmp (argv[1], "--cuts") == 0;
  fuzz_target *target = fuzz_find_target (argv[1 + cuts]);
  for (int i = 2 + cuts; i < argc; i++)
    {
      struct diag diag = { 0 };
      struct whole_file file;
      if (!whole_file_read (&file, argv[i], &diag))
        {
          fprintf (stderr, "fuzz-replay: %s\n", diag.message);
          return EXIT_FAILURE;
        }
      for (size_t size = 0; cuts && size < file.size; size++)
        run_on_copy (target, file.data, size);
      printf ("%s %s\n",
              run_on_copy (target, file.data, file.size) ? "accepted"
                                                         : "refused",
              argv[i]);
      fflush (stdout);
      whole_file_fini (&file);
    }
  return EXIT_SUCCESS;
}
