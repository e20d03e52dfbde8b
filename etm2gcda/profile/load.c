/* Trace profiles as inputs.  */

#include "config.h"

#include "etm2gcda/profile/load.h"

#include <string.h>

#include "gcov-io/file-kind.h"

enum
{
  MAX_FILE_SIZE = 1 << 30
};

#define MAX_RANGE_SIZE UINT32_MAX
/* GCC's counters are signed.  The bit to spare also means that no capture is
   long enough to make a loaded count wrap.  */
#define MAX_COUNT INT64_MAX

bool
profile_file_detect (const uint8_t *head, size_t size)
{
  return gcov_file_kind (head, size) != GCOV_FILE_UNKNOWN;
}

static struct image_id
id_of (const struct trace_image *image)
{
  struct image_id id = { .build_id_size = image->build_id_size,
                         .code_hash = image->missing ? 0 : image->code_hash };
  memcpy (id.build_id, image->build_id, image->build_id_size);
  return id;
}

/* Return whether PART is where counts of the build ID belong.  Those of a file
   that was missing are by file offset, and stay apart.  */
static bool
is_part_of (const struct image_profile *part, const struct image_id *id)
{
  const struct image_id *stored = &part->stored.name.id;
  return !part->id.code_hash == !id->code_hash
         && image_id_same (stored->build_id_size ? stored : &part->id, id);
}

static void
replace_text (char **field, const char *text)
{
  char *copy = xstrdup (text);
  free (*field);
  *field = copy;
}

/* Give PART its file, if PATH leads to it.  */
static bool
seek_file (struct image_profile *part, struct image_set *images,
           const char *path, const struct image_id *id, struct diag *diag)
{
  char **sought = &part->stored.sought_path;
  if (part->image->kind != IMAGE_MISSING || !id->code_hash
      || (*sought && !strcmp (*sought, path)))
    return true;
  replace_text (sought, path);
  const struct image *image;
  if (!image_set_find (images, path, id, &image, diag))
    return false;
  if (image)
    {
      part->image = image;
      part->id = image->id;
      replace_text (&part->path, image->path);
    }
  return true;
}

/* Return the part of PROFILE for the image PATH and ID, or fail with NULL.  */
static struct image_profile *
find_part (struct profile *profile, struct image_set *images, const char *path,
           const struct image_id *id, struct diag *diag)
{
  /* With nothing else to tell it by, the set tells it by its path.  */
  if (!image_id_same (id, id))
    return profile_image (
        profile, image_set_adopt (images, image_new_missing (path, id)));

  struct image_profile *part
      = part_index_find (&profile->index, id, is_part_of);
  if (!part)
    {
      struct image *placeholder = image_new_missing (path, id);
      part = profile_add_image (profile, placeholder);
      part->stored.placeholder = placeholder;
    }
  if (!seek_file (part, images, path, id, diag))
    return NULL;
  part_index_add (&profile->index, part, id);
  part_index_add (&profile->index, part, &part->id);
  return part;
}

/* Add VALUE to *SUM.  If that passes MAX_COUNT, set *IS_FULL.  */
static void
add_count (uint64_t *sum, uint64_t value, bool *is_full)
{
  *is_full |= __builtin_add_overflow (*sum, value, sum) || *sum > MAX_COUNT;
}

