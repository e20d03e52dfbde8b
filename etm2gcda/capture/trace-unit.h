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
  PROTOCOL_SPE, /* Samples, not instruction trace.  */
  PROTOCOL_MTB  /* The branch records of a Micro Trace Buffer.  */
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
  REG_POSITION, /* This register and the next are those of an MTB.  */
  REG_MASTER,
  N_TRACE_REGS
};

/* The fields of the registers of ETMv4 and ETE (Arm IHI 0064, chapter 7).  */
enum
{
  TRCCONFIGR_LOAD_STORE_P0 = 3 << 1, /* Loads or stores have atoms.  */
  TRCCONFIGR_CONDITIONALS = 7 << 8, /* Conditional instructions are traced.  */
  TRCCONFIGR_RETURN_STACK = 1 << 12,
  TRCCONFIGR_Q_ELEMENTS = 3 << 13,
  TRCCONFIGR_DATA_TRACE = 3 << 16,
  /* No engine decodes a stream that has one of these.  */
  TRCCONFIGR_UNSUPPORTED
  = TRCCONFIGR_LOAD_STORE_P0 | TRCCONFIGR_CONDITIONALS | TRCCONFIGR_DATA_TRACE,

  TRCIDR0_COMMOPT = 1 << 29, /* Cycle count packets commit nothing.  */
  /* Each of these two fields gives a size in bytes.  */
  TRCIDR2_CONTEXT_ID_SIZE = 0x1f << 5,
  TRCIDR2_VMID_SIZE = 0x1f << 10
};

/* This bit says that WFI and WFE have atoms.  It is too high for an enum.  */
#define TRCIDR2_WAIT_HAS_ATOM (UINT32_C (1) << 31)

/* The fields of the registers of ETMv3 and PTM (Arm IHI 0014 and IHI 0035,
   chapter 3).  */
enum
{
  ETMCR_DATA_TRACE = 3 << 2 | 1 << 20, /* PTM has none of these bits.  */
  ETMCR_BROADCAST = 1 << 8,            /* Direct branches have addresses.  */
  ETMCR_CYCLE_ACCURATE = 1 << 12,
  ETMCR_CONTEXT_ID_SIZE = 3 << 14, /* 0 to 3 stand for 0, 1, 2 and 4 bytes.  */
  ETMCR_TIMESTAMPS = 1 << 28,
  ETMCR_RETURN_STACK = 1 << 29,

  ETMIDR_MINOR_VERSION = 0xf << 4,
  ETMIDR_ALTERNATIVE_BRANCHES = 1 << 20, /* It is valid from ETMv3.4 on.  */

  ETMCCER_FENCE_HAS_ATOM = 1 << 24, /* On a PTM, DMB and DSB have atoms.  */
  ETMCCER_LONG_TIMESTAMPS = 1 << 29 /* They have 64 bits, and not 48.  */
};

/* The fields of the registers of an MTB, and the size of its records.  */
enum
{
  POSITION_WRAP = 1 << 2, /* The ring has been filled at least once.  */
  MASTER_MASK = 0x1f,     /* The ring has 2^(MASK + 4) bytes.  */
  MTB_RECORD_SIZE = 8
};

struct trace_unit
{
  enum trace_protocol protocol;
  enum core_profile core_profile;
  unsigned arch; /* The core's Arm architecture: 6, 7 or 8.  */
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

/* Return the field MASK of UNIT's register REG, moved down to bit 0.  */
static inline uint32_t
trace_unit_field (const struct trace_unit *unit, enum trace_reg reg,
                  uint32_t mask)
{
  return (unit->regs[reg] & mask) >> __builtin_ctz (mask);
}

/* Return whether UNIT leaves out the addresses that a return stack gives.  */
bool trace_unit_has_return_stack (const struct trace_unit *unit);

/* Return whether UNIT traces data or conditional instructions, which no engine
   decodes.  */
bool trace_unit_is_unsupported (const struct trace_unit *unit);

/* Return whether UNIT may be that of a Cortex-M7, which speculates to a depth
   of 1, although its TRCIDR8 is a guess of 0.  */
bool trace_unit_may_speculate (const struct trace_unit *unit);

/* Return the mask of enum block_rule that says where UNIT emits atoms.  */
unsigned trace_unit_block_rules (const struct trace_unit *unit);

/* Return "ETMv3", "PTM", "ETMv4", "ETE", "SPE" or "MTB".  */
const char *trace_protocol_name (enum trace_protocol protocol);

/* Set *REG to the register called NAME, in upper or lower case, if there is
   one.  */
bool trace_reg_named (const char *name, enum trace_reg *reg);

/* Copy to UNIT each of REGS whose bit is set in WHICH, and mark it as
   stated.  */
void trace_unit_state (struct trace_unit *unit,
                       const uint32_t regs[N_TRACE_REGS], uint32_t which);

#endif
