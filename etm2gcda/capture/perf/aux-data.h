/* Cut AUX data into fragments.

   The tool copies a buffer's contents to the file in AUXTRACE records, as it
   finds them.  The kernel's AUX records say where in the buffer each run of
   the trace unit starts and ends.  Either may come first in the file.  */

#ifndef ETM2GCDA_CAPTURE_PERF_AUX_DATA_H
#define ETM2GCDA_CAPTURE_PERF_AUX_DATA_H

#include "etm2gcda/capture/perf/records.h"
#include "etm2gcda/capture/perf/store.h"
#include "etm2gcda/capture/perf/streams.h"

/* Set the first two fields and the input of STORE, and zero the rest.  */
struct perf_aux
{
  struct perf_streams *streams;
  struct perf_records *records;
  struct perf_store store;

  VEC (struct aux_chunk) chunks; /* That wait, in the order of the file.  */
  VEC (struct aux_run) runs;     /* That are not yet with their buffer.  */
  VEC (struct aux_buffer) buffers;
  struct pair_map index; /* Lane and 0 -> 1 + index in BUFFERS.  */
  bool per_thread;       /* Buffers follow threads, and not CPUs.  */
  bool is_raw;           /* By the latest run.  */
  bool is_snapshot;      /* Runs overwrite each other.  */
  bool has_warned;       /* Of SPE snapshots that may overlap.  */
  ZSTD_DCtx *zstd;       /* For simpleperf's compressed chunks.  */
  uint8_t *unpacked;
  uint64_t n_runs, n_bytes, n_runs_without_data;
};

void perf_aux_fini (struct perf_aux *aux);

/* Read BODY, that of an AUX record from ORIGIN.  */
bool perf_aux_read_run (struct perf_aux *aux, struct cursor body,
                        const struct perf_origin *origin, struct diag *diag);

/* Read BODY, that of an AUXTRACE record, and the payload after it.  NOW is the
   latest moment of any record so far.  */
bool perf_aux_read_chunk (struct perf_aux *aux, struct cursor body,
                          struct moment now, struct diag *diag);

/* Pass on the chunks that came before record number SERIAL.  Their runs must
   have been read, and the tasks settled up to those.  UINT64_MAX ends all.  */
bool perf_aux_deliver (struct perf_aux *aux, uint64_t serial,
                       struct diag *diag);

#endif
