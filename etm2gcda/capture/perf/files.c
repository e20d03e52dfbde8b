/* Find the images that a recording maps, and work out where they lie.  */

#include "config.h"

#include "etm2gcda/capture/perf/files.h"

#include <string.h>

#include "etm2gcda/image/running-copy.h"
#include "gcov-io/support/paths.h"

enum
{
  MISC_MMAP_DATA = 1 << 13,
  MISC_MMAP_BUILD_ID = 1 << 14,
  /* The size of the field of an MMAP2 record that holds the device and inode,
     or else a size word and the build ID.  */
  FILE_IDENTITY_SIZE = 24,
  PROT_EXECUTE = 4,
  FLAG_HUGETLB = 0x40000
};

/* The kernel adds this to the path of a file that has lost its name.  */
static const char deleted_suffix[] = " (deleted)";
static const char anonymous_path[] = "//anon";

/* In place of a build ID's index: the file has since lost its path.  */
#define REPLACED_BUILD (NO_INDEX - 1)

struct latest_file
{
  struct file_identity identity;
  struct perf_time when; /* When it was last mapped.  */
  bool is_used; /* It was taken for the file that the path leads to.  */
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
  VEC_FINI (&files->latest);
  index_map_fini (&files->latest_index);
  u64_map_fini (&files->n_moves);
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

static bool
is_same_file (const struct file_identity *a, const struct file_identity *b)
{
  return a->inode == b->inode
         && (a->generation == b->generation || !a->generation
             || !b->generation);
}

/* Read IN, the device and inode of MAP, which was mapped at WHEN.  */
static bool
read_identity (struct perf_files *files, struct cursor in,
               struct perf_time when, struct file_map *map, struct diag *diag)
{
  struct file_identity *identity = &map->identity;
  if (!cursor_u64 (&in, &identity->device, diag)
      || !cursor_u64 (&in, &identity->inode, diag)
      || !cursor_u64 (&in, &identity->generation, diag))
    return false;
  if (identity->inode == 0)
    return true;
  size_t index = index_map_intern_pair (&files->latest_index, map->path,
                                        identity->device, files->latest.n);
  if (index == files->latest.n)
    VEC_PUSH (&files->latest, (struct latest_file){ *identity, when, false });
  struct latest_file *latest = &files->latest.items[index];
  if (perf_time_before (when, latest->when))
    return true;
  bool is_same = is_same_file (identity, &latest->identity);
  if (latest->is_used && !is_same)
    diag_warn (
        diag,
        "%s was replaced during the recording, and what ran of the older file "
        "may be counted in the newer; record with --buildid-mmap",
        perf_files_path (files, map));
  *latest
      = (struct latest_file){ *identity, when, latest->is_used && is_same };
  return true;
}

bool
perf_files_read (struct perf_files *files, struct perf_record *record,
                 struct perf_time when, int32_t *pid, struct file_map *map,
                 struct diag *diag)
{
  struct cursor *in = &record->body;
  struct cursor identity = { 0 };
  uint64_t size;
  uint32_t protection = 0, flags = 0;
  *map = (struct file_map){ .build_id = NO_INDEX };
  if (!perf_read_id (in, pid, diag) || !cursor_skip (in, sizeof *pid, diag)
      || !cursor_u64 (in, &map->start, diag) || !cursor_u64 (in, &size, diag)
      || !cursor_u64 (in, &map->file_offset, diag))
    return false;
  if (record->type == RECORD_MMAP2
      && !(cursor_part (in, FILE_IDENTITY_SIZE, &identity, diag)
           && cursor_u32 (in, &protection, diag)
           && cursor_u32 (in, &flags, diag)))
    return false;

