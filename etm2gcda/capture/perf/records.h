/* Split the data of a perf.data into records, and unpack compressed ones.  */

#ifndef ETM2GCDA_CAPTURE_PERF_RECORDS_H
#define ETM2GCDA_CAPTURE_PERF_RECORDS_H

#include <zstd.h>

#include "etm2gcda/capture/input.h"
#include "etm2gcda/capture/perf/format.h"

/* A reader of records.  perf_header_read starts it.  */
struct perf_records
{
  struct input *in;
  uint64_t end; /* The file offset where records end, or UINT64_MAX.  */
  bool big_endian;

  bool is_cut; /* The file ended before the records did.  */
  /* Not NULL once there has been a compressed record.  The compressed records
     form one stream, so a plain record may start in one of them and end in the
     next.  */
  ZSTD_DCtx *zstd;
  /* The latest compressed record, in the input's buffer, and its offset.  */
  ZSTD_inBuffer packed;
  uint64_t packed_offset;
  bool may_hold_more; /* ZSTD filled PLAIN the last time.  */
  uint8_t *plain;     /* [PLAIN_START, PLAIN_END) is yet to be returned.  */
  size_t plain_start, plain_end;
};

void perf_records_fini (struct perf_records *records);

/* Read the next record into *RECORD, whose type is 0 at the end.  Its body
   lasts until the input is next used.  After a record that has a payload, the
   caller takes that from the input.  */
bool perf_records_next (struct perf_records *records,
                        struct perf_record *record, struct diag *diag);

#endif
