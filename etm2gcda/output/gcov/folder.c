/* The output folder of --gcov.  */

#include "config.h"

#include "etm2gcda/output/gcov/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "etm2gcda/output/gcov/encode.h"
#include "etm2gcda/output/output.h"
#include "gcov-io/support/paths.h"
#include "gcov-io/support/whole-file.h"

enum
{
  STEM_MAX = 200 /* Leaves room for a checksum and a suffix in 255 bytes.  */
};

/* Return PATH's base name without its suffix, in characters that are safe in
   any file system and on a command line.  The caller owns it.  */
static char *
plain_stem (const char *path)
{
  const char *base = paths_base_name (path);
  const char *dot = strrchr (base, '.');
  size_t length = dot && dot > base ? (size_t)(dot - base) : strlen (base);
  char *stem
      = length ? xstrndup (base, MIN (length, STEM_MAX)) : xstrdup ("_");
  for (char *c = stem; *c; c++)
    if (!isalnum ((unsigned char)*c) && (c == stem || !strchr (".-+", *c)))
      *c = '_';
  return stem;
}

/* Return STEM's number in FOLDED, where names that differ only in case are
   one, as they are on some file systems.  */
static size_t
folded_number (struct string_table *folded, const char *stem)
{
  char *lower = xstrdup (stem);
  for (char *c = lower; *c; c++)
    *c = tolower ((unsigned char)*c);
  size_t number = string_table_add (folded, lower);
  free (lower);
  return number;
}

/* Add to STEMS a name for each of the N REPORTS, in order.  Those that would
   share one get a checksum of their paths.  */
static void
choose_stems (struct string_table *stems, const struct coverage_unit *reports,
              size_t n)
{
  struct string_table folded = { 0 };
  size_t *uses = xcalloc (n, sizeof *uses);
  for (size_t i = 0; i < n; i++)
    {
      char *stem = plain_stem (reports[i].path);
      uses[folded_number (&folded, stem)]++;
      free (stem);
    }

  for (size_t i = 0; i < n; i++)
    {
      const char *path = reports[i].path;
      char *stem = plain_stem (path);
      if (uses[folded_number (&folded, stem)] == 1)
        string_table_add (stems, stem);
      for (uint32_t sum = crc32 (0, (const uint8_t *)path, strlen (path));
           stems->strings.n == i; sum++)
        {
          char *longer = xasprintf ("%s-%08" PRIx32, stem, sum);
          size_t n_taken = folded.strings.n;
          if (folded_number (&folded, longer) == n_taken)
            string_table_add (stems, longer);
          free (longer);
        }
      free (stem);
    }
  free (uses);
  string_table_fini (&folded);
}

/* Return whether PATH is a notes or data file that --gcov did not write.  */
static bool
is_foreign (const char *path)
{
  struct diag dropped = { 0 };
  struct whole_file file = { 0 };
  if (!whole_file_map (&file, path, &dropped))
    return false;

  struct gcno notes = { 0 };
  struct gcda counts = { 0 };
  bool foreign = false;
  if (gcno_read (&notes, file.data, file.size, &dropped))
    foreign = notes.functions.n > 0
              && notes.functions.items[0].cfg_checksum != OUTPUT_GCOV_MARK;
  else if (gcda_read (&counts, file.data, file.size, &dropped))
    foreign = counts.functions.n > 0
              && counts.functions.items[0].cfg_checksum != OUTPUT_GCOV_MARK;
  gcno_fini (&notes);
  gcda_fini (&counts);
  whole_file_fini (&file);
  return foreign;
}

/* Stage the SIZE BYTES, and free them.  */
static bool
write_file (struct staging *staging, const char *folder, const char *stem,
            const char *suffix, uint8_t *bytes, size_t size, struct diag *diag)
{
  char *path = xasprintf ("%s/%s%s", folder, stem, suffix);
  bool ok = is_foreign (path)
                ? diag_error_in (diag, path,
                                 "this comes from a compiler's coverage build "
                                 "and would be lost; give --gcov a folder of "
                                 "its own, or use --notes")
                : staging_write_within (staging, path, bytes, size, diag);
  free (path);
  free (bytes);
  return ok;
}

static bool
write_pair (struct staging *staging, const char *folder, const char *stem,
            const struct coverage_unit *report, uint32_t version,
            struct diag *diag)
{
  struct gcno notes;
  struct gcda counts;
  size_t size;
  report_encode (report, version, &notes, &counts);
  uint8_t *bytes = gcno_write (&notes, &size);
  bool ok = write_file (staging, folder, stem, ".gcno", bytes, size, diag);
  if (ok)
    {
      bytes = gcda_write (&counts, &size);
      ok = write_file (staging, folder, stem, ".gcda", bytes, size, diag);
    }
  gcno_fini (&notes);
  gcda_fini (&counts);
  return ok;
}

static bool
is_left_over (const char *name, const struct string_table *stems)
{
  const char *dot = strrchr (name, '.');
  if (!dot || (strcmp (dot, ".gcno") != 0 && strcmp (dot, ".gcda") != 0))
    return false;
  char *stem = xstrndup (name, dot - name);
  size_t number;
  bool found = string_table_find (stems, stem, &number);
  free (stem);
  return !found;
}

/* They are not removed: they may be another program's, put here on purpose. */
static void
warn_of_left_overs (const char *folder, const struct string_table *stems,
                    struct diag *diag)
{
  DIR *listing = opendir (folder);
  if (!listing)
    return;

  char *first = NULL;
  size_t n = 0;
  for (const struct dirent *entry; (entry = readdir (listing));)
    if (is_left_over (entry->d_name, stems)
        && (n++ == 0 || strcmp (entry->d_name, first) < 0))
      {
        free (first);
        first = xstrdup (entry->d_name);
      }
  closedir (listing);

  const char *subject = diag_set_file (diag, folder);
  if (first)
    diag_warn (diag,
               "%zu coverage file%s not from this run, such as %s; a report "
               "on the folder would include %s, so remove what is stale",
               n, n == 1 ? " here is" : "s here are", first,
               n == 1 ? "it" : "them");
  diag_set_file (diag, subject);
  free (first);
}

bool
folder_write (struct staging *staging, const char *folder,
              const struct coverage_unit *reports, size_t n_reports,
              uint32_t version, struct diag *diag)
{
  struct string_table stems = { 0 };
  choose_stems (&stems, reports, n_reports);
  bool ok = staging_make_folder (staging, folder, diag);
  for (size_t i = 0; ok && i < n_reports; i++)
    ok = write_pair (staging, folder, stems.strings.items[i], &reports[i],
                     version, diag);
  if (ok)
    warn_of_left_overs (folder, &stems, diag);
  string_table_fini (&stems);
  return ok;
}
