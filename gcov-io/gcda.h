/* A data file (.gcda): the counters of one compilation unit.  */

#ifndef GCOV_IO_GCDA_H
#define GCOV_IO_GCDA_H

#include "gcov-io/gcov-version.h"
#include "gcov-io/record.h"

/* Kinds of counter.  Each release of GCC numbers the other kinds
   differently.  */
enum
{
  GCDA_COUNTER_ARCS = 0,
  GCDA_COUNTER_CONDITIONS = 8, /* This holds from GCC 14 on.  */
  GCDA_NO_KIND = 0xff
};

enum
{
  GCDA_FIRST_WITH_SHORT_SUMMARY = 9,
  /* Counters that are all zeros take no room in a file, so its size does not
     bound them.  The reader accepts at most this many.  */
  GCDA_MAX_IMPLIED_ZEROS = 1 << 24
};

struct gcda_counters
{
  unsigned kind;
  size_t n;
  uint64_t *values; /* The file owns them.  NULL stands for N zeros.  */
};

struct gcda_function
{
  /* The function was compiled but not linked.  Nothing else is known.  */
  bool placeholder;
  uint32_t ident, line_checksum, cfg_checksum; /* They match the notes.  */
  VEC (struct gcda_counters) counters;
};

/* GCC 4.8 to 8 write these: N_COUNTERS counters fell in the bucket INDEX.  */
struct gcda_bucket
{
  uint32_t index, n_counters;
  uint64_t min_value, sum;
};

/* What else a summary held before GCC 9.  It is read but never written.  */
struct gcda_old_summary
{
  uint32_t checksum, n_counters;
  uint64_t sum_all, run_max;
  VEC (struct gcda_bucket) histogram;
};

/* All zeros is an empty file.  */
struct gcda
{
  uint32_t version, stamp; /* They match those of the notes.  */
  uint32_t checksum;       /* GCC 12 added this; gcov accepts 0.  */
  bool big_endian;
  bool has_summary;
  uint32_t runs;
  uint64_t sum_max; /* It is written as 32 bits, saturated.  */
  struct gcda_old_summary old_summary;
  VEC (struct gcda_function) functions;
  size_t n_implied_zeros; /* Private to the reader.  */
};

void gcda_fini (struct gcda *counts);

/* Append a function to COUNTS.  The pointer lasts until the next one is
   added.  */
struct gcda_function *gcda_add_function (struct gcda *counts, uint32_t ident,
                                         uint32_t line_checksum,
                                         uint32_t cfg_checksum);

/* Append N counters of KIND to FUNCTION, and return them, all zeros, for the
   caller to fill.  They last as long as the file.  */
uint64_t *gcda_add_counters (struct gcda_function *function, unsigned kind,
                             size_t n);

/* Return FUNCTION's counters of KIND, or NULL.  */
const struct gcda_counters *
gcda_find_counters (const struct gcda_function *function, unsigned kind);

static inline uint64_t
gcda_counter (const struct gcda_counters *counters, size_t index)
{
  return counters->values ? counters->values[index] : 0;
}

/* Give COUNTS the summary of one run: SUM_MAX is its largest arc counter.  */
void gcda_summarize (struct gcda *counts);

/* Set *COUNTS from the SIZE bytes of DATA, a file of GCC 4 or later, or of
   Clang.  Call gcda_fini even on failure.  */
bool gcda_read (struct gcda *counts, const void *data, size_t size,
                struct diag *diag);

/* The steps of gcda_read, for a caller that wants each record.  The first
   also starts *READER.  The second adds RECORD to COUNTS, skipping an unknown
   tag.  A summary replaces the one before.  */
bool gcda_read_header (struct gcda *counts, struct gcov_reader *reader,
                       const void *data, size_t size, struct diag *diag);
bool gcda_read_record (struct gcda *counts, struct gcov_record *record,
                       struct diag *diag);

/* Check that COUNTS can end at OFFSET without an end mark, as the files of
   the Linux kernel do.  */
bool gcda_read_unmarked_end (const struct gcda *counts, uint64_t offset,
                             struct diag *diag);

/* Return the name of the counters of KIND in files of VERSION, or NULL.  */
const char *gcda_counter_name (uint32_t version, unsigned kind);

/* Return the kind that has NAME in files of VERSION, or GCDA_NO_KIND.  */
unsigned gcda_counter_kind (uint32_t version, const char *name);

/* Return COUNTS as a file of its VERSION, GCC 9 or later, and set *SIZE.  The
   caller frees the bytes.  */
uint8_t *gcda_write (const struct gcda *counts, size_t *size);

#endif
