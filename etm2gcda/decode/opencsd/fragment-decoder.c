/* OpenCSD's decoder, for one fragment of one stream.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/fragment-decoder.h"

#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/opencsd/etm3-wrap.h"
#include "etm2gcda/decode/opencsd/packet-events.h"
#include "etm2gcda/decode/opencsd/translate.h"

enum
{
  /* An unframed stream needs an ID all the same.  */
  ANY_TRACE_ID = 0x10,
  /* OpenCSD reads this much for each instruction, even a short one.  */
  OPCODE_SIZE = 4,
  /* Headers of ETMv4 packets.  */
  EXCEPTION_HEADER = 0x06,
  THIRD_LATEST_ADDRESS = 0x92,
  /* A unit that speculates may have several exceptions uncommitted.  */
  EXCEPTIONS_KEPT = 4
};

/* The Exception packet at OFFSET yields no range that starts at or after
   LIMIT.  */
struct exception_limit
{
  uint64_t offset, limit;
};

struct fragment_decoder
{
  const struct trace_unit *unit;
  const struct memory_view *view;
  struct fragment_decoder_output output;
  dcd_tree_handle_t tree;
  uint64_t end_offset; /* Of the bytes written so far.  */
  struct element end;  /* Held back, so that there is exactly one.  */

  /* SPACE was selected for CONTEXT and TIMESTAMP.  */
  const struct address_space *space;
  struct trace_context context;
  uint64_t timestamp, valid_until;

  struct marks_state marks_state;
  struct packet_marks packet; /* The latest one, until its marks are out.  */
  uint64_t packet_offset;
  struct exception_limit exceptions[EXCEPTIONS_KEPT]; /* Latest first.  */
  struct seam seam;
  bool is_damaged; /* A packet was, since OpenCSD was last reset.  */
};

static void
emit (struct fragment_decoder *decoder, struct element *element)
{
  element->space = decoder->space;
  decoder->is_damaged |= element->type == MARK_DAMAGE;
  if (decoder->output.mask & ELEMENT_BIT (element->type))
    decoder->output.take (decoder->output.data, element);
}

/* Return the offset that OpenCSD's 32-bit INDEX stands for.  */
static uint64_t
offset_of (const struct fragment_decoder *decoder, ocsd_trc_index_t index)
{
  uint32_t distance = (uint32_t)decoder->end_offset - index;
  return decoder->end_offset - MIN (distance, decoder->end_offset);
}

static uint32_t
read_memory (const void *data, const ocsd_vaddr_t address,
             const ocsd_mem_space_acc_t kind, const uint32_t wanted,
             uint8_t *buffer)
{
  const struct fragment_decoder *decoder = data;
  uint32_t done = 0;
  (void)kind;
  /* Spare the false walk of a tail chain; see is_false_walk.  */
  if (decoder->packet.range_limit == 0
      && !element_unit_speculates (decoder->unit))
    return 0;
  while (done < wanted)
    {
      const struct mapping *mapping;
      size_t size;
      const uint8_t *bytes = address_space_bytes (
          decoder->space, address + done, &size, &mapping);
      if (!bytes)
        break;
      size = MIN (size, wanted - done);
      memcpy (buffer + done, bytes, size);
      done += (uint32_t)size;
    }
  /* Let a short instruction be the last of the code.  */
  uint32_t padding = done ? MIN (wanted - done, OPCODE_SIZE / 2) : 0;
  memset (buffer + done, 0, padding);
  return done + padding;
}

static bool
attach_memory (struct fragment_decoder *decoder)
{
  return ocsd_dt_add_callback_mem_acc (decoder->tree, 0, UINT64_MAX,
                                       OCSD_MEM_SPACE_ANY, read_memory,
                                       decoder)
         == OCSD_OK;
}

static void
select_space (struct fragment_decoder *decoder)
{
  const struct address_space *former = decoder->space;
  decoder->space
      = memory_view_select (decoder->view, &decoder->context,
                            decoder->timestamp, &decoder->valid_until);
  /* This is the C API's only way to empty the cache of memory.  */
  if (former && former != decoder->space)
    {
      ocsd_dt_remove_mem_acc (decoder->tree, 0, OCSD_MEM_SPACE_ANY);
      if (!attach_memory (decoder))
        xalloc_die ();
    }
}

/* Emit the early marks of the latest packet, or its late ones.  */
static void
emit_marks (struct fragment_decoder *decoder, bool late)
{
  for (size_t i = 0; i < decoder->packet.n_marks; i++)
    {
      const struct mark *mark = &decoder->packet.marks[i];
      if (mark->is_late == late)
        emit (decoder, &(struct element){ .type = mark->type,
                                          .offset = decoder->packet_offset,
                                          .start = mark->value,
                                          .number = (uint32_t)mark->value });
    }
  if (late)
    decoder->packet.n_marks = 0;
}

