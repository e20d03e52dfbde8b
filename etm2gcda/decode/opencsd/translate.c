/* Turn OpenCSD's generic elements into ours.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/translate.h"

#include "etm2gcda/decode/opencsd/exceptions.h"

/* NAMES[INDEX], or "unknown" for a value of some later release.  */
#define NAME_IN(names, index)                                                 \
  ((size_t)(index) < ARRAY_SIZE (names) && (names)[index] ? (names)[index]    \
                                                          : "unknown")

static void
set_isa (struct element *out, ocsd_isa isa)
{
  out->has_isa = isa <= ocsd_isa_aarch64;
  out->isa = isa == ocsd_isa_arm      ? ISA_A32
             : isa == ocsd_isa_thumb2 ? ISA_T32
                                      : ISA_A64;
}

static void
set_unsync (struct element *out, unsync_info_t reason)
{
  static const char *const reasons[]
      = { [UNSYNC_INIT_DECODER] = "start",
          [UNSYNC_RESET_DECODER] = "reset",
          [UNSYNC_OVERFLOW] = "overflow",
          [UNSYNC_DISCARD] = "discard",
          [UNSYNC_BAD_PACKET] = "bad_packet",
#if OCSD_VER_NUM >= 0x010504
          [UNSYNC_BAD_IMAGE] = "bad_image",
#endif
          [UNSYNC_EOT] = "end" };
  out->name = NAME_IN (reasons, reason);
  out->is_error = reason == UNSYNC_BAD_PACKET;
}

static void
set_context (struct element *out, const ocsd_pe_context *in)
{
  static const char *const states[] = { [ocsd_sec_secure] = "secure",
                                        [ocsd_sec_nonsecure] = "non_secure",
                                        [ocsd_sec_root] = "root",
                                        [ocsd_sec_realm] = "realm" };
  out->name = NAME_IN (states, in->security_level);
  out->is_64_bit = in->bits64;
  out->has_exception_level
      = in->el_valid && in->exception_level != ocsd_EL_unknown;
  out->context = (struct trace_context){
    .context_id = in->ctxt_id_valid ? in->context_id : 0,
    .vmid = in->vmid_valid ? in->vmid : 0,
    .has_context_id = in->ctxt_id_valid,
    .has_vmid = in->vmid_valid,
    .exception_level
    = out->has_exception_level ? (uint8_t)in->exception_level : 0,
    .non_secure = in->security_level == ocsd_sec_nonsecure
                  || in->security_level == ocsd_sec_realm
  };
}

static void
set_range (struct element *out, const ocsd_generic_trace_elem *in)
{
  set_isa (out, in->isa);
  out->start = in->st_addr;
  out->end = in->en_addr;
  out->number = in->num_instr_range;
}

static void
set_last_insn (struct element *out, const ocsd_generic_trace_elem *in)
{
  static const char *const types[]
      = { [OCSD_INSTR_OTHER] = "other",
          [OCSD_INSTR_BR] = "branch",
          [OCSD_INSTR_BR_INDIRECT] = "indirect_branch",
          [OCSD_INSTR_ISB] = "isb",
          [OCSD_INSTR_DSB_DMB] = "dsb_dmb",
          [OCSD_INSTR_WFI_WFE] = "wfi_wfe",
          [OCSD_INSTR_TSTART] = "tstart" };
  static const char *const subtypes[]
      = { [OCSD_S_INSTR_NONE] = "none",
          [OCSD_S_INSTR_BR_LINK] = "link",
          [OCSD_S_INSTR_V8_RET] = "return",
          [OCSD_S_INSTR_V8_ERET] = "exception_return",
          [OCSD_S_INSTR_V7_IMPLIED_RET] = "implied_return" };
  out->name = NAME_IN (types, in->last_i_type);
  out->detail = NAME_IN (subtypes, in->last_i_subtype);
  out->last_is_eret = in->last_i_subtype == OCSD_S_INSTR_V8_ERET;
  out->last_size = in->last_instr_sz;
  out->last_executed = in->last_instr_exec;
  out->last_conditional = in->last_instr_cond;
}

static void
set_exception (struct element *out, const ocsd_generic_trace_elem *in,
               const struct trace_unit *unit)
{
  out->is_data_marker = in->excep_data_marker;
  if (out->is_data_marker)
    return;
  out->number = in->exception_number;
  out->name = exceptions_name (unit, out->number);
  out->is_tail_chained = unit->core_profile == CORE_M
                         && trace_unit_is_v4 (unit)
                         && (uint32_t)in->en_addr == TAIL_CHAIN_ADDR;
  out->has_return_addr = in->excep_ret_addr && !out->is_tail_chained;
  out->end = out->has_return_addr ? in->en_addr : 0;
  out->return_is_target = in->excep_ret_addr_br_tgt;
}

/* Fill in *OUT for the types that say nothing of the flow of control, and
   return the type.  */
