/* --notes: a .gcda beside each .gcno that the compiler wrote.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-files.h"
#include "etm2gcda/analysis/notes/notes-set.h"
#include "etm2gcda/output/images-with-dwarf.h"
#include "etm2gcda/output/notes/match-report.h"

static bool
write_counts (struct output *out, struct notes_file *file, struct diag *diag)
{
  char *path = notes_files_data_path (file->path);
  size_t size;
  gcda_summarize (&file->counts);
  uint8_t *bytes = gcda_write (&file->counts, &size);
  bool ok = staging_write_within (out->staging, path, bytes, size, diag);
  free (bytes);
  free (path);
  return ok;
}

/* Stage the data file of each of PATHS, which are the notes of SET.  */
static bool
write_files (struct output *out, struct notes_set *set,
             const file_paths *paths, struct diag *diag)
{
  struct match_report report = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < paths->n; i++)
    {
      struct notes_file file;
      ok = notes_set_count (set, paths->items[i], &file, diag);
      if (ok && file.is_wanted)
        {
          match_report_add (&report, &file, diag);
          ok = write_counts (out, &file, diag);
        }
      notes_file_fini (&file);
    }
  ok = ok && notes_set_check (set, diag);
  if (ok)
    json_object_set_new (out->stats, "notes",
                         match_report_conclude (&report, diag));
  match_report_fini (&report);
  return ok;
}

bool
output_notes (struct output *out, const char *path, struct diag *diag)
{
  file_paths paths = { 0 };
  struct images_with_dwarf images = { 0 };
  bool ok = notes_files_find (&paths, path, notes_files_is_notes, diag)
            && images_with_dwarf_open (&images, out, diag);
  struct notes_set set = { .folder = path,
                           .sources = out->sources,
                           .filter = &out->options->filter,
                           .images = images.all.items,
                           .n_images = images.all.n };
  ok = ok && notes_set_open (&set, diag)
       && write_files (out, &set, &paths, diag);
  notes_set_fini (&set);
  VEC_FINI (&images.all);
  file_paths_fini (&paths);
  return ok;
}
