/* The model of a trace profile.  */

#include "config.h"

#include "gcov-io/trace-profile.h"

#include <stdio.h>

void
trace_profile_fini (struct trace_profile *profile)
{
  for (size_t i = 0; i < profile->images.n; i++)
    {
      struct trace_image *image = &profile->images.items[i];
      VEC_FINI (&image->ranges);
      VEC_FINI (&image->branches);
      VEC_FINI (&image->failed_conditions);
      VEC_FINI (&image->paths);
      VEC_FINI (&image->samples);
      VEC_FINI (&image->rows);
      VEC_FINI (&image->events);
      VEC_FINI (&image->sampled_counts);
    }
  VEC_FINI (&profile->images);
  VEC_FINI (&profile->files);
  VEC_FINI (&profile->stats);
  VEC_FINI (&profile->line_counts);
  VEC_FINI (&profile->loads);
  VEC_FINI (&profile->mispredicts);
  VEC_FINI (&profile->records);
  string_table_fini (&profile->texts);
  u64_map_fini (&profile->file_tags);
}

uint32_t
trace_profile_append_file (struct trace_profile *profile, const char *name)
{
  size_t number = string_table_add (&profile->texts, name);
  VEC_PUSH (&profile->files, profile->texts.strings.items[number]);
  *u64_map_at (&profile->file_tags, number) = profile->files.n;
  return (uint32_t)profile->files.n;
}

uint32_t
trace_profile_add_file (struct trace_profile *profile, const char *name)
{
  size_t number = string_table_add (&profile->texts, name);
  uint32_t file_tag = (uint32_t)u64_map_get (&profile->file_tags, number);
  return file_tag ? file_tag : trace_profile_append_file (profile, name);
}

const char *
trace_profile_file (const struct trace_profile *profile, uint32_t file_tag)
{
  if (file_tag == 0 || file_tag > profile->files.n)
    return NULL;
  return profile->files.items[file_tag - 1];
}

struct trace_image *
trace_profile_add_image (struct trace_profile *profile, const char *path)
{
  const char *copy = string_table_intern (&profile->texts, path);
  VEC_PUSH (&profile->images, (struct trace_image){ .path = copy });
  return &profile->images.items[profile->images.n - 1];
}

char *
trace_image_build_id (const struct trace_image *image,
                      char text[TRACE_BUILD_ID_TEXT_SIZE])
{
  text[0] = '\0';
  for (size_t i = 0; i < image->build_id_size; i++)
    snprintf (text + 2 * i, sizeof "00", "%02x", image->build_id[i]);
  return text;
}

const char *
trace_isa_name (uint32_t isa)
{
  static const char *const names[TRACE_N_ISAS] = { "A64", "A32", "T32" };
  return isa < ARRAY_SIZE (names) ? names[isa] : NULL;
}

const char *
trace_stat_name (uint32_t field)
{
  static const char *const names[] = { "bytes_read",
                                       "bytes_fast",
                                       "bytes_opencsd",
                                       "bytes_skipped",
                                       "bytes_retracted",
                                       "segments",
                                       "segments_retracted",
                                       "overflows",
                                       "gaps",
                                       "atoms",
                                       "unmapped_atoms",
                                       "unmapped",
                                       "sleep_samples",
                                       "stack_ranges",
                                       "stack_ranges_dropped" };
  return field < ARRAY_SIZE (names) ? names[field] : NULL;
}

const char *
trace_sample_name (uint32_t field)
{
  static const char *const names[]
      = { "mispredicts", "latency_sum",  "loads_lt_10",   "loads_lt_32",
          "loads_lt_64", "loads_lt_256", "loads_lt_1024", "loads_ge_1024" };
  return field < ARRAY_SIZE (names) ? names[field] : NULL;
}

const char *
trace_method_name (uint32_t method)
{
  static const char *const names[] = { "branch_stacks", "spe", "pcs" };
  return method < ARRAY_SIZE (names) ? names[method] : NULL;
}

const char *
trace_table_name (uint32_t table)
{
  static const char *const names[]
      = { "hit", "range", "branch", "not_taken", "runs" };
  return table < ARRAY_SIZE (names) ? names[table] : NULL;
}
