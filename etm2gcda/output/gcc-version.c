/* Which GCC's tools will read an output.  */

#include "config.h"

#include "etm2gcda/output/gcc-version.h"

#include "etm2gcda/source/source.h"
#include "gcov-io/gcov-version.h"

enum
{
  FALLBACK_MAJOR = 12,
  FALLBACK_MINOR = 2,
  /* What a version word has room for.  */
  LARGEST_MAJOR = 259,
  LARGEST_MINOR = 9,
  FIRST_MINOR = 1 /* N.0 is the development version before GCC N.1.  */
};

/* Set *VERSION to the GCC that built the busiest image that GCC built.  */
static bool
version_of_producer (struct output *out, struct gcc_version *version)
{
  const struct image_profile *best = NULL;
  for (size_t i = 0; i < out->profile->images.n; i++)
    {
      const struct image_profile *part = out->profile->images.items[i];
      if (part->image->kind != IMAGE_ELF
          || (best && best->instructions >= part->instructions))
        continue;

      /* The output itself reports an image that cannot be read.  */
      struct diag dropped = { 0 };
      struct gcc_version found;
      const struct source_image *source
          = source_set_open (out->sources, part->image, NULL, &dropped);
      if (source && source_gcc_version (source, &found.major, &found.minor))
        {
          best = part;
          *version = found;
        }
    }
  return best != NULL;
}

static bool
version_of_gcov (const struct output *out, unsigned major,
                 struct gcc_version *version)
{
  return out->options->find_gcov && out->options->find_gcov (major, version);
}

static unsigned
find_minor (struct output *out, unsigned major, struct diag *diag)
{
  struct gcc_version found;
  if ((version_of_producer (out, &found) && found.major == major)
      || (version_of_gcov (out, major, &found) && found.major == major)
      || (version_of_gcov (out, 0, &found) && found.major == major))
    return found.minor;

  diag_warn (diag,
             "no gcov of GCC %u is on PATH, so the files are for %u.%u; "
             "gcov objects to another minor release, so give yours in full, "
             "as in --gcc=%u.2",
             major, major, FIRST_MINOR, major);
  return FIRST_MINOR;
}

/* Any gcov can report on the program of an old *VERSION, since the notes are
   not the compiler's.  */
static void
choose_newer_gcov (const struct output *out, struct gcc_version *version,
                   struct diag *diag)
{
  struct gcc_version reader;
  if (!version_of_gcov (out, 0, &reader) || reader.major < GCC_OLDEST_WRITTEN)
    reader = (struct gcc_version){ FALLBACK_MAJOR, FALLBACK_MINOR };
  diag_note (diag,
             "GCC %u built the program; the coverage files are for the gcov "
             "of GCC %u.%u, which --gcc changes",
             version->major, reader.major, reader.minor);
  *version = reader;
}

bool
gcc_version_choose (struct output *out, bool for_gcov,
                    struct gcc_version *version, struct diag *diag)
{
  const struct output_options *options = out->options;
  const char *origin = "--gcc names";
  if (options->gcc_major)
    {
      *version
          = (struct gcc_version){ options->gcc_major, options->gcc_minor };
      if (for_gcov && !options->has_gcc_minor
          && version->major >= GCC_OLDEST_WRITTEN)
        version->minor = find_minor (out, version->major, diag);
    }
  else if (version_of_producer (out, version))
    {
      origin = "the program was built by";
      if (for_gcov && version->major < GCC_OLDEST_WRITTEN)
        choose_newer_gcov (out, version, diag);
    }
  else if (version_of_gcov (out, 0, version))
    origin = "the gcov on PATH is of";
  else
    return diag_error (diag, "GCC did not build the program, and no gcov is "
                             "on PATH; say with --gcc=VERSION which GCC will "
                             "read the output");

  if (version->major < GCC_OLDEST_WRITTEN)
    return diag_error (diag,
                       "%s GCC %u, but only the files of GCC %d and later can "
                       "be written; choose a newer reader with --gcc=VERSION",
                       origin, version->major, GCC_OLDEST_WRITTEN);
  if (for_gcov
      && (version->major > LARGEST_MAJOR || version->minor > LARGEST_MINOR))
    return diag_error (diag,
                       "%s GCC %u.%u, which a coverage file cannot name; give "
                       "--gcc the version that gcov --version prints",
                       origin, version->major, version->minor);
  if (version->major > GCC_NEWEST_KNOWN)
    diag_warn (diag, "%s GCC %u; its files are taken to be like GCC %d's",
               origin, version->major, GCC_NEWEST_KNOWN);
  return true;
}
