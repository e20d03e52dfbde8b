/* The protocol and the registers of a trace unit.  */

#include "config.h"

#include "etm2gcda/capture/trace-unit.h"

#include <strings.h>

#include "etm2gcda/arch/block.h"

bool
trace_unit_has_return_stack (const struct trace_unit *unit)
{
  return trace_unit_is_v4 (unit)
             ? unit->regs[REG_TRCCONFIGR] & TRCCONFIGR_RETURN_STACK
             : unit->protocol == PROTOCOL_PTM
                   && unit->regs[REG_ETMCR] & ETMCR_RETURN_STACK;
}

bool
trace_unit_is_unsupported (const struct trace_unit *unit)
{
  return trace_unit_is_v4 (unit)
             ? unit->regs[REG_TRCCONFIGR] & TRCCONFIGR_UNSUPPORTED
             : unit->protocol == PROTOCOL_ETMV3
                   && unit->regs[REG_ETMCR] & ETMCR_DATA_TRACE;
}

bool
trace_unit_may_speculate (const struct trace_unit *unit)
{
  return unit->protocol == PROTOCOL_ETMV4 && unit->core_profile == CORE_M
         && unit->arch == 7 && !(unit->stated_regs >> REG_TRCIDR8 & 1);
}

unsigned
trace_unit_block_rules (const struct trace_unit *unit)
{
  if (trace_unit_is_v4 (unit))
    return unit->regs[REG_TRCIDR2] & TRCIDR2_WAIT_HAS_ATOM
               ? BLOCK_WAIT_HAS_ATOM
               : 0;
  return unit->protocol == PROTOCOL_PTM
                 && unit->regs[REG_ETMCCER] & ETMCCER_FENCE_HAS_ATOM
             ? BLOCK_FENCE_HAS_ATOM
             : 0;
}

const char *
trace_protocol_name (enum trace_protocol protocol)
{
  static const char *const names[]
      = { [PROTOCOL_ETMV3] = "ETMv3", [PROTOCOL_PTM] = "PTM",
          [PROTOCOL_ETMV4] = "ETMv4", [PROTOCOL_ETE] = "ETE",
          [PROTOCOL_SPE] = "SPE",     [PROTOCOL_MTB] = "MTB" };
  return names[protocol];
}

bool
trace_reg_named (const char *name, enum trace_reg *reg)
{
#define NAME(reg) [REG_##reg] = #reg
  static const char *const names[N_TRACE_REGS] = {
    NAME (TRCCONFIGR), NAME (TRCIDR0),  NAME (TRCIDR1),    NAME (TRCIDR2),
    NAME (TRCIDR8),    NAME (TRCIDR9),  NAME (TRCIDR10),   NAME (TRCIDR11),
    NAME (TRCIDR12),   NAME (TRCIDR13), NAME (TRCDEVARCH), NAME (ETMCR),
    NAME (ETMIDR),     NAME (ETMCCER),  NAME (POSITION),   NAME (MASTER)
  };
#undef NAME
  for (enum trace_reg i = 0; i < N_TRACE_REGS; i++)
    if (strcasecmp (name, names[i]) == 0)
      {
        *reg = i;
        return true;
      }
  return false;
}

void
trace_unit_state (struct trace_unit *unit, const uint32_t regs[N_TRACE_REGS],
                  uint32_t which)
{
  for (enum trace_reg i = 0; i < N_TRACE_REGS; i++)
    if (which >> i & 1)
      unit->regs[i] = regs[i];
  unit->stated_regs |= which;
}