static void
add_traced_counts (struct image_profile *part, const struct trace_image *image,
                   bool *is_full)
{
  add_count (&part->instructions, image->instructions, is_full);
  add_count (&part->instructions_with_conditions,
             image->instructions_with_conditions, is_full);
  add_count (&part->unmapped_atoms, image->unmapped_atoms, is_full);
  part->stored.events += image->instructions + image->unmapped_atoms;
  /* Ranges overlap and outputs add branches up, so their totals are what must
     fit.  */
  for (size_t i = 0; i < image->ranges.n; i++)
    {
      const struct trace_range *range = &image->ranges.items[i];
      add_count (&part->stored.range_total, range->count, is_full);
      profile_add_range (part,
                         (struct profile_range){ range->start, range->end,
                                                 range->count, range->isa },
                         0);
    }
  for (size_t i = 0; i < image->branches.n; i++)
    {
      const struct trace_branch *branch = &image->branches.items[i];
      add_count (&part->stored.branch_total, branch->count, is_full);
      profile_add_branch (part, (struct profile_branch){
                                    branch->from, branch->to, branch->count });
    }
  for (size_t i = 0; i < image->failed_conditions.n; i++)
    add_count (pair_map_at (&part->failed_conditions,
                            image->failed_conditions.items[i].address, 0),
               image->failed_conditions.items[i].count, is_full);
  for (size_t i = 0; i < image->paths.n; i++)
    add_count (pair_map_at (&part->paths, image->paths.items[i].address,
                            image->paths.items[i].branches),
               image->paths.items[i].count, is_full);
}

static void
add_pmu_samples (struct image_profile *part, const struct trace_image *image,
                 bool *is_full)
{
  for (size_t i = 0; i < image->samples.n; i++)
    {
      const struct trace_sample *sample = &image->samples.items[i];
      if (sample->field >= N_SAMPLE_FIELDS)
        continue;
      add_count (pair_map_at (&part->samples, sample->address, sample->field),
                 sample->sum, is_full);
      if (sample->field != SAMPLE_LATENCY_SUM)
        part->stored.events += sample->sum;
    }
}

/* Methods and tables that a later release added are passed over.  */
static void
add_sampled_counts (struct image_profile *part,
                    const struct trace_image *image, bool *is_full)
{
  struct sampled_counts **of_event
      = xcalloc (image->events.n, sizeof *of_event);
  for (size_t i = 0; i < image->events.n; i++)
    {
      const struct trace_event *event = &image->events.items[i];
      if (event->method >= N_SAMPLE_METHODS)
        continue;
      of_event[i] = sampled_counts_for (
          &part->sampled, (struct sample_event){ event->method, event->name });
      add_count (&of_event[i]->n_samples, event->n_samples, is_full);
      add_count (&of_event[i]->n_observations, event->n_observations, is_full);
      part->stored.events += event->n_samples + event->n_observations;
    }
  for (size_t i = 0; i < image->sampled_counts.n; i++)
    {
      const struct trace_sampled_count *count
          = &image->sampled_counts.items[i];
      if (of_event[count->event] && count->table < N_SAMPLED_TABLES)
        add_count (pair_map_at (&of_event[count->event]->tables[count->table],
                                count->first, count->second),
                   count->sum, is_full);
    }
  free (of_event);
}

static void
add_rows (struct stored_image *stored, const struct trace_profile *file,
          const struct trace_image *image)
{
  const char **files = xcalloc (file->files.n + 1, sizeof *files);
  for (size_t i = 0; i < image->rows.n; i++)
    {
      const struct trace_row *row = &image->rows.items[i];
      uint32_t tag = row->source.file_tag;
      if (!tag)
        continue;
      if (!files[tag])
        files[tag] = string_table_intern (&stored->files,
                                          trace_profile_file (file, tag));
      stored_image_add_row (
          stored, (struct stored_row){
                      row->start, row->end, files[tag], row->source.line,
                      row->source.discriminator, row->flags });
    }
  free (files);
}

static bool
add_image (struct profile *profile, struct image_set *images,
           const struct trace_profile *file, const struct trace_image *image,
           bool *is_full, struct diag *diag)
{
  for (size_t i = 0; i < image->ranges.n; i++)
    if (image->ranges.items[i].end - image->ranges.items[i].start
        > MAX_RANGE_SIZE)
      return diag_error (diag,
                         "a range of %s is over 4 GiB long; the file is "
                         "corrupt",
                         image->path);

  struct image_id id = id_of (image);
  struct image_profile *part
      = find_part (profile, images, image->path, &id, diag);
  if (!part)
    return false;
  stored_name_add (&part->stored.name, image->path, &id);
  part->stored.has_anonymous_build |= id.build_id_size == 0;
  if (part->image == part->stored.placeholder)
    replace_text (&part->path, part->stored.name.path);
  add_traced_counts (part, image, is_full);
  add_pmu_samples (part, image, is_full);
  add_sampled_counts (part, image, is_full);
  add_rows (&part->stored, file, image);
  return true;
}

