/* A receiver of frames that only hashes what it gets.  */

#ifndef TESTSUITE_CAPTURE_DIGEST_H
#define TESTSUITE_CAPTURE_DIGEST_H

#include "etm2gcda/capture/framing/frames.h"

/* A hash of each ID's bytes, and of where the gaps fell among them.  */
struct digest
{
  uint64_t of_id[N_TRACE_IDS];
};

static inline bool
digest_write (void *data, unsigned id, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct digest *digest = data;
  (void)diag;
  for (size_t i = 0; i < size && id >= 1 && id <= TRACE_ID_MAX; i++)
    digest->of_id[id] = digest->of_id[id] * 1000003 + bytes[i] + 1;
  return true;
}

static inline bool
digest_gap (void *data, struct diag *diag)
{
  struct digest *digest = data;
  (void)diag;
  for (size_t id = 0; id < N_TRACE_IDS; id++)
    digest->of_id[id] = digest->of_id[id] * 31 + 7;
  return true;
}

#endif
