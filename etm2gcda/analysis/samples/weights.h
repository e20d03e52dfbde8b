/* What the samples of one event say about each instruction of an image, in a
   form that is the same for every method of sampling.  Its numbers are
   weights: a sample of the mean period has the weight 1.  */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_WEIGHTS_H
#define ETM2GCDA_ANALYSIS_SAMPLES_WEIGHTS_H

#include "etm2gcda/analysis/samples/events.h"
#include "gcov-io/support/maps.h"

/* Which instructions a sample can show.  */
enum weights_kind
{
  /* It can show any instruction, each as likely as the next.  */
  WEIGHTS_OF_INSTRUCTIONS,
  /* It can show any instruction, and the outcome of one that is a branch.  */
  WEIGHTS_OF_OPERATIONS,
  WEIGHTS_OF_BRANCHES /* It can show only a branch, with its outcome.  */
};

/* From LINK_ADDR up to the next step, the code has this weight.  */
struct weights_step
{
  uint64_t link_addr;
  double weight;
};

struct weights
{
  enum weights_kind kind;
  const struct sampled_counts *counts; /* They are sorted, and borrowed.  */
  const struct event_total *event;
  /* Only branch stacks give these two.  STEPS has their ranges added up, by
     ascending address.  RANGE_ENDS maps the address of a branch to the sum in
     SAMPLED_RUNS of the ranges that end at it.  */
  VEC (struct weights_step) steps;
  struct u64_map range_ends;
};

void weights_init (struct weights *weights,
                   const struct sampled_counts *counts,
                   const struct event_total *event);
void weights_fini (struct weights *weights);

/* Return the weight with which the instruction at LINK_ADDR was seen to run.
 */
double weights_ran (const struct weights *weights, uint64_t link_addr);

/* Return the weight with which the instruction at LINK_ADDR was seen to
   branch.  It is a share of what weights_ran returns.  */
double weights_taken (const struct weights *weights, uint64_t link_addr);

/* Return the entries of SAMPLED_BRANCHES for the branch at LINK_ADDR, and set
 *COUNT to their number and *SUM to the sum of their values.  */
const struct pair_entry *weights_targets (const struct weights *weights,
                                          uint64_t link_addr, size_t *count,
                                          double *sum);

#endif
