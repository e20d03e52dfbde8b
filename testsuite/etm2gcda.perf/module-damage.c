/* A module with random bytes changed is opened and bound, or is refused with a
   message.  The sanitizers are the judge of the rest.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/image/kernel-module/relocatable.h"
#include "testsuite/lib/check.h"

static bool
find_anything (void *data, const char *name, uint64_t *load_addr)
{
  *load_addr = 4 * strlen (name);
  ++*(uint64_t *)data;
  return true;
}

/* Open and bind the SIZE BYTES, and add the calls that it has to *N_CALLS.  */
static bool
survives (const uint8_t *bytes, size_t size, uint64_t *n_calls)
{
  struct diag diag = { 0 };
  FILE *file = fopen ("damaged.ko", "w");
  if (!file || fwrite (bytes, 1, size, file) != size || fclose (file) != 0)
    exit (1);
  struct image *image = image_open_elf ("damaged.ko", &diag);
  bool ok = image || strstr (diag.message, "damaged.ko");
  if (image && image->segments.n)
    image_free (relocatable_bind (image, 0x1000, find_anything, n_calls));
  image_free (image);
  return ok && remove ("damaged.ko") == 0;
}

static void
try_target (const char *triple)
{
  struct whole_file sound;
  struct diag diag = { 0 };
  char *command = xasprintf ("%s-gcc -c -O2 -g -gz -o sound.ko "
                             "\"$HERE/programs/module.c\"",
                             triple);
  bool is_built
      = system (command) == 0 && whole_file_map (&sound, "sound.ko", &diag);
  free (command);
  if (!is_built || sound.size == 0)
    {
      printf ("UNSUPPORTED: needs %s-gcc\n", triple);
      return;
    }

  uint64_t seed = 1, n_calls = 0;
  uint8_t *mutant = xmalloc (sound.size);
  bool ok = survives (sound.data, sound.size, &n_calls) && n_calls > 0;
  for (int i = 0; ok && i < 1500; i++)
    {
      memcpy (mutant, sound.data, sound.size);
      for (int j = 0; j < 4; j++)
        mutant[random_below (&seed, sound.size)]
            = (uint8_t)random_next (&seed);
      ok = survives (mutant,
                     i % 16 ? sound.size : random_below (&seed, sound.size),
                     &n_calls);
    }
  check (triple, ok);
  free (mutant);
  whole_file_fini (&sound);
}

int
main (void)
{
  try_target ("aarch64-linux-gnu");
  try_target ("arm-linux-gnueabihf");
  return 0;
}