bool
profile_add_stored (struct profile *profile, struct image_set *images,
                    const struct trace_profile *file, struct diag *diag)
{
  if (!file->format)
    return diag_error (diag, "a PMU file of Google's GCC has only shares, and "
                             "names no image, so it cannot be merged; "
                             "gcov-dump-ext prints it");
  for (size_t i = 0; i < file->images.n; i++)
    {
      struct image_id id = id_of (&file->images.items[i]);
      image_set_claim (images, file->images.items[i].path, &id);
    }
  bool is_full = false;
  for (size_t i = 0; i < file->images.n; i++)
    if (!add_image (profile, images, file, &file->images.items[i], &is_full,
                    diag))
      return false;
  uint64_t instructions = 0;
  for (size_t i = 0; i < profile->images.n; i++)
    add_count (&instructions, profile->images.items[i]->instructions,
               &is_full);
  for (size_t i = 0; i < file->stats.n; i++)
    if (file->stats.items[i].field < N_DECODE_STATS)
      add_count (&profile->stats[file->stats.items[i].field],
                 file->stats.items[i].value, &is_full);
  if (is_full)
    return diag_error (diag, "with this profile a count passes 2^63, the most "
                             "that GCC's files hold; check whether a profile "
                             "is being added to itself again and again");
  profile_add_host (profile, file->header.host_cpu, file->header.hostname,
                    file->header.kernel_version);
  return true;
}

static bool
check_kind (const uint8_t *bytes, size_t size, struct diag *diag)
{
  static const char *const others[] = {
    [GCOV_FILE_UNKNOWN] = "not a trace profile",
    [GCOV_FILE_NOTES] = "a .gcno file, not a trace profile; give its folder "
                        "with --notes",
    [GCOV_FILE_DATA] = "an ordinary .gcda file, or a cut one, not a trace "
                       "profile; give the file that -o wrote",
    [GCOV_FILE_AFDO] = "an AutoFDO profile, not a trace profile; give the "
                       "file that -o wrote",
  };
  enum gcov_file_kind kind = gcov_file_kind (bytes, size);
  return kind == GCOV_FILE_TRACE_PROFILE
         || diag_error (diag, "%s", others[kind]);
}

bool
profile_load (struct profile *profile, struct image_set *images,
              struct input *in, struct diag *diag)
{
  const uint8_t *bytes;
  size_t size;
  if (!input_peek (in, GCOV_FILE_KIND_BYTES, &bytes, &size, diag)
      || !check_kind (bytes, size, diag))
    return false;
  bool fits = !in->seekable || in->size <= MAX_FILE_SIZE;
  if (fits && !input_peek (in, MAX_FILE_SIZE + 1, &bytes, &size, diag))
    return false;
  if (!fits || size > MAX_FILE_SIZE)
    return diag_error (diag, "a trace profile may hold 1 GiB at most; make "
                             "one for each image, with --image");

  struct trace_profile file;
  bool ok = trace_profile_read (&file, bytes, size, diag)
            && profile_add_stored (profile, images, &file, diag);
  trace_profile_fini (&file);
  input_consume (in, size);
  return ok;
}

bool
profile_check_given (const struct profile *profile,
                     const struct image_set *images, struct diag *diag)
{
  const struct image_profile *stored = NULL;
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      for (size_t j = 0; j < images->given.n; j++)
        if (images->given.items[j].image == part->image
            && (part->instructions || part->samples.n || part->sampled.n))
          return true;
      if (part->stored.name.path && part->id.code_hash
          && (!stored || part->stored.events > stored->stored.events))
        stored = part;
    }
  return !stored || !images->given.n
         || diag_error_in (diag, NULL,
                           "%s does not match the trace profile, which is of "
                           "%s; give the build that was traced",
                           images->given.items[0].image->path,
                           stored->stored.name.path);
}
