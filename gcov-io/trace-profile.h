/* A trace profile (pmuprofile.gcda), as doc/trace-profile.md lays it out.
   The PMU files of Google's GCC 4.x are read into the same model.  */

#ifndef GCOV_IO_TRACE_PROFILE_H
#define GCOV_IO_TRACE_PROFILE_H

#include "gcov-io/support/diag.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

enum
{
  /* Raised only by a change that would make an older reader go wrong.  */
  TRACE_PROFILE_FORMAT = 1,
  /* The version word of GCC 4.7, whose layout the file has.  */
  TRACE_PROFILE_VERSION = 0x3430372a,
  TRACE_IMAGE_MISSING = 1, /* A flag of an image's record.  */
  TRACE_BUILD_ID_MAX = 64,
  TRACE_BUILD_ID_TEXT_SIZE = 2 * TRACE_BUILD_ID_MAX + 1,
  TRACE_EVENTS_MAX = 4096, /* The most sampled events of one image.  */
  TRACE_N_ISAS = 3,        /* The instruction sets are A64, A32 and T32.  */
  PMU_N_LATENCY_BUCKETS = 6,
  PMU_WHOLE_SHARE = 10000 /* Shares are percentages times 100.  */
};

/* A place in the source.  FILE_TAG is 1 + an index into the string table; it
   is 0, as is LINE, where there is no source.  */
struct trace_source
{
  uint32_t file_tag, line, discriminator;
};

/* The instructions in [START, END), never empty, ran in a row COUNT times.  */
struct trace_range
{
  uint64_t start, end, count;
  uint32_t isa;
};

/* TO is UINT64_MAX for a target that is outside the image, or unknown.  */
struct trace_branch
{
  uint64_t from, to, count;
};

/* The instruction at ADDRESS failed its condition COUNT times.  */
struct trace_failed_condition
{
  uint64_t address, count;
};

/* A decision whose first term has its branch at ADDRESS was evaluated COUNT
   times by one path.  BRANCHES is a 1 followed by a bit for each term on the
   path, which is set if that term's branch was taken.  */
struct trace_path
{
  uint64_t address, branches, count;
};

enum trace_sample_field
{
  TRACE_SAMPLE_MISPREDICTS,
  TRACE_SAMPLE_LATENCY_SUM,
  /* PMU_N_LATENCY_BUCKETS counts of loads are numbered from here on.  */
  TRACE_SAMPLE_FIRST_BUCKET
};

/* The exact SUM of the numbered FIELD over the samples at ADDRESS.  */
struct trace_sample
{
  uint64_t address, sum;
  uint32_t field;
};

/* An event whose samples fell in an image.  */
struct trace_event
{
  const char *name;
  uint32_t method; /* How they were taken; see trace_method_name.  */
  uint64_t n_samples;
  uint64_t n_observations; /* How many periods its sampled counts add up.  */
};

/* A sum of periods in one of an event's tables; see trace_table_name.  */
struct trace_sampled_count
{
  uint32_t event; /* An index into the image's events.  */
  uint32_t table;
  uint64_t first, second, sum;
};

enum trace_row_flag
{
  TRACE_ROW_IS_STMT = 1 /* START begins a statement.  */
};

/* The code in [START, END), never empty, comes from SOURCE.  */
struct trace_row
{
  uint64_t start, end;
  struct trace_source source;
  uint32_t flags;
};

/* Addresses are link-time addresses.  Arrays are written in the order
   given.  */
struct trace_image
{
  const char *path;
  uint8_t build_id[TRACE_BUILD_ID_MAX];
  size_t build_id_size;
  uint64_t code_hash, instructions, unmapped_atoms;
  /* The file was not found, so the addresses are file offsets.  */
  bool missing;
  /* How many of INSTRUCTIONS come from trace that tells failed conditions.  */
  uint64_t instructions_with_conditions;
  VEC (struct trace_range) ranges;
  VEC (struct trace_branch) branches;
  VEC (struct trace_failed_condition) failed_conditions;
  VEC (struct trace_path) paths;
  VEC (struct trace_sample) samples;
  VEC (struct trace_row) rows; /* The address map.  */
  /* Estimates from samples.  The ranges and branches above are exact.  */
  VEC (struct trace_event) events;
  VEC (struct trace_sampled_count) sampled_counts;
};

