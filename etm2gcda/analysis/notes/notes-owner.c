/* An image, as the owner of notes.  */

#include "config.h"

#include "etm2gcda/analysis/notes/notes-owner.h"

#include "etm2gcda/analysis/notes/stale-check.h"
#include "etm2gcda/analysis/notes/candidates.h"

/* What is known of the notes of one unit.  */
struct unit_notes
{
  const char *path; /* The file that agrees with it, or NULL.  */
  char *refusal;    /* Why a file that has its name does not, or NULL.  */
};

struct notes_owner
{
  const struct image_profile *part;
  struct source_image *source;
  struct cfg_image *code;
  struct unit_index *index;
  struct link_time_code link_time;
  struct unit_notes *units; /* One for each unit of SOURCE.  */
};

struct notes_owner *
notes_owner_new (const struct source_set *set,
                 const struct image_profile *part, struct source_image *source,
                 struct diag *diag)
{
  struct notes_owner *image = xcalloc (1, sizeof *image);
  image->part = part;
  image->source = source;
  image->code = cfg_image_new (part);
  image->index = unit_index_new (set, source, cfg_image_symbols (image->code));
  image->units = xcalloc (source->units.n, sizeof *image->units);
  source_mark_folded (source);
  if (link_time_code_init (&image->link_time, source, diag))
    return image;
  notes_owner_free (image);
  return NULL;
}

void
notes_owner_free (struct notes_owner *image)
{
  if (!image)
    return;
  for (size_t i = 0; i < image->source->units.n; i++)
    free (image->units[i].refusal);
  free (image->units);
  link_time_code_fini (&image->link_time);
  unit_index_free (image->index);
  cfg_image_free (image->code);
  free (image);
}

static void
add_counts (const struct notes_owner *image,
            const struct unit_functions *functions, struct notes_file *file)
{
  struct counted_unit unit;
  counted_unit_init (&unit, functions, &image->link_time, image->part,
                     image->code);
  for (size_t i = 0; i < file->notes.functions.n; i++)
    {
      enum verdict verdict = counters_add (
          &unit, &file->notes.functions.items[i],
          file->counts.functions.items[i].counters.items[0].values);
      file->verdicts[i] = MAX (file->verdicts[i], verdict);
    }
  counted_unit_fini (&unit);
}

static void
note_difference (struct notes_owner *image, struct candidate candidate,
                 struct notes_file *file, const char *difference)
{
  char **refusal = candidate.is_certain
                       ? &file->refusal
                       : &image->units[candidate.unit->index].refusal;
  if (!*refusal && file->is_wanted)
    *refusal = xasprintf (
        "%s: these notes come from another compilation of %s than the one in "
        "%s: %s; rebuild with -g -ftest-coverage and trace that binary, or "
        "keep other builds out of the --notes folder",
        file->path, candidate.unit->name, image->part->path, difference);
}

/* Give FILE to CANDIDATE if they agree and it has no notes yet.  Set *TAKEN to
   whether that was so.  */
static bool
try_candidate (struct notes_owner *image, struct candidate candidate,
               struct notes_file *file, bool *taken, struct diag *diag)
{
  struct unit_functions functions;
  if (!unit_functions_init (&functions, image->source, candidate.unit,
                            cfg_image_symbols (image->code), &image->link_time,
                            diag))
    {
      unit_functions_fini (&functions);
      return false;
    }

  struct unit_notes *owner = &image->units[candidate.unit->index];
  char *difference = stale_check (&file->notes, &functions);
  if (difference)
    note_difference (image, candidate, file, difference);
  else if (owner->path)
    file->twin = owner->path;
  else
    {
      owner->path = file->path;
      *taken = file->is_linked = true;
      if (file->is_wanted)
        add_counts (image, &functions, file);
    }
  free (difference);
  unit_functions_fini (&functions);
  return true;
}

bool
notes_owner_claim (struct notes_owner *image, struct notes_file *file,
                   struct diag *diag)
{
  struct candidates candidates = { 0 };
  bool taken = false;
  bool ok = candidates_find (&candidates, image->index, &file->notes,
                             file->path, diag);
  for (size_t i = 0; ok && !taken && i < candidates.all.n; i++)
    ok = try_candidate (image, candidates.all.items[i], file, &taken, diag);
  VEC_FINI (&candidates.all);
  return ok;
}

const char *
notes_owner_notes_of (const struct notes_owner *image,
                      const struct source_unit *unit, const char **refusal)
{
  *refusal = image->units[unit->index].refusal;
  return image->units[unit->index].path;
}