/* OpenCSD calls this for each packet, before it decodes that.  */
static void
take_packet (const void *data, const ocsd_datapath_op_t op,
             const ocsd_trc_index_t index, const void *packet,
             const uint32_t size, const uint8_t *bytes)
{
  struct fragment_decoder *decoder = (struct fragment_decoder *)data;
  emit_marks (decoder, true);
  if (op != OCSD_OP_DATA || size == 0)
    return;
  uint64_t previous_offset = decoder->packet_offset;
  decoder->packet_offset = offset_of (decoder, index);
  *decoder->output.packet_offset = decoder->packet_offset;
  marks_of_packet (&decoder->marks_state, decoder->unit, packet, bytes[0],
                   &decoder->packet);
  if (decoder->packet.range_limit != UINT64_MAX)
    {
      struct exception_limit *kept = decoder->exceptions;
      memmove (kept + 1, kept, (EXCEPTIONS_KEPT - 1) * sizeof *kept);
      *kept = (struct exception_limit){ previous_offset,
                                        decoder->packet.range_limit };
    }
  if (decoder->packet.is_ite)
    emit (decoder, &(struct element){ .type = MARK_ITE,
                                      .offset = decoder->packet_offset });
  if (seam_take_packet (&decoder->seam, &decoder->packet,
                        decoder->packet_offset, bytes, size))
    seam_decode (&decoder->seam, decoder->unit, decoder->space,
                 decoder->output, decoder->packet.is_periodic ? bytes : NULL,
                 size);
  emit_marks (decoder, false);
  /* A timestamp's element comes only after more memory has been read.  */
  if (decoder->packet.has_timestamp)
    {
      decoder->timestamp = decoder->packet.timestamp;
      if (decoder->timestamp >= decoder->valid_until)
        select_space (decoder);
    }
}

/* Note the context of ELEMENT, which may leave out IDs that are unchanged.  */
static void
update_context (struct fragment_decoder *decoder,
                const struct element *element)
{
  struct trace_context former = decoder->context, *now = &decoder->context;
  *now = element->context;
  if (!now->has_context_id)
    {
      now->has_context_id = former.has_context_id;
      now->context_id = former.context_id;
    }
  if (!now->has_vmid)
    {
      now->has_vmid = former.has_vmid;
      now->vmid = former.vmid;
    }
  select_space (decoder);
}

/* Return whether ELEMENT comes of a fault of OpenCSD 1.3.3: it walks towards
   the return address of an exception even if that lies behind, or is the false
   one of a tail chain, and stops only where memory ends.  */
static bool
is_false_walk (const struct fragment_decoder *decoder,
               const struct element *element)
{
  if (element->type != ELEMENT_RANGE && element->type != ELEMENT_UNMAPPED)
    return false;
  if (!element_unit_speculates (decoder->unit))
    return element->start >= decoder->packet.range_limit;
  /* The walk comes only when a later packet commits the exception.  */
  for (size_t i = 0; i < EXCEPTIONS_KEPT; i++)
    if (element->offset && element->offset == decoder->exceptions[i].offset)
      return element->start >= decoder->exceptions[i].limit;
  return false;
}

static ocsd_datapath_resp_t
take_element (const void *data, const ocsd_trc_index_t index,
              const uint8_t trace_id, const ocsd_generic_trace_elem *generic)
{
  struct fragment_decoder *decoder = (struct fragment_decoder *)data;
  struct element element = translate_element (generic, decoder->unit);
  (void)trace_id;
  element.offset = offset_of (decoder, index);
  if (element.type == ELEMENT_CONTEXT)
    update_context (decoder, &element);
  if (element.type == ELEMENT_END)
    decoder->end = element;
  else if (!is_false_walk (decoder, &element)
           && !seam_hides (&decoder->seam, &element))
    emit (decoder, &element);
  return OCSD_RESP_CONT;
}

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

