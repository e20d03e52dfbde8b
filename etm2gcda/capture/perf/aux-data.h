/* Cut AUX data into fragments.

   perf copies a buffer's contents to the file in AUXTRACE records, as it finds
   them; the payload of one is a chunk.  Each of the kernel's AUX records gives
   an extent: the bytes of the buffer that a trace unit wrote between starting
   and stopping.  Either kind of record may come first in the file.  */

#ifndef ETM2GCDA_CAPTURE_PERF_AUX_DATA_H
#define ETM2GCDA_CAPTURE_PERF_AUX_DATA_H

#include "etm2gcda/capture/perf/records.h"
#include "etm2gcda/capture/perf/store.h"
#include "etm2gcda/capture/perf/streams.h"

struct perf_aux
{
  struct perf_streams *streams; /* The fragments go here.  */
  struct perf_records *records; /* The chunks come from here.  */
  struct perf_store store;

  /* The chunks that wait to be delivered, in the order of the file.  */
  VEC (struct aux_chunk) chunks;
  /* The extents that have not yet been handed to their buffer.  */
  VEC (struct aux_extent) extents;
  VEC (struct aux_buffer) buffers;
  /* The index in BUFFERS for each value of perf_cpu_or_thread.  */
  struct index_map buffer_index;
  bool per_thread;  /* Buffers follow threads, and not CPUs.  */
  bool is_raw;      /* The latest extent holds trace without frames.  */
  bool is_snapshot; /* Extents overwrite each other.  */
  bool has_warned;  /* The user was told that SPE snapshots may overlap.  */
  /* The state and the output buffer for simpleperf's compressed chunks.  */
  ZSTD_DCtx *zstd;
  uint8_t *unpacked;
  /* The number of extents that are not empty, the size of all chunks, and the
     number of extents for which no chunk had data.  */
  uint64_t n_extents, n_bytes, n_extents_without_data;
  /* The number of extents during which SPE dropped samples.  */
  uint64_t n_collisions;
};

/* Start AUX, which reads chunks from IN, the input of RECORDS, and passes
   fragments to STREAMS.  */
void perf_aux_init (struct perf_aux *aux, struct perf_streams *streams,
                    struct perf_records *records, struct input *in);
void perf_aux_fini (struct perf_aux *aux);

/* Read BODY, the body of an AUX record from ORIGIN.  */
bool perf_aux_read_extent (struct perf_aux *aux, struct cursor body,
                           const struct perf_origin *origin,
                           struct diag *diag);

/* Read BODY, the body of an AUXTRACE record, and the payload after it.  NOW is
   the latest time of any record so far.  */
bool perf_aux_read_chunk (struct perf_aux *aux, struct cursor body,
                          struct perf_time now, struct diag *diag);

/* Pass on the chunks that came before record number SERIAL.  Their extents
   must have been read, and the tasks flushed up to those.  A SERIAL of
   UINT64_MAX also ends every fragment.  */
bool perf_aux_deliver (struct perf_aux *aux, uint64_t serial,
                       struct diag *diag);

#endif
