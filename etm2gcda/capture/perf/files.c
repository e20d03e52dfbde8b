/* Find the images that a recording maps, and work out where they lie.  */

#include "config.h"

#include "etm2gcda/capture/perf/files.h"

#include <string.h>

#include "gcov-io/support/paths.h"

enum
{
  MISC_MMAP_DATA = 1 << 13,
  MISC_MMAP_BUILD_ID = 1 << 14,
  /* The size of the field of an MMAP2 record that holds the device and inode,
     or else a size word and the build ID.  */
  FILE_IDENTITY_SIZE = 24,
  PROT_EXECUTE = 4
};

void
perf_files_init (struct perf_files *files, const struct perf_header *header,
                 struct image_set *images)
{
  *files = (struct perf_files){ .header = header, .images = images };
}

void
perf_files_fini (struct perf_files *files)
{
  string_table_fini (&files->names);
  VEC_FINI (&files->build_ids);
  index_map_fini (&files->build_id_index);
  index_map_fini (&files->found_index);
  VEC_FINI (&files->found);
}

/* Return the index of the build ID in IDENTITY, or NO_INDEX if it is empty. */
static size_t
add_build_id (struct perf_files *files, const uint8_t *identity)
{
  struct image_id id
      = { .build_id_size = MIN (identity[0], PERF_BUILD_ID_SIZE) };
  if (id.build_id_size == 0)
    return NO_INDEX;
  memcpy (id.build_id, identity + sizeof (uint32_t), id.build_id_size);
  uint64_t low = load_le64 (id.build_id), high = load_le64 (id.build_id + 8);
  size_t index = index_map_get_pair (&files->build_id_index, low, high);
  if (index == NO_INDEX
      || !image_id_same (&id, &files->build_ids.items[index]))
    {
      index = files->build_ids.n;
      index_map_set_pair (&files->build_id_index, low, high, index);
      VEC_PUSH (&files->build_ids, id);
    }
  return index;
}

bool
perf_files_read (struct perf_files *files, struct perf_record *record,
                 int32_t *pid, struct file_map *map, struct diag *diag)
{
  struct cursor *in = &record->body;
  const uint8_t *identity = NULL;
  uint64_t size;
  uint32_t protection = 0;
  *map = (struct file_map){ .build_id = NO_INDEX };
  if (!perf_read_id (in, pid, diag) || !cursor_skip (in, sizeof *pid, diag)
      || !cursor_u64 (in, &map->start, diag) || !cursor_u64 (in, &size, diag)
      || !cursor_u64 (in, &map->file_offset, diag))
    return false;
  if (record->type == RECORD_MMAP2
      && !(cursor_bytes (in, FILE_IDENTITY_SIZE, &identity, diag)
           && cursor_u32 (in, &protection, diag)
           && cursor_skip (in, sizeof (uint32_t), diag)))
    return false;

  map->end = map->start;
  if (record->misc & MISC_MMAP_DATA || perf_is_foreign (record->misc)
      || (protection && !(protection & PROT_EXECUTE)))
    return true;
  map->end += MIN (size, UINT64_MAX - map->start);
  char *path = perf_text (*in);
  map->path = string_table_add (&files->names, path);
  free (path);
  if (identity && record->misc & MISC_MMAP_BUILD_ID)
    map->build_id = add_build_id (files, identity);
  if (map->build_id != NO_INDEX)
    image_set_claim (files->images, perf_files_path (files, map),
                     &files->build_ids.items[map->build_id]);
  return true;
}

const struct image_id *
perf_files_build (const struct perf_files *files, const struct file_map *map,
                  const char *name)
{
  return map->build_id != NO_INDEX ? &files->build_ids.items[map->build_id]
                                   : perf_header_build (files->header, name);
}

const struct image *
perf_files_given (const struct perf_files *files, const char *prefix,
                  const struct image_id *id)
{
  for (size_t i = 0; i < files->images->given.n; i++)
    {
      const struct image *image = files->images->given.items[i].image;
      if (strncmp (paths_base_name (image->path), prefix, strlen (prefix)) == 0
          && (!id || image_id_same (id, &image->id)))
        return image;
    }
  return NULL;
}

