/* The writer of AutoFDO profiles.  */

#include "config.h"

#include "gcov-io/afdo.h"

#include "gcov-io/record.h"
#include "gcov-io/tags.h"

enum
{
  /* The kind of value profile that create_gcov gives call targets.  GCC
     ignores it.  */
  INDIRECT_CALL_TOPN = 7,
  /* The length is in words, whatever the version.  */
  WORKING_SET_LENGTH = 3 * AFDO_WORKING_SET_SIZE
};

/* This section alone has no length.  */
static void
write_summary (struct gcov_writer *out, const struct afdo_summary *summary)
{
  gcov_write_u32 (out, AFDO_TAG_SUMMARY);
  gcov_write_u64 (out, summary->total_count);
  gcov_write_u64 (out, summary->max_count);
  gcov_write_u64 (out, summary->max_head_count);
  gcov_write_u64 (out, summary->n_counts);
  gcov_write_u64 (out, summary->n_functions);
  gcov_write_u64 (out, summary->cutoffs.n);
  for (size_t i = 0; i < summary->cutoffs.n; i++)
    {
      const struct afdo_cutoff *row = &summary->cutoffs.items[i];
      gcov_write_u32 (out, row->cutoff);
      gcov_write_u64 (out, row->min_count);
      gcov_write_u64 (out, row->n_counts);
    }
}

static void
write_names (struct gcov_writer *out, const struct afdo *profile)
{
  size_t start = gcov_begin_record (out, AFDO_TAG_NAMES);
  if (afdo_has_files (profile))
    {
      gcov_write_u32 (out, (uint32_t)profile->files.n);
      for (size_t i = 0; i < profile->files.n; i++)
        gcov_write_string (out, profile->files.items[i]);
    }
  gcov_write_u32 (out, (uint32_t)profile->names.n);
  for (size_t i = 0; i < profile->names.n; i++)
    {
      gcov_write_string (out, profile->names.items[i].text);
      if (afdo_has_files (profile))
        gcov_write_u32 (out, profile->names.items[i].file);
    }
  gcov_end_record (out, start);
}

static void
write_position (struct gcov_writer *out, const struct afdo_position *position)
{
  gcov_write_u32 (out, position->location);
  gcov_write_u32 (out, (uint32_t)position->targets.n);
  gcov_write_u64 (out, position->count);
  for (size_t i = 0; i < position->targets.n; i++)
    {
      gcov_write_u32 (out, INDIRECT_CALL_TOPN);
      gcov_write_u64 (out, position->targets.items[i].name);
      gcov_write_u64 (out, position->targets.items[i].count);
    }
}

static void
write_body (struct gcov_writer *out, const struct afdo_body *outermost)
{
  for (struct afdo_walk at = afdo_walk_from (outermost); afdo_walk_next (&at);)
    {
      if (at.is_leaving)
        continue;
      if (at.depth > 0)
        gcov_write_u32 (out, at.location);
      gcov_write_u32 (out, at.body->name);
      gcov_write_u32 (out, (uint32_t)at.body->positions.n);
      gcov_write_u32 (out, (uint32_t)at.body->callsites.n);
      for (size_t i = 0; i < at.body->positions.n; i++)
        write_position (out, &at.body->positions.items[i]);
    }
}

static void
write_functions (struct gcov_writer *out, const struct afdo *profile)
{
  size_t start = gcov_begin_record (out, AFDO_TAG_FUNCTIONS);
  gcov_write_u32 (out, (uint32_t)profile->functions.n);
  for (size_t i = 0; i < profile->functions.n; i++)
    {
      const struct afdo_function *function = profile->functions.items[i];
      gcov_write_u64 (out, function->head_count);
      if (afdo_has_files (profile))
        gcov_write_u64 (out, function->timestamp);
      write_body (out, &function->body);
    }
  gcov_end_record (out, start);
}

/* GCC 16 needs an empty list of modules, and dump_gcov a working set.  */
static void
write_trailer (struct gcov_writer *out, const struct afdo *profile)
{
  size_t start = gcov_begin_record (out, AFDO_TAG_MODULES);
  gcov_write_u32 (out, 0);
  gcov_end_record (out, start);

  gcov_write_u32 (out, AFDO_TAG_WORKING_SET);
  gcov_write_u32 (out, WORKING_SET_LENGTH);
  for (size_t i = 0; i < AFDO_WORKING_SET_SIZE; i++)
    {
      gcov_write_u32 (out, profile->working_set[i].n_counts);
      gcov_write_u64 (out, profile->working_set[i].min_count);
    }
}

uint8_t *
afdo_write (const struct afdo *profile, size_t *size)
{
  struct gcov_writer out = { .big_endian = profile->big_endian,
                             .counts_bytes = afdo_counts_bytes (profile) };
  gcov_write_u32 (&out, GCOV_DATA_MAGIC);
  gcov_write_u32 (&out, profile->version);
  gcov_write_u32 (&out, 0);
  if (afdo_has_files (profile))
    write_summary (&out, &profile->summary);
  write_names (&out, profile);
  write_functions (&out, profile);
  write_trailer (&out, profile);
  return gcov_writer_finish (&out, size);
}
