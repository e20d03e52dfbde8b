/* The load latency and branch mispredict records of a trace profile.  */

#ifndef ETM2GCDA_OUTPUT_TRACE_PROFILE_PMU_RECORDS_H
#define ETM2GCDA_OUTPUT_TRACE_PROFILE_PMU_RECORDS_H

#include "gcov-io/trace-profile.h"

/* Make FILE's records, and the part of its tool header that explains them,
   from the sorted samples and the maps of its images.  */
void pmu_records_make (struct trace_profile *file);

#endif
