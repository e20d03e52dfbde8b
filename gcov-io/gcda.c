/* The model of a data file, and its writer.  */

#include "config.h"

#include "gcov-io/gcda.h"

#include <assert.h>
#include <string.h>

#include "gcov-io/tags.h"

void
gcda_fini (struct gcda *counts)
{
  for (size_t i = 0; i < counts->functions.n; i++)
    {
      struct gcda_function *function = &counts->functions.items[i];
      for (size_t j = 0; j < function->counters.n; j++)
        free (function->counters.items[j].values);
      VEC_FINI (&function->counters);
    }
  VEC_FINI (&counts->functions);
  VEC_FINI (&counts->old_summary.histogram);
}

struct gcda_function *
gcda_add_function (struct gcda *counts, uint32_t ident, uint32_t line_checksum,
                   uint32_t cfg_checksum)
{
  VEC_PUSH (&counts->functions,
            (struct gcda_function){ .ident = ident,
                                    .line_checksum = line_checksum,
                                    .cfg_checksum = cfg_checksum });
  return &counts->functions.items[counts->functions.n - 1];
}

uint64_t *
gcda_add_counters (struct gcda_function *function, unsigned kind, size_t n)
{
  uint64_t *values = xcalloc (n, sizeof *values);
  VEC_PUSH (&function->counters, (struct gcda_counters){ kind, n, values });
  return values;
}

const struct gcda_counters *
gcda_find_counters (const struct gcda_function *function, unsigned kind)
{
  for (size_t i = 0; i < function->counters.n; i++)
    if (function->counters.items[i].kind == kind)
      return &function->counters.items[i];
  return NULL;
}

void
gcda_summarize (struct gcda *counts)
{
  counts->has_summary = true;
  counts->runs = 1;
  counts->sum_max = 0;
  for (size_t i = 0; i < counts->functions.n; i++)
    {
      const struct gcda_counters *arcs = gcda_find_counters (
          &counts->functions.items[i], GCDA_COUNTER_ARCS);
      for (size_t j = 0; arcs && arcs->values && j < arcs->n; j++)
        counts->sum_max = MAX (counts->sum_max, arcs->values[j]);
    }
}

const char *
gcda_counter_name (uint32_t version, unsigned kind)
{
  /* In the order of their numbers, with the releases that have each.  */
  static const struct
  {
    const char *name;
    unsigned first_major, last_major;
  } kinds[] = {
    { "arcs", 0, ~0U },
    { "interval", 0, ~0U },
    { "pow2", 0, ~0U },
    { "single", 0, 9 },
    { "topn", 10, ~0U },
    { "delta", 0, 6 },
    { "indirect_call", 0, ~0U },
    { "average", 0, ~0U },
    { "ior", 0, ~0U },
    { "time_profiler", 0, ~0U },
    { "indirect_call_topn", 5, 9 },
    { "conditions", 14, ~0U },
    { "paths", 15, ~0U },
  };
  unsigned major = gcov_version_major (version);
  for (size_t i = 0; i < ARRAY_SIZE (kinds); i++)
    if (major >= kinds[i].first_major && major <= kinds[i].last_major
        && kind-- == 0)
      return kinds[i].name;
  return NULL;
}

unsigned
gcda_counter_kind (uint32_t version, const char *name)
{
  unsigned kind = 0;
  for (const char *known; (known = gcda_counter_name (version, kind)); kind++)
    if (strcmp (known, name) == 0)
      return kind;
  return GCDA_NO_KIND;
}

/* Zeros are written out, since gcov 9 and 10 reject the short form.  */
static void
write_counters (struct gcov_writer *out, const struct gcda_counters *counters)
{
  size_t start = gcov_begin_record (out, gcov_counter_tag (counters->kind));
  for (size_t i = 0; i < counters->n; i++)
    gcov_write_u64 (out, gcda_counter (counters, i));
  gcov_end_record (out, start);
}

static void
write_function (struct gcov_writer *out, const struct gcda_function *function)
{
  size_t start = gcov_begin_record (out, GCOV_TAG_FUNCTION);
  if (function->placeholder)
    return;
  gcov_write_u32 (out, function->ident);
  gcov_write_u32 (out, function->line_checksum);
  gcov_write_u32 (out, function->cfg_checksum);
  gcov_end_record (out, start);
  for (size_t i = 0; i < function->counters.n; i++)
    write_counters (out, &function->counters.items[i]);
}

uint8_t *
gcda_write (const struct gcda *counts, size_t *size)
{
  assert (gcov_version_major (counts->version) >= GCC_OLDEST_WRITTEN);
  struct gcov_writer out = { .big_endian = counts->big_endian };
  gcov_write_unit_header (&out, GCOV_DATA_MAGIC, counts->version,
                          counts->stamp, counts->checksum);
  if (counts->has_summary)
    {
      size_t start = gcov_begin_record (&out, GCOV_TAG_OBJECT_SUMMARY);
      gcov_write_u32 (&out, counts->runs);
      gcov_write_u32 (&out, (uint32_t)MIN (counts->sum_max, UINT32_MAX));
      gcov_end_record (&out, start);
    }
  for (size_t i = 0; i < counts->functions.n; i++)
    write_function (&out, &counts->functions.items[i]);
  gcov_write_u32 (&out, GCOV_TAG_END);
  return gcov_writer_finish (&out, size);
}
