/* What the numbers of exceptions mean in each protocol.  See the description
   of the Exception packet in the ETMv4 specification, and of the exception
   information bytes in those of ETMv3 and PFT.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/exceptions.h"

#include <string.h>

enum
{
  N_NAMES = 32,
  /* Numbers from here up are the later interrupts of a Cortex-M.  */
  V3_M_IRQ8 = 0x18,
  V4_M_IRQ8 = 0x208
};

static const char *const v4_names[N_NAMES] = { "reset",
                                               "debug_halt",
                                               "call",
                                               "trap",
                                               "system_error",
                                               [6] = "instruction_debug",
                                               "data_debug",
                                               [10] = "alignment",
                                               "instruction_fault",
                                               "data_fault",
                                               [14] = "irq",
                                               "fiq",
                                               [24] = "transaction_failure" };

static const char *const v4_m_names[N_NAMES]
    = { [1] = "reset",   "nmi",           "hard_fault",   "mem_manage",
        "bus_fault",     "usage_fault",   "secure_fault", [11] = "svc",
        "debug_monitor", [14] = "pendsv", "systick",      "irq",
        "irq",           "irq",           "irq",          "irq",
        "irq",           "irq",           "irq",          "debug_halt",
        "lazy_fp_push",  "lockup" };

static const char *const v3_names[N_NAMES] = {
  [1] = "debug_halt", "smc",       "hyp", "async_data_abort", "jazelle",
  [8] = "reset",      "undefined", "svc", "prefetch_abort",   "data_abort",
  "generic",          "irq",       "fiq"
};

static const char *const v3_m_names[N_NAMES] = { [1] = "irq",
                                                 "irq",
                                                 "irq",
                                                 "irq",
                                                 "irq",
                                                 "irq",
                                                 "irq",
                                                 "irq",
                                                 "usage_fault",
                                                 "nmi",
                                                 "svc",
                                                 "debug_monitor",
                                                 "mem_manage",
                                                 "pendsv",
                                                 "systick",
                                                 [17] = "reset",
                                                 [19] = "hard_fault",
                                                 [21] = "bus_fault" };

const char *
exceptions_name (const struct trace_unit *unit, uint32_t number)
{
  bool is_v4 = trace_unit_is_v4 (unit), is_m = unit->core_profile == CORE_M;
  const char *const *names = is_v4  ? is_m ? v4_m_names : v4_names
                             : is_m ? v3_m_names
                                    : v3_names;
  if (is_m && number >= (is_v4 ? V4_M_IRQ8 : V3_M_IRQ8))
    return "irq";
  return number < N_NAMES && names[number] ? names[number] : "reserved";
}

bool
exceptions_is_precise (const struct trace_unit *unit, uint32_t number)
{
  const char *name = exceptions_name (unit, number);
  return strcmp (name, "reset") != 0 && strcmp (name, "lockup") != 0
         && strcmp (name, "transaction_failure") != 0;
}