/* Return whether PATH is the kernel's name for memory without a file.  */
static bool
is_anonymous (const char *path)
{
  return !*path || strncmp (path, "//anon", 6) == 0
         || (path[0] == '[' && strncmp (path, "[vdso", 5) != 0);
}

static const struct image *
locate (struct perf_files *files, const struct file_map *map, const char *path,
        struct diag *diag)
{
  const struct image_id *id = perf_files_build (files, map, path);
  const struct image *image = NULL;
  if (is_anonymous (path))
    return image_set_adopt (files->images, image_new_missing (path, NULL));
  for (; files->n_claimed < files->header->ids.n; files->n_claimed++)
    image_set_claim (files->images,
                     files->header->paths.strings.items[files->n_claimed],
                     &files->header->ids.items[files->n_claimed]);
  if (path[0] == '[')
    image = perf_files_given (files, "vdso", id);
  image = image ? image : image_set_locate (files->images, path, id, diag);

  /* Without a build ID, the search may have found this machine's own.  */
  bool on_arm = files->header->events.on_arm;
  if (!image || image->kind != IMAGE_ELF || id
      || on_arm == image_is_arm (image) || !(on_arm || files->header->arch))
    return image;
  diag_warn (
      diag,
      "%s is for another kind of CPU than the recording, and is not used",
      image->path);
  return image_set_adopt (files->images, image_new_missing (path, NULL));
}

const struct image *
perf_files_image (struct perf_files *files, const struct file_map *map,
                  struct diag *diag)
{
  /* A 64-bit kernel has another vDSO, of the same name, for 32-bit tasks.  */
  size_t path = map->path;
  if (map->end <= UINT32_MAX
      && !strcmp (perf_files_path (files, map), "[vdso]")
      && perf_header_build (files->header, "[vdso32]"))
    path = string_table_add (&files->names, "[vdso32]");

  size_t index = index_map_intern_pair (&files->found_index, path,
                                        map->build_id, files->found.n);
  if (index == files->found.n)
    {
      const struct image *image
          = locate (files, map, files->names.strings.items[path], diag);
      VEC_PUSH (&files->found, image);
    }
  return files->found.items[index];
}

/* Add to LIST what MAP shows of IMAGE's segments that are EXECUTABLE, or are
   not.  A page of the file may hold the ends of two segments, each with its
   own bias, so the mapping's offset alone does not give the addresses.  */
static void
place_segments (const struct image *image, const struct file_map *map,
                bool executable, struct mapping_list *list)
{
  uint64_t file_end = map->file_offset + (map->end - map->start);
  for (size_t i = 0; i < image->segments.n; i++)
    {
      const struct image_segment *segment = &image->segments.items[i];
      uint64_t from = MAX (segment->file_offset, map->file_offset);
      uint64_t to = MIN (segment->file_offset + segment->size, file_end);
      uint64_t shift = map->start - map->file_offset;
      if (segment->executable == executable && from < to)
        VEC_PUSH (&list->all, (struct mapping){ from + shift, to + shift,
                                                segment->file_offset + shift
                                                    - segment->link_addr,
                                                image });
    }
}

bool
perf_files_place (struct perf_files *files, const struct file_map *map,
                  struct mapping_list *list, struct diag *diag)
{
  const struct image *image = perf_files_image (files, map, diag);
  if (!image)
    return false;
  list->all.n = 0;
  place_segments (image, map, true, list);
  if (list->all.n == 0)
    place_segments (image, map, false, list);
  if (list->all.n)
    return true;

  /* What was there before is gone all the same.  */
  const char *path = perf_files_path (files, map);
  if (image->kind != IMAGE_MISSING)
    image = image_set_adopt (files->images, image_new_missing (path, NULL));
  uint64_t bias = is_anonymous (path) ? 0 : map->start - map->file_offset;
  VEC_PUSH (&list->all, (struct mapping){ map->start, map->end, bias, image });
  return true;
}
