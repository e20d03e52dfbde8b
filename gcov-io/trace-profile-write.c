/* The writer of trace profiles.  */

#include "config.h"

#include "gcov-io/trace-profile.h"

#include <zlib.h>

#include "gcov-io/record.h"
#include "gcov-io/tags.h"

enum
{
  /* A longer table goes on in another record, so that no length overflows and
     a cut costs little.  */
  ENTRIES_PER_RECORD = 1 << 16
};

/* Writes the entry at ITEM.  */
typedef void entry_writer (struct gcov_writer *out, const void *item);

static void
write_table (struct gcov_writer *out, uint32_t tag, const void *items,
             size_t n, size_t item_size, size_t per_record,
             entry_writer *write_entry)
{
  for (size_t i = 0; i < n;)
    {
      size_t start = gcov_begin_record (out, tag);
      for (size_t end = MIN (n, i + per_record); i < end; i++)
        write_entry (out, (const char *)items + i * item_size);
      gcov_end_record (out, start);
    }
}

/* Write the array VEC in records of TAG, each of PER_RECORD entries.  */
#define WRITE_TABLE(out, tag, vec, per_record, write_entry)                   \
  write_table (out, tag, (vec).items, (vec).n, sizeof *(vec).items,           \
               per_record, write_entry)

static void
write_source (struct gcov_writer *out, const struct trace_source *source)
{
  gcov_write_u32 (out, source->file_tag);
  gcov_write_u32 (out, source->line);
  gcov_write_u32 (out, source->discriminator);
}

static void
write_stat (struct gcov_writer *out, const void *item)
{
  const struct trace_stat *stat = item;
  gcov_write_u32 (out, stat->field);
  gcov_write_u64 (out, stat->value);
}

static void
write_range (struct gcov_writer *out, const void *item)
{
  const struct trace_range *range = item;
  gcov_write_u64 (out, range->start);
  gcov_write_u64 (out, range->end);
  gcov_write_u32 (out, range->isa);
  gcov_write_u64 (out, range->count);
}

static void
write_branch (struct gcov_writer *out, const void *item)
{
  const struct trace_branch *branch = item;
  gcov_write_u64 (out, branch->from);
  gcov_write_u64 (out, branch->to);
  gcov_write_u64 (out, branch->count);
}

static void
write_failed_condition (struct gcov_writer *out, const void *item)
{
  const struct trace_failed_condition *failed = item;
  gcov_write_u64 (out, failed->address);
  gcov_write_u64 (out, failed->count);
}

static void
write_sample (struct gcov_writer *out, const void *item)
{
  const struct trace_sample *sample = item;
  gcov_write_u64 (out, sample->address);
  gcov_write_u32 (out, sample->field);
  gcov_write_u64 (out, sample->sum);
}

static void
write_row (struct gcov_writer *out, const void *item)
{
  const struct trace_row *row = item;
  gcov_write_u64 (out, row->start);
  gcov_write_u64 (out, row->end);
  write_source (out, &row->source);
  gcov_write_u32 (out, row->flags);
}

static void
write_line_count (struct gcov_writer *out, const void *item)
{
  const struct trace_line_count *line = item;
  write_source (out, &line->source);
  gcov_write_u64 (out, line->count);
}

static void
write_event (struct gcov_writer *out, const void *item)
{
  const struct trace_event *event = item;
  gcov_write_string (out, event->name);
  gcov_write_u32 (out, event->method);
  gcov_write_u64 (out, event->n_samples);
  gcov_write_u64 (out, event->n_observations);
}

static void
write_sampled_count (struct gcov_writer *out, const void *item)
{
  const struct trace_sampled_count *count = item;
  gcov_write_u32 (out, count->event);
  gcov_write_u32 (out, count->table);
  gcov_write_u64 (out, count->first);
  gcov_write_u64 (out, count->second);
  gcov_write_u64 (out, count->sum);
}

static void
write_path (struct gcov_writer *out, const void *item)
{
  const struct trace_path *path = item;
  gcov_write_u64 (out, path->address);
  gcov_write_u64 (out, path->branches);
  gcov_write_u64 (out, path->count);
}

/* Write the end of one of Google's records, which has the file last.  */
static void
write_pmu_place (struct gcov_writer *out, uint64_t address,
                 const struct trace_source *source)
{
  gcov_write_u64 (out, address);
  gcov_write_u32 (out, source->line);
  gcov_write_u32 (out, source->discriminator);
  gcov_write_u32 (out, source->file_tag);
}

static void
write_load (struct gcov_writer *out, const void *item)
{
  const struct pmu_load_latency *load = item;
  gcov_write_u32 (out, load->count);
  gcov_write_u32 (out, load->self);
  gcov_write_u32 (out, load->cum);
  for (size_t i = 0; i < PMU_N_LATENCY_BUCKETS; i++)
    gcov_write_u32 (out, load->buckets[i]);
  gcov_write_u32 (out, load->weighted_self);
  write_pmu_place (out, load->address, &load->source);
}

static void
write_mispredict (struct gcov_writer *out, const void *item)
{
  const struct pmu_branch_mispredict *mispredict = item;
  gcov_write_u32 (out, mispredict->count);
  gcov_write_u32 (out, mispredict->self);
  gcov_write_u32 (out, mispredict->cum);
  write_pmu_place (out, mispredict->address, &mispredict->source);
}

