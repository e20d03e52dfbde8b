/* The reader of data files.  */

#include "config.h"

#include "gcov-io/gcda.h"

#include "gcov-io/tags.h"

enum
{
  /* The bits that say which buckets a histogram lists.  */
  HISTOGRAM_MASK_WORDS = 8,
  BITS_PER_WORD = 32
};

bool
gcda_read_header (struct gcda *counts, struct gcov_reader *reader,
                  const void *data, size_t size, struct diag *diag)
{
  *counts = (struct gcda){ 0 };
  if (!gcov_reader_init (reader, data, size, GCOV_DATA_MAGIC, diag))
    return false;
  counts->big_endian = reader->in.big_endian;
  return gcov_read_unit_header (reader, &counts->version, &counts->stamp,
                                &counts->checksum, diag);
}

static bool
read_histogram (struct gcda_old_summary *summary, struct gcov_reader *in,
                struct diag *diag)
{
  uint32_t mask[HISTOGRAM_MASK_WORDS];
  for (size_t i = 0; i < HISTOGRAM_MASK_WORDS; i++)
    if (!gcov_read_u32 (in, &mask[i], diag))
      return false;

  for (uint32_t i = 0; i < HISTOGRAM_MASK_WORDS * BITS_PER_WORD; i++)
    if (mask[i / BITS_PER_WORD] >> i % BITS_PER_WORD & 1)
      {
        struct gcda_bucket bucket = { .index = i };
        if (!gcov_read_u32 (in, &bucket.n_counters, diag)
            || !gcov_read_u64 (in, &bucket.min_value, diag)
            || !gcov_read_u64 (in, &bucket.sum, diag))
          return false;
        VEC_PUSH (&summary->histogram, bucket);
      }
  return true;
}

static bool
read_summary (struct gcda *counts, struct gcov_reader *in, struct diag *diag)
{
  /* Clang up to 10 ends with an empty summary of the program.  */
  if (!gcov_reader_left (in) && counts->has_summary)
    return true;
  counts->has_summary = true;
  if (gcov_version_major (counts->version) >= GCDA_FIRST_WITH_SHORT_SUMMARY)
    {
      uint32_t sum_max = 0;
      bool ok
          = gcov_read_words (in, GCOV_WORDS (&counts->runs, &sum_max), diag);
      counts->sum_max = sum_max;
      return ok;
    }

  struct gcda_old_summary *old = &counts->old_summary;
  old->histogram.n = 0;
  if (!gcov_read_words (
          in, GCOV_WORDS (&old->checksum, &old->n_counters, &counts->runs),
          diag))
    return false;
  /* Clang's summary stops after the number of runs.  */
  if (!gcov_reader_left (in))
    return true;
  return gcov_read_u64 (in, &old->sum_all, diag)
         && gcov_read_u64 (in, &old->run_max, diag)
         && gcov_read_u64 (in, &counts->sum_max, diag)
         && (!gcov_reader_left (in) || read_histogram (old, in, diag));
}

static bool
read_function (struct gcda *counts, struct gcov_reader *in, struct diag *diag)
{
  struct gcda_function *f = gcda_add_function (counts, 0, 0, 0);
  f->placeholder = !gcov_reader_left (in);
  return f->placeholder
         || (gcov_read_words (in, GCOV_WORDS (&f->ident, &f->line_checksum),
                              diag)
             && (!gcov_version_has_cfg_checksum (counts->version)
                 || gcov_read_u32 (in, &f->cfg_checksum, diag)));
}

static bool
read_counters (struct gcda *counts, struct gcov_record *record,
               struct diag *diag)
{
  size_t n_functions = counts->functions.n;
  if (!n_functions || counts->functions.items[n_functions - 1].placeholder)
    return diag_error_at (diag, record->offset,
                          "counters have no function; the file is corrupt");

  bool all_zeros = record->length > INT32_MAX;
  uint32_t length = all_zeros ? -record->length : record->length;
  uint32_t each = GCOV_COUNTER_SIZE
                  / (record->payload.counts_bytes ? 1 : GCOV_WORD_SIZE);
  if (length % each != 0)
    return diag_error_at (
        diag, record->offset,
        "a record ends within a counter; the file is corrupt");

  struct gcda_function *function = &counts->functions.items[n_functions - 1];
  unsigned kind = gcov_counter_kind (record->tag);
  size_t n = length / each;
  if (all_zeros)
    {
      counts->n_implied_zeros += n;
      if (counts->n_implied_zeros > GCDA_MAX_IMPLIED_ZEROS)
        return diag_error_at (
            diag, record->offset,
            "more than the limit of %d counters are zero; the file is corrupt",
            GCDA_MAX_IMPLIED_ZEROS);
      VEC_PUSH (&function->counters, (struct gcda_counters){ kind, n, NULL });
      return true;
    }
  uint64_t *values = gcda_add_counters (function, kind, n);
  for (size_t i = 0; i < n; i++)
    if (!gcov_read_u64 (&record->payload, &values[i], diag))
      return false;
  return true;
}

bool
gcda_read_record (struct gcda *counts, struct gcov_record *record,
                  struct diag *diag)
{
  switch (record->tag)
    {
    case GCOV_TAG_FUNCTION:
      return read_function (counts, &record->payload, diag);
    case GCOV_TAG_OBJECT_SUMMARY:
    case GCOV_TAG_PROGRAM_SUMMARY:
      return read_summary (counts, &record->payload, diag);
    default:
      return !gcov_tag_is_counters (record->tag)
             || read_counters (counts, record, diag);
    }
}

bool
gcda_read_unmarked_end (const struct gcda *counts, uint64_t offset,
                        struct diag *diag)
{
  /* The functions of a unit all have the same kinds of counter.  */
  size_t n = counts->functions.n, n_kinds = 1;
  const struct gcda_function *functions = counts->functions.items;
  for (size_t i = 0; i < n; i++)
    n_kinds = MAX (n_kinds, functions[i].counters.n);
  if (n == 0 || functions[n - 1].counters.n < n_kinds)
    return diag_error_at (diag, offset,
                          "counters are missing; the file is cut");
  return true;
}

bool
gcda_read (struct gcda *counts, const void *data, size_t size,
           struct diag *diag)
{
  struct gcov_reader reader;
  struct gcov_record record = { .tag = GCOV_TAG_FUNCTION };
  bool ok = gcda_read_header (counts, &reader, data, size, diag);
  while (ok && record.tag != GCOV_TAG_END && gcov_reader_left (&reader))
    ok = gcov_read_record (&reader, &record, diag)
         && gcda_read_record (counts, &record, diag);
  return ok
         && (record.tag == GCOV_TAG_END
             || gcda_read_unmarked_end (counts, size, diag));
}
