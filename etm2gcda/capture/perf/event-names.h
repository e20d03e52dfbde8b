/* What an event of perf counts, going by its type and config or by its name.
 */

#ifndef ETM2GCDA_CAPTURE_PERF_EVENT_NAMES_H
#define ETM2GCDA_CAPTURE_PERF_EVENT_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* Return whether the event of TYPE and CONFIG is one that Linux names alike on
   every machine.  perf and simpleperf spell some of these differently, so the
   name in the recording is not used for them.  */
bool perf_event_is_generic (uint32_t type, uint64_t config);

/* Return a name for the event of TYPE and CONFIG.  The caller frees it.  */
char *perf_event_default_name (uint32_t type, uint64_t config);

/* Return whether the event of TYPE and CONFIG counts mispredicted branches.
   ON_ARM says that a raw event has Arm's numbers.  */
bool perf_event_is_mispredicts (uint32_t type, uint64_t config, bool on_arm);

/* Return whether the event called NAME counts mispredicted branches.  */
bool perf_event_name_is_mispredicts (const char *name);

/* What an event counts.  A branch stack shows how many instructions or cycles
   it covers, so only those two are told apart.  */
enum perf_event_unit
{
  UNIT_OTHER,
  UNIT_INSTRUCTIONS,
  UNIT_CYCLES
};

enum perf_event_unit perf_event_name_unit (const char *name);

#endif