/* Create the decoder of UNIT in TREE, and set *ID to its handle.  */
static ocsd_err_t
create_decoder (dcd_tree_handle_t tree, const struct trace_unit *unit,
                unsigned char *id)
{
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

/* Return whether OpenCSD decodes UNIT.  It says no only when a packet comes,
   and then as it does for a damaged one.  */
static bool
is_supported (const struct trace_unit *unit)
{
  enum
  {
    /* The bits that switch on data trace, or conditional instructions.  */
    ETMCR_DATA = 0x10000c,
    TRCCONFIGR_DATA = 0x30706
  };
  return trace_unit_is_v4 (unit)
             ? !(unit->regs[REG_TRCCONFIGR] & TRCCONFIGR_DATA)
             : unit->protocol == PROTOCOL_PTM
                   || !(unit->regs[REG_ETMCR] & ETMCR_DATA);
}

struct fragment_decoder *
fragment_decoder_new (const struct trace_unit *unit,
                      const struct memory_view *view,
                      struct fragment_decoder_output output)
{
  struct fragment_decoder *decoder = xmalloc (sizeof *decoder);
  ocsd_def_errlog_init (OCSD_ERR_SEV_NONE, 0);
  *decoder = (struct fragment_decoder){
    .unit = unit,
    .view = view,
    .output = output,
    .tree = ocsd_create_dcd_tree (OCSD_TRC_SRC_SINGLE, 0),
    .end = { .type = ELEMENT_END, .name = "end" },
    .packet.range_limit = UINT64_MAX
  };
  select_space (decoder);

  unsigned char id;
  if (decoder->tree && is_supported (unit)
      && create_decoder (decoder->tree, unit, &id) == OCSD_OK
      && ocsd_dt_attach_packet_callback (decoder->tree, id,
                                         OCSD_C_API_CB_PKT_MON,
                                         (void *)take_packet, decoder)
             == OCSD_OK
      && ocsd_dt_set_gen_elem_outfn (decoder->tree, take_element, decoder)
             == OCSD_OK
      && attach_memory (decoder))
    return decoder;
  fragment_decoder_free (decoder);
  return NULL;
}

void
fragment_decoder_free (struct fragment_decoder *decoder)
{
  if (decoder && decoder->tree)
    ocsd_destroy_dcd_tree (decoder->tree);
  free (decoder);
}

static void
reset (struct fragment_decoder *decoder)
{
  ocsd_dt_process_data (decoder->tree, OCSD_OP_RESET, 0, 0, NULL, NULL);
  decoder->is_damaged = false;
}

/* Give OpenCSD the SIZE bytes at BYTES, which lie at OFFSET.  */
static void
feed (struct fragment_decoder *decoder, uint64_t offset, const uint8_t *bytes,
      uint32_t size)
{
  for (uint32_t done = 0; done < size;)
    {
      uint32_t used = 0;
      ocsd_datapath_resp_t response = ocsd_dt_process_data (
          decoder->tree, OCSD_OP_DATA, (ocsd_trc_index_t)(offset + done),
          size - done, bytes + done, &used);
      emit_marks (decoder, true);
      done += MAX (used, 1);
      if (OCSD_DATA_RESP_IS_CONT (response))
        continue;
      emit (decoder, &(struct element){ .type = ELEMENT_NO_SYNC,
                                        .offset = decoder->packet_offset,
                                        .name = "bad_packet",
                                        .is_error = true });
      reset (decoder);
    }
}

/* When one Cortex-M exception follows the return from another, no address
   comes between.  OpenCSD then pops its return stack, and 1.3.3 crashes if
   that is empty.  So give it addresses before the Exception packet at OFFSET:
   three that repeat the third latest leave its history of addresses as it was.
 */
static void
prevent_pop (struct fragment_decoder *decoder, uint64_t offset)
{
  uint64_t mask = decoder->output.mask;
  decoder->output.mask &= ~ELEMENT_BIT (MARK_ADDRESS);
  for (int i = 0; i < 3; i++)
    feed (decoder, offset, &(uint8_t){ THIRD_LATEST_ADDRESS }, 1);
  decoder->output.mask = mask;
}

/* Like feed, for ETMv4 bytes in which a sync can only come first.  */
static void
feed_segment (struct fragment_decoder *decoder, uint64_t offset,
              const uint8_t *bytes, uint32_t size)
{
  bool may_chain = decoder->unit->core_profile == CORE_M
                   && !element_unit_speculates (decoder->unit);
  for (uint32_t at = 0, next; at < size; at = next)
    {
      if (may_chain && bytes[at] == EXCEPTION_HEADER
          && decoder->packet.is_exception_return
          && decoder->packet_offset + 1 == offset + at)
        prevent_pop (decoder, offset + at);
      const uint8_t *header
          = may_chain
                ? memchr (bytes + at + 1, EXCEPTION_HEADER, size - at - 1)
                : NULL;
      next = header ? (uint32_t)(header - bytes) : size;
      feed (decoder, offset + at, bytes + at, next - at);
    }
}

void
fragment_decoder_write (struct fragment_decoder *decoder, uint64_t offset,
                        const uint8_t *bytes, uint32_t size)
{
  decoder->end_offset = offset + size;
  if (!trace_unit_is_v4 (decoder->unit))
    {
      feed (decoder, offset, bytes, size);
      return;
    }
  /* A false packet of speculation puts OpenCSD out of step for good, so start
     it afresh at the sync after any damage.  */
  uint32_t start = 0, searched = 0;
  for (size_t step; (step = syncs_find (bytes + searched, size - searched,
                                        LONG_SYNC_ZEROS));)
    {
      searched += (uint32_t)step;
      uint32_t sync = searched - LONG_SYNC_ZEROS - 1;
      feed_segment (decoder, offset + start, bytes + start, sync - start);
      if (decoder->is_damaged)
        reset (decoder);
      start = sync;
    }
  feed_segment (decoder, offset + start, bytes + start, size - start);
}

void
fragment_decoder_finish (struct fragment_decoder *decoder, uint64_t offset)
{
  decoder->end_offset = offset;
  ocsd_dt_process_data (decoder->tree, OCSD_OP_EOT, 0, 0, NULL, NULL);
  seam_decode (&decoder->seam, decoder->unit, decoder->space, decoder->output,
               NULL, 0);
  decoder->end.offset = offset;
  emit (decoder, &decoder->end);
}
