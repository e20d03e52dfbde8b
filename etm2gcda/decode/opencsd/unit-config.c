/* Describe a trace unit to OpenCSD.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/unit-config.h"

enum
{
  /* An unframed stream needs an ID all the same.  */
  ANY_TRACE_ID = 0x10
};

/* Return a TRCIDR1 that holds UNIT's version.  OpenCSD 1.3.3 cannot show the
   packets of its ETE decoder, but that is only its ETMv4 decoder with the
   major version 5, and with the revision from TRCDEVARCH.  */
static uint32_t
version_register (const struct trace_unit *unit)
{
  if (unit->protocol != PROTOCOL_ETE)
    return unit->regs[REG_TRCIDR1];
  uint32_t revision = unit->regs[REG_TRCDEVARCH] >> 16 & 0xf;
  return ETE_ARCH_VERSION << 8 | revision << 4;
}

ocsd_err_t
unit_config_create_decoder (dcd_tree_handle_t tree,
                            const struct trace_unit *unit, unsigned char *id)
{
  /* OpenCSD would say no only when a packet comes, and then as it does for a
     damaged one.  */
  if (trace_unit_is_unsupported (unit))
    return OCSD_ERR_HW_CFG_UNSUPP;
  const uint32_t *regs = unit->regs;
  const int flags = OCSD_CREATE_FLG_FULL_DECODER;
  bool is_m = unit->core_profile == CORE_M;
  ocsd_arch_version_t arch = unit->arch < 8 ? ARCH_V7
                             : is_m         ? ARCH_V8
                                            : ARCH_AA64;
  ocsd_core_profile_t profile = is_m ? profile_CortexM
                                : unit->core_profile == CORE_R
                                    ? profile_CortexR
                                    : profile_CortexA;
#define V3_FIELDS                                                             \
  .reg_idr = regs[REG_ETMIDR], .reg_ctrl = regs[REG_ETMCR],                   \
  .reg_ccer = regs[REG_ETMCCER], .reg_trc_id = ANY_TRACE_ID,                  \
  .arch_ver = arch, .core_prof = profile
  switch (unit->protocol)
    {
    case PROTOCOL_ETMV3:
      return ocsd_dt_create_decoder (tree, OCSD_BUILTIN_DCD_ETMV3, flags,
                                     &(ocsd_etmv3_cfg){ V3_FIELDS }, id);
    case PROTOCOL_PTM:
      return ocsd_dt_create_decoder (tree, OCSD_BUILTIN_DCD_PTM, flags,
                                     &(ocsd_ptm_cfg){ V3_FIELDS }, id);
    case PROTOCOL_ETMV4:
    case PROTOCOL_ETE:
      return ocsd_dt_create_decoder (
          tree, OCSD_BUILTIN_DCD_ETMV4I, flags,
          &(ocsd_etmv4_cfg){ .reg_idr0 = regs[REG_TRCIDR0],
                             .reg_idr1 = version_register (unit),
                             .reg_idr2 = regs[REG_TRCIDR2],
                             .reg_idr8 = regs[REG_TRCIDR8],
                             .reg_idr9 = regs[REG_TRCIDR9],
                             .reg_idr10 = regs[REG_TRCIDR10],
                             .reg_idr11 = regs[REG_TRCIDR11],
                             .reg_idr12 = regs[REG_TRCIDR12],
                             .reg_idr13 = regs[REG_TRCIDR13],
                             .reg_configr = regs[REG_TRCCONFIGR],
                             .reg_traceidr = ANY_TRACE_ID,
                             .arch_ver = arch,
                             .core_prof = profile },
          id);
    default:
      return OCSD_ERR_INVALID_PARAM_VAL;
    }
}