  map->end = map->start;
  if (record->misc & MISC_MMAP_DATA || perf_is_foreign (record->misc)
      || (protection && !(protection & PROT_EXECUTE)))
    return true;
  map->end += MIN (size, UINT64_MAX - map->start);
  char *path = perf_text (*in);
  map->path = string_table_add (&files->names, path);
  free (path);
  map->is_huge = flags & FLAG_HUGETLB;
  if (identity.size && !(record->misc & MISC_MMAP_BUILD_ID))
    return read_identity (files, identity, when, map, diag);
  if (identity.size)
    map->build_id = add_build_id (files, identity.data);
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

static bool
has_prefix (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

/* Return whether PATH is the kernel's name for memory without a file.  */
static bool
is_anonymous (const char *path)
{
  return !*path || has_prefix (path, anonymous_path)
         || (path[0] == '[' && !has_prefix (path, "[vdso"));
}

/* Return whether PATH is the name of a file that only stands for memory.  */
static bool
is_memory_file (const char *path)
{
  return has_prefix (path, "/anon_hugepage") || has_prefix (path, "/dev/zero")
         || has_prefix (path, "/SYSV") || has_prefix (path, "/memfd:");
}

bool
perf_files_is_anonymous (const struct image *image)
{
  return image->kind == IMAGE_MISSING && is_anonymous (image->path);
}

/* Return a missing image for PATH.  WHY, which it takes, may be NULL.  */
static const struct image *
missing_image (struct perf_files *files, const char *path, char *why)
{
  struct image *image = image_new_missing (path, NULL);
  image->why_missing = why;
  return image_set_adopt (files->images, image);
}

/* Return the image of a file that no longer had its PATH when the recording
   ended, and whose build is not known.  What lies at PATH is another file, so
   only the user can supply it.  IS_DELETED tells that the kernel said so, and
   not that another file was mapped under PATH.  */
static const struct image *
locate_replaced (struct perf_files *files, const char *path, bool is_deleted,
                 struct diag *diag)
{
  const struct image_id *newer = perf_header_build (files->header, path);
  const struct image *image
      = is_deleted || newer
            ? image_set_given_named (files->images, path, newer)
            : NULL;
  if (image)
    return image;
  if (is_deleted && !newer && files->images->sysroot
      && (image = image_set_locate (files->images, path, NULL, diag))
      && image->kind != IMAGE_MISSING)
    {
      diag_warn (diag,
                 "%s was deleted or replaced while it ran, and has no build "
                 "ID in the recording; %s is taken to be the file that ran",
                 path, image->path);
      return image;
    }
  char *name = xasprintf ("%s%s", path, deleted_suffix);
  image = missing_image (
      files, name,
      xasprintf (
          "%s was deleted or replaced after it was mapped, so a file of that "
          "name is not the one that ran (record with --buildid-mmap)",
          path));
  free (name);
  return image;
}

/* Return the vDSO IMAGE with the code that perf copied from memory, if that is
   at hand.  The one in a kernel's build tree has debug information, but lacks
   the patches that the kernel makes as it boots.  */
static const struct image *
running_vdso (struct perf_files *files, const struct image *image)
{
  const struct image *memory
      = image_set_cached_vdso (files->images, &image->id);
  const struct image *copy
      = memory ? running_copy (files->images, image, memory, 0) : NULL;
  return copy ? copy : image;
}

/* Return the image of the file that MAP calls NAME, or NULL on failure.
   IS_REPLACED tells that another file took its path.  */
static const struct image *
locate_file (struct perf_files *files, const struct file_map *map,
             const char *name, bool is_replaced, struct diag *diag)
{
  const struct image_id *id
      = is_replaced ? NULL : perf_files_build (files, map, name);
  size_t length = strlen (name), suffix_length = strlen (deleted_suffix);
  bool is_deleted = length > suffix_length
                    && !strcmp (name + length - suffix_length, deleted_suffix);
  if (map->build_id == NO_INDEX
      && perf_header_is_ambiguous (files->header, name))
    return missing_image (
        files, name,
        xasprintf ("the recording has several builds of %s, and does not tell "
                   "which each process ran (record with --buildid-mmap)",
                   name));

  const struct image *image
      = name[0] == '[' ? perf_files_given (files, "vdso", id) : NULL;
  char *path = xstrndup (name, is_deleted ? length - suffix_length : length);
  if (!image && !id && (is_deleted || is_replaced))
    image = locate_replaced (files, path, is_deleted, diag);
  else if (!image)
    image = image_set_locate (files->images, path, id, diag);
  free (path);
  if (image && image->kind == IMAGE_ELF && name[0] == '[')
    image = running_vdso (files, image);

  /* Without a build ID, the search may have found this machine's own.  */
  bool on_arm = files->header->events.on_arm;
  if (!image || image->kind != IMAGE_ELF || id
      || on_arm == image_is_arm (image) || !(on_arm || files->header->arch))
    return image;
  diag_warn (
      diag,
      "%s is for another kind of CPU than the recording, and is not used",
      image->path);
  return missing_image (files, name, NULL);
}

static const struct image *
locate (struct perf_files *files, const struct file_map *map, const char *name,
        bool is_replaced, struct diag *diag)
{
  if (is_anonymous (name))
    return missing_image (files, name, NULL);
  if ((map->is_huge || is_memory_file (name))
      && !perf_files_build (files, map, name))
    return missing_image (files, anonymous_path, NULL);
  for (; files->n_claimed < files->header->ids.n; files->n_claimed++)
    image_set_claim (files->images,
                     files->header->paths.strings.items[files->n_claimed],
                     &files->header->ids.items[files->n_claimed]);
  return locate_file (files, map, name, is_replaced, diag);
}

/* Return whether another file was mapped under MAP's path afterwards.  */
static bool
was_replaced (struct perf_files *files, const struct file_map *map)
{
  size_t index = map->identity.inode ? index_map_get_pair (
                     &files->latest_index, map->path, map->identity.device)
                                     : NO_INDEX;
  if (index == NO_INDEX)
    return false;
  struct latest_file *latest = &files->latest.items[index];
  bool is_latest = is_same_file (&map->identity, &latest->identity);
  /* Files that only stand for memory all have one name.  */
  latest->is_used |= is_latest && !map->is_huge
                     && !is_memory_file (perf_files_path (files, map));
  return !is_latest;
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

  bool is_replaced = was_replaced (files, map);
  size_t index = index_map_intern_pair (
      &files->found_index, path, is_replaced ? REPLACED_BUILD : map->build_id,
      files->found.n);
  if (index == files->found.n)
    {
      const struct image *image = locate (
          files, map, files->names.strings.items[path], is_replaced, diag);
      VEC_PUSH (&files->found, image);
    }
  return files->found.items[index];
}

/* Add to PLACED what MAP shows of IMAGE's segments that are EXECUTABLE, or are
   not.  A page of the file may hold the ends of two segments, each with its
   own bias, so the mapping's offset alone does not give the addresses.  */
static void
place_segments (const struct image *image, const struct file_map *map,
                bool executable, struct address_space *placed)
{
  uint64_t file_end = map->file_offset + (map->end - map->start);
  for (size_t i = 0; i < image->segments.n; i++)
    {
      const struct image_segment *segment = &image->segments.items[i];
      uint64_t from = MAX (segment->file_offset, map->file_offset);
      uint64_t to = MIN (segment->file_offset + segment->size, file_end);
      uint64_t shift = map->start - map->file_offset;
      if (segment->executable == executable && from < to)
        address_space_map (placed,
                           (struct mapping){ from + shift, to + shift,
                                             segment->file_offset + shift
                                                 - segment->link_addr,
                                             image });
    }
}

bool
perf_files_place (struct perf_files *files, const struct file_map *map,
                  struct address_space *placed, struct diag *diag)
{
  const struct image *image = perf_files_image (files, map, diag);
  if (!image)
    return false;
  placed->mappings.n = 0;
  place_segments (image, map, true, placed);
  if (placed->mappings.n == 0)
    place_segments (image, map, false, placed);
  if (placed->mappings.n)
    return true;

  /* What was there before is gone all the same.  */
  if (image->kind != IMAGE_MISSING)
    image = missing_image (files, perf_files_path (files, map), NULL);
  uint64_t bias
      = perf_files_is_anonymous (image) ? 0 : map->start - map->file_offset;
  address_space_map (placed,
                     (struct mapping){ map->start, map->end, bias, image });
  return true;
}
