/* A child process that runs OpenCSD, so that its crash is not ours.

   The two take turns: each sleeps on a socket while the other uses the memory
   that they share.  The child is forked while other threads may hold locks, or
   be half-way through changing a memory view.  So it looks into none of what
   it inherits, and asks the parent for each address space and page of code. */

#ifndef ETM2GCDA_DECODE_OPENCSD_WORKER_H
#define ETM2GCDA_DECODE_OPENCSD_WORKER_H

#include <sys/types.h>

#include "etm2gcda/decode/opencsd/code-page.h"
#include "etm2gcda/decode/opencsd/element.h"

enum
{
  WORKER_MAX_BYTES = 32 << 10,
  WORKER_MAX_ELEMENTS = 4096
};

/* The bytes that the child is to decode next.  */
struct worker_request
{
  bool is_first;   /* A fragment begins with BYTES.  */
  bool is_last;    /* The fragment ends after BYTES.  */
  uint64_t offset; /* BYTES lie at this offset in the stream.  */
  uint32_t size;
  /* If the fragment has one address space for all contexts, this is it, and
     the child need not ask.  Otherwise this is NULL.  */
  const struct address_space *only_space;
  uint8_t bytes[WORKER_MAX_BYTES];
};

/* The arguments and the results of a call of memory_view_select.  */
struct worker_selection
{
  struct trace_context context;
  uint64_t timestamp, valid_until;
  const struct address_space *space;
};

/* The memory that the two processes share.  */
struct worker_area
{
  struct worker_request request;
  struct worker_selection selection;
  struct code_page page;
  volatile uint64_t packet_offset; /* The latest packet begun lies here.  */
  volatile size_t n_elements;
  struct element elements[WORKER_MAX_ELEMENTS];
};

/* How a turn of the child ended.  Each leaves elements in the area.  */
enum worker_status
{
  WORKER_DONE,    /* The request is decoded.  */
  WORKER_FULL,    /* The request needs another turn.  */
  WORKER_REFUSED, /* OpenCSD does not decode this unit.  */
  WORKER_DIED
};

/* All zeros is a worker without a child.  */
struct worker
{
  struct worker_area *area;
  pid_t pid; /* This is 0 if there is no child.  */
  int socket;
};

/* Give WORKER a new child, in place of any that it has, which yields those
   elements of UNIT that MASK has a bit for.  */
bool worker_start (struct worker *worker, const struct trace_unit *unit,
                   uint64_t mask, struct diag *diag);

/* Give WORKER's child a turn, and wait for its end.  Meanwhile answer its
   questions from VIEW, the memory of the request's fragment.  */
enum worker_status worker_run (struct worker *worker,
                               const struct memory_view *view);

void worker_fini (struct worker *worker);

#endif
