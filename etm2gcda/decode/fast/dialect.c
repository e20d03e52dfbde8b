/* What the fast engine needs to know of a trace unit.  */

#include "config.h"

#include "etm2gcda/decode/fast/dialect.h"

#include "etm2gcda/arch/block.h"
#include "etm2gcda/decode/fast/atoms.h"

static void
read_etm4 (struct dialect *dialect, const struct trace_unit *unit)
{
  uint32_t vmid_size = trace_unit_field (unit, REG_TRCIDR2, TRCIDR2_VMID_SIZE);
  uint32_t id_size
      = trace_unit_field (unit, REG_TRCIDR2, TRCIDR2_CONTEXT_ID_SIZE);
  dialect->atom_format = ATOMS_ETMV4;
  dialect->revises_atoms
      = unit->regs[REG_TRCIDR8] || trace_unit_may_speculate (unit);
  dialect->vmid_size = vmid_size <= sizeof (uint32_t) ? vmid_size : 0;
  dialect->context_id_size = id_size == sizeof (uint32_t) ? id_size : 0;
  dialect->cycles_have_commit = !(unit->regs[REG_TRCIDR0] & TRCIDR0_COMMOPT);
}

static void
read_etm3 (struct dialect *dialect, const struct trace_unit *unit)
{
  enum
  {
    FIRST_MINOR_WITH_ALTERNATIVE = 4
  };
  static const uint8_t id_sizes[] = { 0, 1, 2, 4 };
  bool is_ptm = unit->protocol == PROTOCOL_PTM;
  bool is_timed = unit->regs[REG_ETMCR] & ETMCR_CYCLE_ACCURATE;
  dialect->atom_format = is_ptm     ? ATOMS_PTM
                         : is_timed ? ATOMS_ETMV3_TIMED
                                    : ATOMS_ETMV3;
  dialect->revises_atoms = !is_ptm;
  dialect->vmid_size = 1;
  dialect->context_id_size
      = id_sizes[trace_unit_field (unit, REG_ETMCR, ETMCR_CONTEXT_ID_SIZE)];
  dialect->is_cycle_accurate = is_timed;
  dialect->alternative_branches
      = is_ptm
        || (unit->regs[REG_ETMIDR] & ETMIDR_ALTERNATIVE_BRANCHES
            && trace_unit_field (unit, REG_ETMIDR, ETMIDR_MINOR_VERSION)
                   >= FIRST_MINOR_WITH_ALTERNATIVE);
  dialect->long_timestamps = unit->regs[REG_ETMCCER] & ETMCCER_LONG_TIMESTAMPS;
}

struct dialect
dialect_of_unit (const struct trace_unit *unit, bool no_retract)
{
  struct dialect dialect
      = { .protocol = unit->protocol,
          .block_rules = trace_unit_block_rules (unit)
                         | (no_retract ? BLOCK_PASS_UNDEFINED : 0),
          .is_m_profile = unit->core_profile == CORE_M,
          .return_stack = trace_unit_has_return_stack (unit),
          .no_retract = no_retract };
  if (trace_unit_is_v4 (unit))
    read_etm4 (&dialect, unit);
  else
    read_etm3 (&dialect, unit);
  return dialect;
}
