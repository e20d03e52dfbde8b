/* A sample of where a program was, as opposed to a trace of all that it did.
 */

#ifndef ETM2GCDA_CAPTURE_CODE_SAMPLE_H
#define ETM2GCDA_CAPTURE_CODE_SAMPLE_H

#include "etm2gcda/image/image.h"

/* How samples were taken.  The values are stored in trace profiles.  */
enum sample_method
{
  METHOD_BRANCH_STACKS, /* Each sample has the latest taken branches.  */
  METHOD_SPE,           /* Each sample is one operation, from Arm SPE.  */
  METHOD_PCS,           /* Each sample has only an address.  */
  N_SAMPLE_METHODS
};

/* Samples add up only if they agree in both of these fields.  */
struct sample_event
{
  enum sample_method method;
  const char *name; /* What was counted, such as "cycles".  */
};

/* An address in an image.  */
struct image_address
{
  const struct image *image; /* Never NULL, but perhaps IMAGE_MISSING.  */
  uint64_t link_addr;
};

/* All that it points to is borrowed for the call that takes it.  */
struct code_sample
{
  struct sample_event event;
  uint64_t period; /* How many events the sample stands for.  */
  struct image_address pc;
};

#endif
