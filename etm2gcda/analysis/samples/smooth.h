/* Estimate how often each block of a function ran, from sparse samples and the
   function's flow graph.  doc/internals/samples.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_SMOOTH_H
#define ETM2GCDA_ANALYSIS_SAMPLES_SMOOTH_H

#include "etm2gcda/analysis/cfg/cfg.h"
#include "etm2gcda/analysis/samples/weights.h"

/* Add to ESTIMATE the ranges and branches that a trace of GRAPH would most
   likely have, given WEIGHTS.  A weight of 1 stands for SCALE executions.  */
void smooth_function (const struct cfg *graph, const struct weights *weights,
                      double scale, struct image_profile *estimate);

/* Return WEIGHT as a count of at least 1, where a weight of 1 is SCALE.  */
uint64_t smooth_count (double weight, double scale);

#endif
