/* --notes: a .gcda beside each .gcno that the compiler wrote.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-files.h"
#include "etm2gcda/analysis/notes/stale-check.h"
#include "etm2gcda/analysis/path-filter.h"
#include "etm2gcda/output/images-with-dwarf.h"
#include "etm2gcda/output/notes/match-report.h"

struct job
{
  struct output *out;
  const char *folder;
  file_paths paths; /* The notes files under FOLDER.  */
  struct images_with_dwarf described;
  VEC (struct linked *) images; /* One for each of DESCRIBED.  */
  struct verdicts verdicts;
  size_t n_compiler_files; /* Those that a compiler wrote for some code.  */
  size_t n_linked_files;
};

static bool
open_images (struct job *job, struct diag *diag)
{
  if (!images_with_dwarf_open (&job->described, job->out, diag))
    return false;
  for (size_t i = 0; i < job->described.all.n; i++)
    {
      const struct image_with_dwarf *image = &job->described.all.items[i];
      struct linked *linked
          = linked_new (job->out->sources, image->part, image->source, diag);
      if (!linked)
        return false;
      VEC_PUSH (&job->images, linked);
    }
  return true;
}

/* Set KEPT, for each function of FILE, to whether the filters keep it.  */
static void
apply_filters (const struct job *job, struct notes_file *file, bool *kept)
{
  for (size_t i = 0; i < file->notes.functions.n; i++)
    {
      char *path = source_set_path (job->out->sources, file->notes.cwd,
                                    file->notes.functions.items[i].file);
      kept[i] = path_filter_keeps (&job->out->options->filter, path);
      file->is_wanted |= kept[i];
      free (path);
    }
}

/* Give FILE the counts of a unit that never ran.  */
static void
start_counts (struct notes_file *file)
{
  const struct gcno *notes = &file->notes;
  file->counts = (struct gcda){ .version = notes->version,
                                .stamp = notes->stamp,
                                .checksum = notes->checksum,
                                .big_endian = notes->big_endian };
  for (size_t i = 0; i < notes->functions.n; i++)
    {
      const struct gcno_function *function = &notes->functions.items[i];
      gcda_add_counters (gcda_add_function (&file->counts, function->ident,
                                            function->line_checksum,
                                            function->cfg_checksum),
                         GCDA_COUNTER_ARCS, gcno_count_counters (function));
    }
}

static bool
write_counts (struct job *job, struct notes_file *file, struct diag *diag)
{
  char *path = notes_files_data_path (file->path);
  size_t size;
  gcda_summarize (&file->counts);
  uint8_t *bytes = gcda_write (&file->counts, &size);
  bool ok = staging_write_within (job->out->staging, path, bytes, size, diag);
  free (bytes);
  free (path);
  return ok;
}

/* Count FILE, which has been read, in every image, and write the result.  */
static bool
count_file (struct job *job, struct notes_file *file, struct diag *diag)
{
  bool *kept = xcalloc (file->notes.functions.n, sizeof *kept);
  file->verdicts = xcalloc (file->notes.functions.n, sizeof *file->verdicts);
  apply_filters (job, file, kept);
  if (file->is_wanted)
    start_counts (file);

  bool ok = true;
  for (size_t i = 0; ok && i < job->images.n; i++)
    ok = linked_claim (job->images.items[i], file, diag);
  job->n_linked_files += file->is_linked;
  if (ok && file->refusal && !file->is_linked && !file->twin)
    ok = diag_error (diag, "%s", file->refusal);
  if (ok && file->is_wanted)
    {
      verdicts_add (&job->verdicts, file, kept, diag);
      ok = write_counts (job, file, diag);
    }
  free (kept);
  return ok;
}

static bool
convert (struct job *job, const char *path, struct diag *diag)
{
  struct notes_file file = { .path = path };
  bool ok = notes_files_read (&file.notes, path, "--notes", diag);
  if (ok && notes_files_has_compiled_code (&file.notes))
    {
      job->n_compiler_files++;
      ok = count_file (job, &file, diag);
    }
  gcno_fini (&file.notes);
  gcda_fini (&file.counts);
  free (file.verdicts);
  free (file.refusal);
  return ok;
}

/* Look at the units of image NUMBER that should have notes and have none.  */
static bool
check_leftover_units (struct job *job, size_t number, struct diag *diag)
{
  const struct image_with_dwarf *image = &job->described.all.items[number];
  const struct source_unit *first = NULL;
  size_t n_units = 0;
  for (size_t i = 0; i < image->source->units.n; i++)
    {
      const struct source_unit *unit = image->source->units.items[i];
      const char *refusal;
      if (linked_notes_of (job->images.items[number], unit, &refusal)
          || !stale_check_expects_notes (unit))
        continue;
      if (refusal)
        return diag_error (diag, "%s", refusal);
      if (unit->ranges.n > 0 && !source_unit_is_link_time (unit)
          && path_filter_keeps (&job->out->options->filter, unit->path)
          && n_units++ == 0)
        first = unit;
    }
  if (first)
    diag_warn (diag,
               "%s: %s has no notes for %zu of the units that were built with "
               "-ftest-coverage, such as %s; they are not in the report",
               image->part->path, job->folder, n_units, first->name);
  return true;
}

static bool
conclude (struct job *job, struct diag *diag)
{
  if (job->n_compiler_files == 0)
    return diag_error_in (diag, job->folder,
                          "no " NOTES_SUFFIX " file that a compiler wrote is "
                          "under this folder; build with -g -ftest-coverage, "
                          "or use --gcov, which needs none");
  if (job->verdicts.n_files == 0)
    return diag_error_in (diag, job->folder,
                          "--include and --exclude leave none of the notes");
  for (size_t i = 0; i < job->images.n; i++)
    if (!check_leftover_units (job, i, diag))
      return false;
  if (job->n_linked_files == 0)
    return diag_error_in (diag, job->paths.items[0],
                          "neither these notes nor any others under %s are of "
                          "a unit in %s; name the folder of its objects",
                          job->folder,
                          job->images.n > 1
                              ? "the images"
                              : job->described.all.items[0].part->path);
  json_object_set_new (job->out->stats, "notes",
                       verdicts_conclude (&job->verdicts, diag));
  return true;
}

bool
output_notes (struct output *out, const char *path, struct diag *diag)
{
  struct job job = { .out = out, .folder = path };
  bool ok = notes_files_find (&job.paths, path, notes_files_is_notes, diag)
            && open_images (&job, diag);
  for (size_t i = 0; ok && i < job.paths.n; i++)
    ok = convert (&job, job.paths.items[i], diag);
  ok = ok && conclude (&job, diag);

  verdicts_fini (&job.verdicts);
  for (size_t i = 0; i < job.images.n; i++)
    linked_free (job.images.items[i]);
  VEC_FINI (&job.images);
  VEC_FINI (&job.described.all);
  file_paths_fini (&job.paths);
  return ok;
}
