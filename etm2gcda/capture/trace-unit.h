/* The protocol and the registers of a trace unit.  */

#ifndef ETM2GCDA_CAPTURE_TRACE_UNIT_H
#define ETM2GCDA_CAPTURE_TRACE_UNIT_H

#include "etm2gcda/image/image.h"

enum trace_protocol
{
  PROTOCOL_ETMV3,
  PROTOCOL_PTM,
  PROTOCOL_ETMV4,
  PROTOCOL_ETE,
  PROTOCOL_SPE /* Samples, not instruction trace.  */
};

enum trace_reg
{
  REG_TRCCONFIGR,
  REG_TRCIDR0,
  REG_TRCIDR1,
  REG_TRCIDR2,
  REG_TRCIDR8,
  REG_TRCIDR9,
  REG_TRCIDR10,
  REG_TRCIDR11,
  REG_TRCIDR12,
  REG_TRCIDR13,
  REG_TRCDEVARCH,
  REG_ETMCR,
  REG_ETMIDR,
  REG_ETMCCER,
  N_TRACE_REGS
};

/* The bits that switch a return stack on.  */
enum
{
  TRCCONFIGR_RETURN_STACK = 1 << 12,
  ETMCR_RETURN_STACK = 1 << 29
};

struct trace_unit
{
  enum trace_protocol protocol;
  enum core_profile core_profile;
  unsigned arch; /* The core's Arm architecture: 7 or 8.  */
  uint32_t regs[N_TRACE_REGS];
  /* Bit N is set if REGS[N] came from the capture or from --reg.  The others
     are typical values, which a decoder may correct from the stream.  */
  uint32_t stated_regs;
};

/* Return whether UNIT's packets are those of ETMv4, which ETE extends.  */
static inline bool
trace_unit_is_v4 (const struct trace_unit *unit)
{
  return unit->protocol == PROTOCOL_ETMV4 || unit->protocol == PROTOCOL_ETE;
}

/* Return "ETMv3", "PTM", "ETMv4", "ETE" or "SPE".  */
const char *trace_protocol_name (enum trace_protocol protocol);

/* Set *REG to the register called NAME, in either case, if there is one.  */
bool trace_reg_named (const char *name, enum trace_reg *reg);

/* Give UNIT, as stated ones, those of REGS whose bit is set in WHICH.  */
void trace_unit_state (struct trace_unit *unit,
                       const uint32_t regs[N_TRACE_REGS], uint32_t which);

#endif
