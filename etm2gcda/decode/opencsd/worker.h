/* A child process that runs OpenCSD, so that its crash is not ours.

   The child is a fork, so it knows the memory views and images that existed
   when it began, at the same addresses.  The two take turns: each sleeps on a
   socket while the other uses the memory that they share.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_WORKER_H
#define ETM2GCDA_DECODE_OPENCSD_WORKER_H

#include <sys/types.h>

#include "etm2gcda/decode/opencsd/element.h"

enum
{
  WORKER_MAX_BYTES = 32 << 10,
  WORKER_MAX_ELEMENTS = 4096
};

struct worker_request
{
  /* If not NULL, a fragment with this memory begins here.  */
  const struct memory_view *view;
  uint64_t offset; /* Of BYTES in the stream.  */
  uint32_t size;
  bool is_last; /* The fragment ends after BYTES.  */
  uint8_t bytes[WORKER_MAX_BYTES];
};

/* The memory that the two processes share.  */
struct worker_area
{
  struct worker_request request;
  volatile uint64_t packet_offset; /* Of the latest packet begun.  */
  volatile size_t n_elements;
  struct element elements[WORKER_MAX_ELEMENTS];
};

/* How a turn of the child ended.  Each leaves elements in the area.  */
enum worker_status
{
  WORKER_DONE,    /* The request is decoded.  */
  WORKER_FULL,    /* It needs another turn.  */
  WORKER_REFUSED, /* OpenCSD does not decode this unit.  */
  WORKER_DIED
};

/* All zeros is a worker without a child.  */
struct worker
{
  struct worker_area *area;
  pid_t pid; /* 0 if there is no child.  */
  int socket;
};

/* Give WORKER a new child, in place of any that it has, which yields those
   elements of UNIT that MASK has a bit for.  */
bool worker_start (struct worker *worker, const struct trace_unit *unit,
                   uint64_t mask, struct diag *diag);

/* Give WORKER's child a turn, and wait for its end.  */
enum worker_status worker_run (struct worker *worker);

void worker_fini (struct worker *worker);

#endif