/* A COUNT of 0 says that the line has code which never ran.  */
struct trace_line_count
{
  struct trace_source source;
  uint64_t count;
};

/* A numbered statistic of decoding.  */
struct trace_stat
{
  uint32_t field;
  uint64_t value;
};

/* Google's records.  A NULL string is written as "".  */
struct pmu_tool_header
{
  const char *host_cpu, *hostname, *kernel_version;
  const char *column_header, *column_description, *full_header;
};

struct pmu_load_latency
{
  uint32_t count; /* The number of loads, which stops at UINT32_MAX.  */
  /* The share of all loads that are at this address, and that are in this
     record and those before it.  */
  uint32_t self, cum;
  /* The shares of its loads that took under 10, 32, 64, 256 and 1024 cycles,
     and the share of the rest.  */
  uint32_t buckets[PMU_N_LATENCY_BUCKETS];
  uint32_t weighted_self; /* Its share of the cycles of all loads.  */
  uint64_t address;
  struct trace_source source;
};

struct pmu_branch_mispredict
{
  /* The number of mispredicts, the share of all that are at this address, and
     the share that are in this record and those before it.  */
  uint32_t count, self, cum;
  uint64_t address;
  struct trace_source source;
};

/* Where a record was in the file, and what it gave: N items from FIRST on in
   the array that TAG stands for, of the image IMAGE if it is an image's.  */
struct trace_record
{
  uint64_t offset;
  uint32_t tag, length;
  size_t image, first, n;
  bool known;
  bool names_file; /* A PMU record of the layout before string tables.  */
};

/* All zeros is an empty profile.  Its strings are borrowed, from TEXTS or
   from whatever outlives it.  */
struct trace_profile
{
  bool big_endian;
  struct pmu_tool_header header;
  VEC (const char *) files; /* The string table; see trace_profile_add_file. */
  VEC (struct trace_stat) stats;
  VEC (struct trace_image) images;
  VEC (struct trace_line_count) line_counts;
  VEC (struct pmu_load_latency) loads;
  VEC (struct pmu_branch_mispredict) mispredicts;
  struct string_table texts;

  /* Set by the reader, and ignored by the writer.  */
  uint32_t version, stamp, checksum, extension_checksum;
  uint32_t format; /* 0 in a file of Google's, which has no images.  */
  VEC (struct trace_record) records;

  /* Private: maps a name's number in TEXTS to its file tag.  */
  struct u64_map file_tags;
};

void trace_profile_fini (struct trace_profile *profile);

/* Return the file tag of NAME, adding a copy to the string table if new.  */
uint32_t trace_profile_add_file (struct trace_profile *profile,
                                 const char *name);

/* Add NAME to the string table even if it is there, and return its tag.  */
uint32_t trace_profile_append_file (struct trace_profile *profile,
                                    const char *name);

/* Return the name that FILE_TAG stands for, or NULL if none.  */
const char *trace_profile_file (const struct trace_profile *profile,
                                uint32_t file_tag);

/* Append an empty image with a copy of PATH.  The pointer lasts until the
   next one is added.  */
struct trace_image *trace_profile_add_image (struct trace_profile *profile,
                                             const char *path);

/* Return the name of a numbered thing, or NULL if the number is unknown.  */
const char *trace_isa_name (uint32_t isa);
const char *trace_stat_name (uint32_t field);
const char *trace_sample_name (uint32_t field);
const char *trace_method_name (uint32_t method);
const char *trace_table_name (uint32_t table);

/* Put IMAGE's build ID in TEXT as hexadecimal digits, and return TEXT.  */
char *trace_image_build_id (const struct trace_image *image,
                            char text[TRACE_BUILD_ID_TEXT_SIZE]);

/* Set *PROFILE from the SIZE bytes of DATA, from which it does not borrow.
   Every file tag is then 0 or valid, and every ISA known; field numbers may
   be unknown.  A newer format, a cut and a wrong checksum all fail, and leave
   the records before the fault.  Call trace_profile_fini either way.  */
bool trace_profile_read (struct trace_profile *profile, const void *data,
                         size_t size, struct diag *diag);

/* Return PROFILE as a file, which the caller frees, and set *SIZE.  */
uint8_t *trace_profile_write (const struct trace_profile *profile,
                              size_t *size);

#endif
