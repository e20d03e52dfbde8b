/* The notes under one folder, and their counts in all the images of a run.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-set.h"

#include "etm2gcda/analysis/notes/notes-files.h"

bool
notes_set_open (struct notes_set *set, struct diag *diag)
{
  for (size_t i = 0; i < set->n_images; i++)
    {
      struct notes_owner *owner = notes_owner_new (
          set->sources, set->images[i].part, set->images[i].source, diag);
      if (!owner)
        return false;
      VEC_PUSH (&set->owners, owner);
    }
  return true;
}

void
notes_set_fini (struct notes_set *set)
{
  for (size_t i = 0; i < set->owners.n; i++)
    notes_owner_free (set->owners.items[i]);
  VEC_FINI (&set->owners);
}

static void
apply_filter (const struct notes_set *set, struct notes_file *file)
{
  file->is_kept = xcalloc (file->notes.functions.n, sizeof *file->is_kept);
  for (size_t i = 0; i < file->notes.functions.n; i++)
    {
      char *path = source_set_path (set->sources, file->notes.cwd,
                                    file->notes.functions.items[i].file);
      file->is_kept[i] = path_filter_keeps (set->filter, path);
      file->is_wanted |= file->is_kept[i];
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

bool
notes_set_count (struct notes_set *set, const char *path,
                 struct notes_file *file, struct diag *diag)
{
  *file = (struct notes_file){ .path = path };
  if (!set->first_path)
    set->first_path = path;
  if (!notes_files_read (&file->notes, path, "--notes", diag))
    return false;
  if (!notes_files_has_compiled_code (&file->notes))
    return true;

  file->verdicts = xcalloc (file->notes.functions.n, sizeof *file->verdicts);
  apply_filter (set, file);
  if (file->is_wanted)
    start_counts (file);
  for (size_t i = 0; i < set->owners.n; i++)
    if (!notes_owner_claim (set->owners.items[i], file, diag))
      return false;
  set->n_files++;
  set->n_wanted_files += file->is_wanted;
  set->n_linked_files += file->is_linked;
  if (file->refusal && !file->is_linked && !file->twin)
    return diag_error (diag, "%s", file->refusal);
  return true;
}

void
notes_file_fini (struct notes_file *file)
{
  gcno_fini (&file->notes);
  gcda_fini (&file->counts);
  free (file->verdicts);
  free (file->is_kept);
  free (file->refusal);
}

/* Look at the units of image NUMBER that should have notes and have none.  */
static bool
check_leftover_units (const struct notes_set *set, size_t number,
                      struct diag *diag)
{
  const struct image_with_dwarf *image = &set->images[number];
  const struct source_unit *first = NULL;
  size_t n_units = 0;
  for (size_t i = 0; i < image->source->units.n; i++)
    {
      const struct source_unit *unit = image->source->units.items[i];
      const char *refusal;
      if (notes_owner_notes_of (set->owners.items[number], unit, &refusal)
          || !unit->compiler.writes_notes)
        continue;
      if (refusal)
        return diag_error (diag, "%s", refusal);
      if (unit->ranges.n > 0 && !source_unit_is_link_time (unit)
          && path_filter_keeps (set->filter, unit->path) && n_units++ == 0)
        first = unit;
    }
  if (first)
    diag_warn (diag,
               "%s: %s has no notes for %zu of the units that were built with "
               "-ftest-coverage, such as %s; they are not in the report",
               image->part->path, set->folder, n_units, first->name);
  return true;
}

bool
notes_set_check (const struct notes_set *set, struct diag *diag)
{
  if (set->n_files == 0)
    return diag_error_in (diag, set->folder,
                          "no " NOTES_SUFFIX " file that a compiler wrote is "
                          "under this folder; build with -g -ftest-coverage, "
                          "or use --gcov, which needs none");
  if (set->n_wanted_files == 0)
    return diag_error_in (diag, set->folder,
                          "--include and --exclude leave none of the notes");
  for (size_t i = 0; i < set->n_images; i++)
    if (!check_leftover_units (set, i, diag))
      return false;
  if (set->n_linked_files == 0)
    return diag_error_in (diag, set->first_path,
                          "neither these notes nor any others under %s are of "
                          "a unit in %s; name the folder of its objects",
                          set->folder,
                          set->n_images > 1 ? "the images"
                                            : set->images[0].part->path);
  return true;
}
