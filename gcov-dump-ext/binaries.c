/* The ELF files that a trace profile names.  */

#include "config.h"

#include "gcov-dump-ext/binaries.h"

#include <string.h>
#include <unistd.h>

#include "etm2gcda/profile/load.h"
#include "gcov-dump-ext/sources.h"

static bool
open_given (struct binaries *binaries, const struct dump *dump)
{
  const path_options *paths = &dump->options->elf_files;
  for (size_t i = 0; i < paths->n; i++)
    {
      const struct image *image = image_set_adopt (
          &binaries->images, image_open_elf (paths->items[i], dump->diag));
      if (!image)
        return false;
      image_set_give (&binaries->images,
                      (struct given_image){ .image = image });
    }
  return true;
}

/* If the file PATH is the build of STORED, give it to BINARIES and return
   true.  */
static bool
give_if_same (struct binaries *binaries, const char *path,
              const struct trace_image *stored)
{
  struct image_id id = { .build_id_size = stored->build_id_size,
                         .code_hash = stored->code_hash };
  memcpy (id.build_id, stored->build_id, stored->build_id_size);
  struct diag unheard = { 0 };
  struct image *image = image_open_elf (path, &unheard);
  if (!image || !image_id_same (&image->id, &id))
    {
      image_free (image);
      return false;
    }
  image_set_give (&binaries->images,
                  (struct given_image){
                      .image = image_set_adopt (&binaries->images, image) });
  return true;
}

/* A profile is often read from another folder than it was written in, or is
   kept together with its ELF file.  So seek each image of FILE that is not at
   its path from the folder of the profile, and then in that folder.  */
static void
seek_beside_profile (struct binaries *binaries, const struct dump *dump,
                     const struct trace_profile *file)
{
  char *folder = paths_folder (dump->name);
  for (size_t i = 0; i < file->images.n; i++)
    {
      const struct trace_image *stored = &file->images.items[i];
      if (stored->missing || access (stored->path, F_OK) == 0)
        continue;
      char *path = paths_join (folder, stored->path);
      char *beside = paths_join (folder, paths_base_name (stored->path));
      if (!give_if_same (binaries, path, stored))
        give_if_same (binaries, beside, stored);
      free (beside);
      free (path);
    }
  free (folder);
}

/* Return the prefix map that leads from the path FROM to the path TO, with as
   short an OLD as will do.  The caller owns it.  */
static char *
map_between (const char *from, const char *to)
{
  size_t from_end = strlen (from), to_end = strlen (to);
  size_t from_kept = from_end, to_kept = to_end;
  for (; from_end > 0 && to_end > 0 && from[from_end - 1] == to[to_end - 1];
       from_end--, to_end--)
    if ((from_end == 1 || from[from_end - 2] == '/')
        && (to_end == 1 || to[to_end - 2] == '/'))
      {
        from_kept = from_end - 1;
        to_kept = to_end - 1;
      }
  return xasprintf ("%.*s=%.*s", (int)from_kept, from, (int)to_kept, to);
}

/* The paths in a profile have been through the prefix maps of the run that
   wrote it, and those in the DWARF have not.  Add the maps that make the DWARF
   of PART name the files that its stored rows do.  PLAIN has no maps.  */
static void
infer_maps (struct binaries *binaries, const struct dump_options *options,
            struct source_set *plain, const struct image_profile *part)
{
  struct diag unheard = { 0 };
  struct source_image *source
      = source_set_open (plain, part->image, NULL, &unheard);
  path_options *maps = &binaries->source_options.prefix_maps;
  struct u64_map seen = { 0 };
  for (size_t i = 0; source && i < part->stored.rows.n; i++)
    {
      const struct stored_row *stored = &part->stored.rows.items[i];
      const struct source_row *row;
      if ((*u64_map_at (&seen, pointer_key (stored->file)))++
          || !source_find_row (source, stored->start, &row, &unheard) || !row)
        continue;
      char *wanted = sources_locate (options, stored->file);
      char *found = paths_resolve (maps, NULL, row->file);
      if (strcmp (wanted, found) != 0)
        {
          char *map = map_between (row->file, wanted);
          VEC_PUSH (&binaries->inferred_maps, map);
          VEC_PUSH (maps, map);
        }
      free (found);
      free (wanted);
    }
  u64_map_fini (&seen);
}

static void
open_sources (struct binaries *binaries, const struct dump_options *options)
{
  struct source_options *wanted = &binaries->source_options;
  wanted->sysroot = options->sysroot;
  wanted->debug_dirs = options->debug_dirs;
  binaries->sources = source_set_new (wanted);
  for (size_t i = 0; i < options->prefix_maps.n; i++)
    VEC_PUSH (&wanted->prefix_maps, options->prefix_maps.items[i]);
  for (size_t i = 0; i < binaries->profile.images.n; i++)
    infer_maps (binaries, options, binaries->sources,
                binaries->profile.images.items[i]);
  if (wanted->prefix_maps.n)
    {
      source_set_free (binaries->sources);
      binaries->sources = source_set_new (wanted);
    }
}

/* Add PART to the described ones, or say why its lines are not exact.  */
static void
describe_part (struct binaries *binaries, const struct image_profile *part,
               struct diag *diag)
{
  struct diag fault = { 0 };
  struct source_image *source
      = source_set_open (binaries->sources, part->image, NULL, &fault);
  if (source)
    VEC_PUSH (&binaries->described, (struct image_with_dwarf){ part, source });
  else if (part->stored.rows.n)
    diag_warn (diag,
               "%s; its lines show the count of their busiest instruction, "
               "which is not coverage",
               fault.message);
}

bool
binaries_init (struct binaries *binaries, const struct dump *dump,
               const struct trace_profile *file)
{
  *binaries = (struct binaries){ .images.sysroot = dump->options->sysroot };
  if (!open_given (binaries, dump))
    return false;
  if (!dump->options->elf_files.n)
    seek_beside_profile (binaries, dump, file);
  /* A file of Google's names no image.  */
  if (file->format
      && (!profile_add_stored (&binaries->profile, &binaries->images, file,
                               dump->diag)
          || !profile_check_given (&binaries->profile, &binaries->images,
                                   dump->diag)))
    return false;
  profile_seal (&binaries->profile);
  open_sources (binaries, dump->options);
  for (size_t i = 0; i < binaries->profile.images.n; i++)
    if (binaries->profile.images.items[i]->instructions)
      describe_part (binaries, binaries->profile.images.items[i], dump->diag);
  return true;
}

void
binaries_fini (struct binaries *binaries)
{
  VEC_FINI (&binaries->described);
  source_set_free (binaries->sources);
  VEC_FINI (&binaries->source_options.prefix_maps);
  for (size_t i = 0; i < binaries->inferred_maps.n; i++)
    free (binaries->inferred_maps.items[i]);
  VEC_FINI (&binaries->inferred_maps);
  profile_fini (&binaries->profile);
  image_set_fini (&binaries->images);
}

bool
binaries_describe (const struct binaries *binaries,
                   const struct image_profile *part)
{
  for (size_t i = 0; i < binaries->described.n; i++)
    if (binaries->described.items[i].part == part)
      return true;
  return false;
}
