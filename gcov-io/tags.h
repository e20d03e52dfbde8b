/* The tags of records, in all kinds of file.  */

#ifndef GCOV_IO_TAGS_H
#define GCOV_IO_TAGS_H

#include <stdbool.h>
#include <stdint.h>

/* Notes and data files.  */
#define GCOV_TAG_END 0U
#define GCOV_TAG_FUNCTION 0x01000000U
#define GCOV_TAG_BLOCKS 0x01410000U
#define GCOV_TAG_ARCS 0x01430000U
#define GCOV_TAG_LINES 0x01450000U
#define GCOV_TAG_CONDITIONS 0x01470000U
#define GCOV_TAG_PATHS 0x01490000U
#define GCOV_TAG_COUNTERS 0x01a10000U /* This is the tag of kind 0.  */
#define GCOV_TAG_OBJECT_SUMMARY 0xa1000000U
#define GCOV_TAG_PROGRAM_SUMMARY 0xa3000000U /* Before GCC 9.  */

/* The tags of AutoFDO profiles.  */
#define AFDO_TAG_SUMMARY 0xa8000000U
#define AFDO_TAG_NAMES 0xaa000000U
#define AFDO_TAG_FUNCTIONS 0xac000000U
#define AFDO_TAG_MODULES 0xae000000U
#define AFDO_TAG_WORKING_SET 0xaf000000U

/* Google's PMU records.  */
#define PMU_TAG_LOAD_LATENCY 0xa5000000U
#define PMU_TAG_BRANCH_MISPREDICT 0xa7000000U
#define PMU_TAG_TOOL_HEADER 0xa9000000U
#define PMU_TAG_STRING_TABLE_ENTRY 0xad000000U

/* The tags of trace profiles.  As with GCC's, a tag's second byte makes it
   part of the record with the same first byte.  */
#define TRACE_TAG_FORMAT 0xe1000000U
#define TRACE_TAG_STATS 0xe3000000U
#define TRACE_TAG_IMAGE 0xe5000000U
#define TRACE_TAG_RANGES 0xe5010000U
#define TRACE_TAG_BRANCHES 0xe5030000U
#define TRACE_TAG_FAILED_CONDITIONS 0xe5050000U
#define TRACE_TAG_SAMPLES 0xe5070000U
#define TRACE_TAG_ADDRESS_MAP 0xe5090000U
#define TRACE_TAG_LINE_COUNTS 0xe7000000U
#define TRACE_TAG_CHECKSUM 0xe9000000U

/* Extensions, which the first release skips.  All but their checksum have the
   first byte of TRACE_TAG_EXTENSIONS, and belong to the image before them.  */
#define TRACE_TAG_EXTENSIONS 0xeb000000U
#define TRACE_TAG_PROVENANCE 0xeb010000U
#define TRACE_TAG_EVENT 0xeb030000U
#define TRACE_TAG_SAMPLED_COUNTS 0xeb050000U
#define TRACE_TAG_PATHS 0xeb070000U
#define TRACE_TAG_EXTENSION_CHECKSUM 0xed000000U

/* Return whether TAG is that of an extension, known or not.  */
static inline bool
trace_tag_is_extension (uint32_t tag)
{
  return (tag & 0xff000000U) == TRACE_TAG_EXTENSIONS;
}

enum
{
  GCOV_COUNTER_KIND_SHIFT = 17,
  /* No release of GCC has this many kinds of counter.  */
  GCOV_COUNTER_KINDS = 16
};

static inline uint32_t
gcov_counter_tag (unsigned kind)
{
  return GCOV_TAG_COUNTERS + (kind << GCOV_COUNTER_KIND_SHIFT);
}

static inline unsigned
gcov_counter_kind (uint32_t tag)
{
  return (tag - GCOV_TAG_COUNTERS) >> GCOV_COUNTER_KIND_SHIFT;
}

static inline bool
gcov_tag_is_counters (uint32_t tag)
{
  unsigned kind = gcov_counter_kind (tag);
  return kind < GCOV_COUNTER_KINDS && tag == gcov_counter_tag (kind);
}

#endif
