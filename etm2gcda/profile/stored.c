/* What trace profiles say of an image, beside its counts.  */

#include "config.h"

#include "etm2gcda/profile/stored.h"

#include <string.h>

void
stored_image_fini (struct stored_image *stored)
{
  free (stored->name.path);
  VEC_FINI (&stored->rows);
  index_map_fini (&stored->row_index);
  string_table_fini (&stored->files);
  image_free (stored->placeholder);
  free (stored->sought_path);
}

void
stored_image_copy (struct stored_image *copy,
                   const struct stored_image *stored)
{
  if (stored->name.path)
    stored_name_add (&copy->name, stored->name.path, &stored->name.id);
  for (size_t i = 0; i < stored->rows.n; i++)
    stored_image_add_row (copy, stored->rows.items[i]);
  copy->events = stored->events;
  copy->has_conflict = stored->has_conflict;
  copy->has_anonymous_build = stored->has_anonymous_build;
}

void
stored_image_drop_rows (struct stored_image *stored)
{
  VEC_FINI (&stored->rows);
  index_map_fini (&stored->row_index);
  stored->expected_row = 0;
  stored->has_conflict = false;
}

static int
compare_rows (const struct stored_row *a, const struct stored_row *b)
{
  int order = a->file == b->file ? 0 : strcmp (a->file, b->file);
  if (!order)
    order = COMPARE (a->line, b->line);
  if (!order)
    order = COMPARE (a->discriminator, b->discriminator);
  if (!order)
    order = COMPARE (a->end, b->end);
  return order ? order : COMPARE (a->flags, b->flags);
}

void
stored_image_add_row (struct stored_image *stored, struct stored_row row)
{
  /* Profiles of one build list much the same rows, in the same order.  */
  size_t index = stored->expected_row;
  if (index >= stored->rows.n || stored->rows.items[index].start != row.start)
    index = index_map_intern (&stored->row_index, row.start, stored->rows.n);
  if (index == stored->rows.n)
    VEC_PUSH (&stored->rows, row);
  stored->expected_row = index + 1;

  struct stored_row *kept = &stored->rows.items[index];
  stored->has_conflict |= row.line != kept->line;
  if (compare_rows (&row, kept) < 0)
    *kept = row;
}

void
stored_name_add (struct stored_name *name, const char *path,
                 const struct image_id *id)
{
  if (!name->path || strcmp (path, name->path) < 0)
    {
      free (name->path);
      name->path = xstrdup (path);
    }
  /* One build ID may be longer only by perf's padding.  */
  struct image_id *own = &name->id;
  if (id->build_id_size
      && (!own->build_id_size || id->build_id_size < own->build_id_size))
    {
      memset (own->build_id, 0, sizeof own->build_id);
      memcpy (own->build_id, id->build_id, id->build_id_size);
      own->build_id_size = id->build_id_size;
    }
  if (id->code_hash && (!own->code_hash || id->code_hash < own->code_hash))
    own->code_hash = id->code_hash;
}
