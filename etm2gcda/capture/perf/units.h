/* The trace units of a recording, and their trace IDs.  */

#ifndef ETM2GCDA_CAPTURE_PERF_UNITS_H
#define ETM2GCDA_CAPTURE_PERF_UNITS_H

#include "etm2gcda/capture/perf/format.h"
#include "etm2gcda/capture/trace-unit.h"
#include "gcov-io/support/maps.h"

enum aux_kind
{
  AUX_NONE,
  AUX_CORESIGHT,
  AUX_SPE,
  AUX_OTHER /* Such as Intel PT.  */
};

/* What a unit's timestamps count.  */
enum unit_clock
{
  CLOCK_NOT_STATED,
  CLOCK_OF_CPU, /* The virtual counter, from which perf's time comes.  */
  CLOCK_OF_ITS_OWN
};

struct perf_unit
{
  struct trace_unit unit;
  int32_t cpu;
  int trace_id;
  /* True if the kernel reported TRACE_ID, and false if the recording tool
     worked it out.  */
  bool id_is_from_kernel;
  /* The CoreSight sink that the unit writes to.  Trace IDs are unique only
     among the units of one sink.  */
  uint32_t sink_id;
  enum unit_clock clock;
};

/* All zeros is a recording without AUX data.  */
struct perf_units
{
  enum aux_kind kind;
  uint64_t spe_type; /* With AUX_SPE, the type of the SPE event.  */
  bool is_snapshot;
  VEC (struct perf_unit) all; /* Not empty with AUX_CORESIGHT.  */
  struct index_map by_cpu;    /* The index in ALL for each CPU.  */
};

void perf_units_fini (struct perf_units *units);

/* Read BODY, the body of an AUXTRACE_INFO record.  */
bool perf_units_read (struct perf_units *units, struct cursor body,
                      struct diag *diag);

/* Read BODY, the body of an AUX_OUTPUT_HW_ID record from CPU.  */
bool perf_units_read_id (struct perf_units *units, struct cursor body,
                         int32_t cpu, struct diag *diag);

/* Return the unit of CPU, or NULL.  It lasts as long as UNITS.  */
const struct perf_unit *perf_units_of_cpu (const struct perf_units *units,
                                           int32_t cpu);

/* Return the unit that writes as TRACE_ID to the sink of CPU, or NULL.  CPU
   may be PERF_NONE.  */
const struct perf_unit *perf_units_with_id (const struct perf_units *units,
                                            int trace_id, int32_t cpu);

#endif
