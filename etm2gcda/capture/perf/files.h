/* Find the images that a recording maps, and work out where they lie.  */

#ifndef ETM2GCDA_CAPTURE_PERF_FILES_H
#define ETM2GCDA_CAPTURE_PERF_FILES_H

#include "etm2gcda/capture/perf/header.h"
#include "etm2gcda/image/image-set.h"

/* Which file of a machine a mapping shows.  All zeros means that this is not
   known.  */
struct file_identity
{
  uint64_t device, inode;
  uint64_t generation; /* 0 if perf found the mapping in /proc.  */
};

/* What an MMAP or MMAP2 record says.  */
struct file_map
{
  uint64_t start, end, file_offset;
  size_t path;     /* The number of its path in perf_files.names.  */
  size_t build_id; /* An index in perf_files.build_ids, or NO_INDEX.  */
  struct file_identity identity;
  bool is_huge; /* It is of hugetlbfs, whose files hold copies of code.  */
};

struct perf_files
{
  const struct perf_header *header;
  struct image_set *images;

  struct string_table names;
  /* The build IDs that came in MMAP2 records, and their index by their first
     two words.  */
  VEC (struct image_id) build_ids;
  struct index_map build_id_index;
  /* The images that were looked for, and their index by a file_map's PATH and
     BUILD_ID.  */
  VEC (const struct image *) found;
  struct index_map found_index;
  /* The file that was mapped last under each path, and its index by the path's
     number and the device.  */
  VEC (struct latest_file) latest;
  struct index_map latest_index;
  /* For the pointer_key of an image, how often moved-text.c found it moved. */
  struct u64_map n_moves;
  /* How many of the header's build IDs were given to image_set_claim.  */
  size_t n_claimed;
};

/* Start FILES, which adds the files of the recording HEADER to IMAGES.  */
void perf_files_init (struct perf_files *files,
                      const struct perf_header *header,
                      struct image_set *images);
void perf_files_fini (struct perf_files *files);

/* Read RECORD, an MMAP or MMAP2 of the time WHEN without its origin, into
 *PID and *MAP.  Leave the map empty if it holds no code.  */
bool perf_files_read (struct perf_files *files, struct perf_record *record,
                      struct perf_time when, int32_t *pid,
                      struct file_map *map, struct diag *diag);

static inline const char *
perf_files_path (const struct perf_files *files, const struct file_map *map)
{
  return files->names.strings.items[map->path];
}

/* Return the build of MAP's file, which the header calls NAME, or NULL.  */
const struct image_id *perf_files_build (const struct perf_files *files,
                                         const struct file_map *map,
                                         const char *name);

/* Return the image of MAP, which may be a missing one, or NULL on failure.  */
const struct image *perf_files_image (struct perf_files *files,
                                      const struct file_map *map,
                                      struct diag *diag);

/* Return whether IMAGE stands for memory that has no file.  */
bool perf_files_is_anonymous (const struct image *image);

/* Replace the contents of PLACED by the code that MAP puts in a process.  */
bool perf_files_place (struct perf_files *files, const struct file_map *map,
                       struct address_space *placed, struct diag *diag);

/* Return the first image that the user gave whose base name starts with
   PREFIX, or NULL if there is none.  Unless ID is NULL, pass over an image of
   another build than ID.  */
const struct image *perf_files_given (const struct perf_files *files,
                                      const char *prefix,
                                      const struct image_id *id);

#endif
