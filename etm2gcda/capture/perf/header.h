/* What a perf.data says of the recording as a whole.  A file has it in
   sections before and after its records; in pipe mode it comes as records. */

#ifndef ETM2GCDA_CAPTURE_PERF_HEADER_H
#define ETM2GCDA_CAPTURE_PERF_HEADER_H

#include "etm2gcda/capture/perf/events.h"
#include "etm2gcda/capture/perf/records.h"
#include "etm2gcda/image/image.h"
#include "gcov-io/support/string-table.h"

/* All zeros is an empty header.  */
struct perf_header
{
  struct perf_events events;
  bool has_thread_files; /* More records are in data.0, data.1...  */
  /* These describe the recording machine.  Each is owned, or NULL.  */
  char *hostname, *release, *arch, *cpu_name, *cpu_id;
  /* The paths of the files whose build is known.  IDS has the build of each,
     at the number of its path.  */
  struct string_table paths;
  VEC (struct image_id) ids;
  /* The numbers of the paths that are listed with several builds, as when
     containers have files of one name.  Each has the value 1.  */
  struct u64_map ambiguous;
};

void perf_header_fini (struct perf_header *header);

/* Return whether the perf.data that starts with the SIZE bytes at HEAD is in
   pipe mode, and so can be read without going back.  */
bool perf_header_is_pipe (const uint8_t *head, size_t size);

/* Read the header of IN, and make *RECORDS ready to read its records.  */
bool perf_header_read (struct perf_header *header, struct input *in,
                       struct perf_records *records, struct diag *diag);

/* Add RECORD to HEADER, if it is of a type that belongs there.  */
bool perf_header_take (struct perf_header *header, struct perf_record *record,
                       struct diag *diag);

/* Return the build of the file PATH, or NULL.  It lasts until HEADER
   changes.  */
const struct image_id *perf_header_build (const struct perf_header *header,
                                          const char *path);

/* Return whether HEADER lists several builds of the file PATH.  */
bool perf_header_is_ambiguous (const struct perf_header *header,
                               const char *path);

/* Return a copy of the rest of IN, up to any NUL.  The caller frees it.  */
char *perf_text (struct cursor in);

#endif