static void
write_tool_header (struct gcov_writer *out, const struct pmu_tool_header *h)
{
  const char *const texts[]
      = { h->host_cpu,      h->hostname,           h->kernel_version,
          h->column_header, h->column_description, h->full_header };
  size_t start = gcov_begin_record (out, PMU_TAG_TOOL_HEADER);
  for (size_t i = 0; i < ARRAY_SIZE (texts); i++)
    gcov_write_string (out, texts[i] ? texts[i] : "");
  gcov_end_record (out, start);
}

static void
write_string_table (struct gcov_writer *out,
                    const struct trace_profile *profile)
{
  for (size_t i = 0; i < profile->files.n; i++)
    {
      size_t start = gcov_begin_record (out, PMU_TAG_STRING_TABLE_ENTRY);
      gcov_write_u32 (out, (uint32_t)i);
      gcov_write_string (out, profile->files.items[i]);
      gcov_end_record (out, start);
    }
}

static void
write_image (struct gcov_writer *out, const struct trace_image *image)
{
  char build_id[TRACE_BUILD_ID_TEXT_SIZE];
  size_t start = gcov_begin_record (out, TRACE_TAG_IMAGE);
  gcov_write_string (out, image->path);
  gcov_write_string (out, trace_image_build_id (image, build_id));
  gcov_write_u64 (out, image->code_hash);
  gcov_write_u32 (out, image->missing ? TRACE_IMAGE_MISSING : 0);
  gcov_write_u64 (out, image->instructions);
  gcov_write_u64 (out, image->unmapped_atoms);
  gcov_end_record (out, start);

  size_t most = ENTRIES_PER_RECORD;
  WRITE_TABLE (out, TRACE_TAG_RANGES, image->ranges, most, write_range);
  WRITE_TABLE (out, TRACE_TAG_BRANCHES, image->branches, most, write_branch);
  WRITE_TABLE (out, TRACE_TAG_FAILED_CONDITIONS, image->failed_conditions,
               most, write_failed_condition);
  WRITE_TABLE (out, TRACE_TAG_SAMPLES, image->samples, most, write_sample);
  WRITE_TABLE (out, TRACE_TAG_ADDRESS_MAP, image->rows, most, write_row);
}

static void
write_extensions (struct gcov_writer *out, const struct trace_image *image)
{
  /* Without this record, a reader goes by whether any condition failed.  */
  if (image->instructions_with_conditions
      != (image->failed_conditions.n ? image->instructions : 0))
    {
      size_t start = gcov_begin_record (out, TRACE_TAG_PROVENANCE);
      gcov_write_u64 (out, image->instructions_with_conditions);
      gcov_end_record (out, start);
    }
  WRITE_TABLE (out, TRACE_TAG_EVENT, image->events, 1, write_event);
  WRITE_TABLE (out, TRACE_TAG_SAMPLED_COUNTS, image->sampled_counts,
               ENTRIES_PER_RECORD, write_sampled_count);
  WRITE_TABLE (out, TRACE_TAG_PATHS, image->paths, ENTRIES_PER_RECORD,
               write_path);
}

/* Add to *CHECKSUM what OUT has from *DONE on, and move *DONE to its end.
   Return whether there was anything.  */
static bool
sum_up (const struct gcov_writer *out, size_t *done, uint32_t *checksum)
{
  size_t size = out->bytes.n - *done;
  *checksum = (uint32_t)crc32_z (*checksum, out->bytes.items + *done, size);
  *done += size;
  return size > 0;
}

uint8_t *
trace_profile_write (const struct trace_profile *profile, size_t *size)
{
  struct gcov_writer out = { .big_endian = profile->big_endian };
  gcov_write_unit_header (&out, GCOV_DATA_MAGIC, TRACE_PROFILE_VERSION, 0, 0);
  size_t summed = out.bytes.n;
  uint32_t checksum = 0, extension_checksum = 0;
  bool has_extensions = false;
  gcov_write_word_record (&out, TRACE_TAG_FORMAT, TRACE_PROFILE_FORMAT);
  write_tool_header (&out, &profile->header);
  write_string_table (&out, profile);
  WRITE_TABLE (&out, PMU_TAG_LOAD_LATENCY, profile->loads, 1, write_load);
  WRITE_TABLE (&out, PMU_TAG_BRANCH_MISPREDICT, profile->mispredicts, 1,
               write_mispredict);
  WRITE_TABLE (&out, TRACE_TAG_STATS, profile->stats, ENTRIES_PER_RECORD,
               write_stat);
  for (size_t i = 0; i < profile->images.n; i++)
    {
      write_image (&out, &profile->images.items[i]);
      sum_up (&out, &summed, &checksum);
      write_extensions (&out, &profile->images.items[i]);
      has_extensions |= sum_up (&out, &summed, &extension_checksum);
    }
  WRITE_TABLE (&out, TRACE_TAG_LINE_COUNTS, profile->line_counts,
               ENTRIES_PER_RECORD, write_line_count);

  sum_up (&out, &summed, &checksum);
  if (has_extensions)
    gcov_write_word_record (&out, TRACE_TAG_EXTENSION_CHECKSUM,
                            extension_checksum);
  gcov_write_word_record (&out, TRACE_TAG_CHECKSUM, checksum);
  gcov_write_u32 (&out, GCOV_TAG_END);
  return gcov_writer_finish (&out, size);
}
