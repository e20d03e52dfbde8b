/* Finding and reading the .gcno files that a compiler left in a build.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-files.h"

#include <errno.h>
#include <fts.h>

#include "gcov-io/support/whole-file.h"

void
file_paths_fini (file_paths *paths)
{
  for (size_t i = 0; i < paths->n; i++)
    free (paths->items[i]);
  VEC_FINI (paths);
}

bool
notes_files_is_notes (const char *name)
{
  const char *dot = strrchr (name, '.');
  return dot && strcmp (dot, NOTES_SUFFIX) == 0;
}

static int
compare_paths (const void *left, const void *right)
{
  return strcmp (*(char *const *)left, *(char *const *)right);
}

static bool
cannot_look (const char *folder, int error, struct diag *diag)
{
  return diag_error_in (diag, folder, "cannot look for notes here: %s",
                        strerror (error));
}

bool
notes_files_find (file_paths *paths, const char *folder,
                  bool (*is_wanted) (const char *name), struct diag *diag)
{
  char *roots[] = { xstrdup (folder), NULL };
  FTS *tree
      = fts_open (roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
  bool ok = tree || cannot_look (folder, errno, diag);
  for (FTSENT *entry; ok && (entry = fts_read (tree));)
    {
      bool is_root = entry->fts_level == FTS_ROOTLEVEL;
      if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP)
        continue;
      if (is_root || entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        ok = cannot_look (entry->fts_path,
                          entry->fts_errno ? entry->fts_errno : ENOTDIR, diag);
      else if (is_wanted (entry->fts_name))
        VEC_PUSH (paths, xstrdup (entry->fts_path));
    }
  if (tree)
    fts_close (tree);
  free (roots[0]);
  VEC_SORT (paths, compare_paths);
  return ok;
}

static bool
check_notes (const struct gcno *notes, const char *option, struct diag *diag)
{
  unsigned major = gcov_version_major (notes->version);
  if (major < GCC_OLDEST_WRITTEN)
    return diag_error (diag,
                       "these notes have the format of GCC %u, and %s needs "
                       "GCC %d or later%s",
                       major, option, GCC_OLDEST_WRITTEN,
                       strcmp (option, "--notes") == 0 ? "; use --gcov" : "");
  for (size_t i = 0; i < notes->functions.n; i++)
    if (notes->functions.items[i].n_blocks <= GCNO_EXIT_BLOCK)
      return diag_error (diag,
                         "the function %s has no flow graph; the file is cut "
                         "or damaged, so compile its source again",
                         notes->functions.items[i].name);
  return true;
}

bool
notes_files_read (struct gcno *notes, const char *path, const char *option,
                  struct diag *diag)
{
  struct whole_file bytes = { 0 };
  const char *subject = diag_set_file (diag, path);
  bool ok = whole_file_map (&bytes, path, diag)
            && gcno_read (notes, bytes.data, bytes.size, diag)
            && check_notes (notes, option, diag);
  whole_file_fini (&bytes);
  diag_set_file (diag, subject);
  return ok;
}

bool
notes_files_has_compiled_code (const struct gcno *notes)
{
  return notes->functions.n > 0
         && notes->functions.items[0].cfg_checksum != NOTES_OWN_CHECKSUM;
}

char *
notes_files_data_path (const char *path)
{
  return xasprintf ("%.*s.gcda", (int)(strlen (path) - strlen (NOTES_SUFFIX)),
                    path);
}
