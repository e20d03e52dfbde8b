/* Telling GCC's profile files apart.  */

#include "config.h"

#include "gcov-io/file-kind.h"

#include "gcov-io/afdo.h"
#include "gcov-io/gcov-version.h"
#include "gcov-io/record.h"
#include "gcov-io/tags.h"
#include "gcov-io/trace-profile.h"

/* Return the kind of file with the data magic that has TAG in its fourth
   word.  OTHERWISE is for a tag that tells nothing.  */
static enum gcov_file_kind
kind_by_first_tag (uint32_t tag, enum gcov_file_kind otherwise)
{
  switch (tag)
    {
    case AFDO_TAG_SUMMARY:
    case AFDO_TAG_NAMES:
      return GCOV_FILE_AFDO;
    case TRACE_TAG_FORMAT:
    case PMU_TAG_TOOL_HEADER:
    case PMU_TAG_LOAD_LATENCY:
    case PMU_TAG_BRANCH_MISPREDICT:
    case PMU_TAG_STRING_TABLE_ENTRY:
      return GCOV_FILE_TRACE_PROFILE;
    case GCOV_TAG_FUNCTION:
    case GCOV_TAG_OBJECT_SUMMARY:
    case GCOV_TAG_PROGRAM_SUMMARY:
      return GCOV_FILE_DATA;
    default:
      return otherwise;
    }
}

enum gcov_file_kind
gcov_file_kind (const void *data, size_t size)
{
  struct diag ignored = { 0 };
  struct gcov_reader reader;
  uint32_t version = 0, stamp = 0, tag = 0;
  if (gcov_reader_init (&reader, data, size, GCOV_NOTE_MAGIC, &ignored))
    return GCOV_FILE_NOTES;
  if (!gcov_reader_init (&reader, data, size, GCOV_DATA_MAGIC, &ignored))
    return GCOV_FILE_UNKNOWN;

  gcov_read_words (&reader, GCOV_WORDS (&version, &stamp, &tag), &ignored);
  if (version >= 1 && version <= AFDO_NEWEST_VERSION)
    return GCOV_FILE_AFDO;
  /* From GCC 12 the fourth word is a checksum, which may look like a tag.  */
  if (gcov_version_counts_bytes (version))
    return GCOV_FILE_DATA;
  bool has_our_header = version == TRACE_PROFILE_VERSION && stamp == 0;
  return kind_by_first_tag (tag, has_our_header ? GCOV_FILE_TRACE_PROFILE
                                                : GCOV_FILE_DATA);
}
