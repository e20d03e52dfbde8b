/* What an event of perf counts.  See perf_event_open(2).  */

#include "config.h"

#include "etm2gcda/capture/perf/event-names.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-io/support/xalloc.h"

enum
{
  TYPE_HARDWARE = 0,
  TYPE_SOFTWARE = 1,
  TYPE_HW_CACHE = 3,
  TYPE_RAW = 4,
  HARDWARE_BRANCH_MISSES = 5,
  HW_CACHE_BRANCH_LOAD_MISSES = 0x10005,
  ARM_BR_MIS_PRED = 0x10,
  ARM_BR_MIS_PRED_RETIRED = 0x22
};

/* Return the part of a generic event's CONFIG that says what it counts.  On a
   machine with several kinds of core, the top half names the PMU.  */
static uint32_t
generic_config (uint64_t config)
{
  return (uint32_t)config;
}

static const char *
generic_name (uint32_t type, uint64_t config)
{
  static const char *const hardware[]
      = { "cycles",       "instructions", "cache-references",
          "cache-misses", "branches",     "branch-misses" };
  static const char *const software[]
      = { "cpu-clock", "task-clock", "page-faults", "context-switches" };
  uint32_t index = generic_config (config);
  if (type == TYPE_HARDWARE && index < ARRAY_SIZE (hardware))
    return hardware[index];
  if (type == TYPE_SOFTWARE && index < ARRAY_SIZE (software))
    return software[index];
  return NULL;
}

bool
perf_event_is_generic (uint32_t type, uint64_t config)
{
  return generic_name (type, config) != NULL;
}

char *
perf_event_default_name (uint32_t type, uint64_t config)
{
  const char *name = generic_name (type, config);
  if (name)
    return xstrdup (name);
  return type == TYPE_RAW
             ? xasprintf ("r%" PRIx64, config)
             : xasprintf ("type%" PRIu32 "/0x%" PRIx64 "/", type, config);
}

bool
perf_event_is_mispredicts (uint32_t type, uint64_t config, bool on_arm)
{
  uint32_t generic = generic_config (config);
  return (type == TYPE_HARDWARE && generic == HARDWARE_BRANCH_MISSES)
         || (type == TYPE_HW_CACHE && generic == HW_CACHE_BRANCH_LOAD_MISSES)
         || (type == TYPE_RAW && on_arm
             && (config == ARM_BR_MIS_PRED
                 || config == ARM_BR_MIS_PRED_RETIRED));
}

bool
perf_event_name_is_mispredicts (const char *name)
{
  /* The generic name, then Arm's, Intel's and AMD's.  */
  static const char *const marks[]
      = { "branch-misses",   "br_mis_pred",     "br-mis-pred",
          "br_misp_retired", "ex_ret_brn_misp", "ex_ret_brn_tkn_misp" };
  for (size_t i = 0; i < ARRAY_SIZE (marks); i++)
    if (strcasestr (name, marks[i]))
      return true;
  return false;
}

enum perf_event_unit
perf_event_name_unit (const char *name)
{
  /* Each has its generic name, and then Arm's and Intel's.  */
  if (strcmp (name, "instructions") == 0
      || (strcasestr (name, "inst_retired") && !strcasestr (name, "_inst_")))
    return UNIT_INSTRUCTIONS;
  if (strcmp (name, "cycles") == 0 || strcasestr (name, "cpu_cycles")
      || strcasestr (name, "cpu_clk_unhalted"))
    return UNIT_CYCLES;
  return UNIT_OTHER;
}