static enum element_type
translate_aside (struct element *out, const ocsd_generic_trace_elem *in)
{
  static const char *const events[]
      = { [EVENT_TRIGGER] = "trigger", [EVENT_NUMBERED] = "numbered" };
  static const char *const markers[] = { [ELEM_MARKER_TS] = "timestamp" };
  switch (in->elem_type)
    {
    case OCSD_GEN_TRC_ELEM_TIMESTAMP:
      out->value = in->timestamp;
      out->frequency_changed = in->cpu_freq_change;
      return ELEMENT_TIMESTAMP;
    case OCSD_GEN_TRC_ELEM_CYCLE_COUNT:
      return ELEMENT_CYCLE_COUNT;
    case OCSD_GEN_TRC_ELEM_EVENT:
      out->name = NAME_IN (events, in->trace_event.ev_type);
      out->number = in->trace_event.ev_number;
      return ELEMENT_EVENT;
    case OCSD_GEN_TRC_ELEM_SWTRACE:
      out->number = in->sw_trace_info.swt_channel_id;
      out->value = in->sw_trace_info.swt_master_id;
      return ELEMENT_SOFTWARE;
    case OCSD_GEN_TRC_ELEM_SYNC_MARKER:
      out->name = NAME_IN (markers, in->sync_marker.type);
      out->value = in->sync_marker.value;
      return ELEMENT_SYNC_MARKER;
#if OCSD_VER_NUM >= 0x010400
    case OCSD_GEN_TRC_ELEM_INSTRUMENTATION:
      out->number = in->sw_ite.el;
      out->value = in->sw_ite.value;
      return ELEMENT_INSTRUMENTATION;
#endif
    case OCSD_GEN_TRC_ELEM_CUSTOM:
      return ELEMENT_CUSTOM;
    default:
      out->number = in->elem_type;
      return ELEMENT_UNKNOWN;
    }
}

/* Fill in *OUT, and return its type.  */
static enum element_type
translate (struct element *out, const ocsd_generic_trace_elem *in,
           const struct trace_unit *unit)
{
  static const char *const on_reasons[]
      = { [TRACE_ON_NORMAL] = "normal",
          [TRACE_ON_OVERFLOW] = "overflow",
          [TRACE_ON_EX_DEBUG] = "debug_exit" };
  static const char *const transactions[]
      = { [OCSD_MEM_TRANS_TRACE_INIT] = "in_progress",
          [OCSD_MEM_TRANS_START] = "start",
          [OCSD_MEM_TRANS_COMMIT] = "commit",
          [OCSD_MEM_TRANS_FAIL] = "fail" };
  switch (in->elem_type)
    {
    case OCSD_GEN_TRC_ELEM_INSTR_RANGE:
      set_range (out, in);
      set_last_insn (out, in);
      /* Old releases leave the count of ETMv3's ranges unset.  */
      if (unit->protocol == PROTOCOL_ETMV3)
        {
          out->number = 1;
          out->last_size = (uint8_t)(out->end - out->start);
        }
      return ELEMENT_RANGE;
    case OCSD_GEN_TRC_ELEM_I_RANGE_NOPATH:
      set_range (out, in);
      return ELEMENT_RANGE_NO_PATH;
    case OCSD_GEN_TRC_ELEM_NO_SYNC:
      set_unsync (out, in->unsync_eot_info);
      return ELEMENT_NO_SYNC;
    case OCSD_GEN_TRC_ELEM_EO_TRACE:
      set_unsync (out, in->unsync_eot_info);
      return ELEMENT_END;
    case OCSD_GEN_TRC_ELEM_TRACE_ON:
      out->name = NAME_IN (on_reasons, in->trace_on_reason);
      return ELEMENT_TRACE_ON;
    case OCSD_GEN_TRC_ELEM_PE_CONTEXT:
      set_context (out, &in->context);
      set_isa (out, in->isa);
      return ELEMENT_CONTEXT;
    case OCSD_GEN_TRC_ELEM_ADDR_NACC:
      out->start = in->st_addr;
      return ELEMENT_UNMAPPED;
    case OCSD_GEN_TRC_ELEM_ADDR_UNKNOWN:
      return ELEMENT_ADDRESS_UNKNOWN;
    case OCSD_GEN_TRC_ELEM_EXCEPTION:
      set_exception (out, in, unit);
      return ELEMENT_EXCEPTION;
    case OCSD_GEN_TRC_ELEM_EXCEPTION_RET:
      return ELEMENT_EXCEPTION_RETURN;
    case OCSD_GEN_TRC_ELEM_MEMTRANS:
      out->name = NAME_IN (transactions, in->mem_trans);
      out->is_error = in->mem_trans == OCSD_MEM_TRANS_FAIL;
      return ELEMENT_TRANSACTION;
    default:
      return translate_aside (out, in);
    }
}

void
translate_element (struct element *out, const ocsd_generic_trace_elem *in,
                   const struct trace_unit *unit)
{
  out->has_cycle_count = in->has_cc;
  out->cycle_count = in->has_cc ? in->cycle_count : 0;
  out->type = translate (out, in, unit);
}
