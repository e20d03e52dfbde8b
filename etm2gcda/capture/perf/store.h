/* Keep the payloads of AUXTRACE records until the records that explain them
   have been read.  */

#ifndef ETM2GCDA_CAPTURE_PERF_STORE_H
#define ETM2GCDA_CAPTURE_PERF_STORE_H

#include "etm2gcda/capture/input.h"

/* A payload of a file stays there.  One of a pipe goes into a ring in memory,
   or into a temporary file when that is full.  */
struct perf_payload
{
  uint64_t position, size; /* The position is in the ring or the file.  */
  bool in_ring;
};

struct perf_store
{
  struct input *in;
  uint64_t held; /* The size of the payloads that are not yet released.  */

  uint8_t *ring;
  /* How many bytes have been taken from RING, and how many have been put in
     it.  These counts do not wrap at the ring's size.  */
  uint64_t ring_start, ring_end;
  /* The temporary file.  Its buffer is NULL until it is opened.  */
  struct input spill;
  /* The last bytes that were read back from a file.  */
  uint8_t *window;
  uint64_t window_position;
  size_t window_size;
  /* IN's progress callback.  The store takes it over, and calls it as payloads
     are read back, since that is when the time is spent.  */
  void (*progress) (void *data, const struct input *in);
};

/* Start STORE, for payloads that come from IN.  */
void perf_store_init (struct perf_store *store, struct input *in);
void perf_store_fini (struct perf_store *store);

/* Take the next SIZE bytes of the input, or as many as it has, as *PAYLOAD. */
bool perf_store_keep (struct perf_store *store, uint64_t size,
                      struct perf_payload *payload, struct diag *diag);

/* Point *BYTES at the next *SIZE bytes of PAYLOAD, which is not empty, and
   release them.  They last until the next call.  Payloads must be taken in the
   order in which they were kept.  */
bool perf_store_take (struct perf_store *store, struct perf_payload *payload,
                      const uint8_t **bytes, size_t *size, struct diag *diag);

/* Copy the rest of the pipe IN to a temporary file, and open that as *COPY,
   which is to be finished even after a failure.  */
bool perf_store_copy (struct input *in, struct input *copy, struct diag *diag);

#endif
