/* OpenCSD's decoder, for one fragment of one stream.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/fragment-decoder.h"

#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/contradiction.h"
#include "etm2gcda/decode/opencsd/etm3-range.h"
#include "etm2gcda/decode/opencsd/etm3-wrap.h"
#include "etm2gcda/decode/opencsd/packet-events.h"
#include "etm2gcda/decode/opencsd/sync-cutter.h"
#include "etm2gcda/decode/opencsd/translate.h"
#include "etm2gcda/decode/opencsd/unit-config.h"

enum
{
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
  struct fragment_host host;
  /* This is all zeros.  To copy it is quicker than the string instruction with
     which GCC clears an element on x86-64.  */
  struct element blank;
  dcd_tree_handle_t tree;
  uint64_t end_offset; /* The bytes written so far end at this offset.  */
  struct sync_cutter cutter;
  bool is_synced; /* OpenCSD has had a sync since it was last reset.  */
  /* OpenCSD's ELEMENT_END is held back, so that there is exactly one.  */
  const char *end_reason;

  /* SPACE was selected for CONTEXT and TIMESTAMP.  */
  const struct address_space *space;
  struct trace_context context;
  uint64_t timestamp, valid_until;

  struct packet_state packet_state;
  struct packet_events packet;        /* The latest packet's events.  */
  uint64_t packet_offset, packet_end; /* Its bytes lie between these.  */
  /* The latest exceptions, the very latest first.  */
  struct exception_limit exceptions[EXCEPTIONS_KEPT];
  struct etm3_wrap wrap;
  struct etm3_range etm3_range; /* A held range lies at *HOST.next_element.  */
  bool is_damaged; /* A packet was bad since OpenCSD was last reset.  */
};

/* Return an empty element for the packet at OFFSET, to be filled in and passed
   to emit before the next is begun.  */
static inline struct element *
begin_element (struct fragment_decoder *decoder, uint64_t offset)
{
  if (decoder->etm3_range.is_held
      && etm3_range_release (&decoder->etm3_range, *decoder->host.next_element,
                             decoder->packet.cancels))
    decoder->host.keep_element (decoder->host.data);
  struct element *element = *decoder->host.next_element;
  *element = decoder->blank;
  element->offset = offset;
  element->space = decoder->space;
  return element;
}

static inline void
emit (struct fragment_decoder *decoder, const struct element *element)
{
  if (decoder->host.mask & ELEMENT_BIT (element->type))
    decoder->host.keep_element (decoder->host.data);
}

/* Emit the packet event TYPE, which has VALUE, for the packet at OFFSET.  */
static void
emit_event (struct fragment_decoder *decoder, enum element_type type,
            uint64_t offset, uint64_t value)
{
  struct element *element = begin_element (decoder, offset);
  element->type = type;
  element->start = value;
  element->number = (uint32_t)value;
  decoder->is_damaged |= type == EVENT_DAMAGE;
  emit (decoder, element);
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
  (void)kind;
  /* Cut short a walk that has missed its exception; see range_limit.  */
  if (address >= decoder->packet.range_limit
      && !element_unit_speculates (decoder->unit))
    return 0;
  uint32_t done = (uint32_t)decoder->host.read (
      decoder->host.data, decoder->space, address, buffer, wanted);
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
      = decoder->host.select (decoder->host.data, &decoder->context,
                              decoder->timestamp, &decoder->valid_until);
  /* This is the C API's only way to empty the cache of memory.  */
  if (former && former != decoder->space)
    {
      ocsd_dt_remove_mem_acc (decoder->tree, 0, OCSD_MEM_SPACE_ANY);
      if (!attach_memory (decoder))
        xalloc_die ();
    }
}

/* Emit the early events of the latest packet, or its late ones.  */
static inline void
emit_events (struct fragment_decoder *decoder, bool late)
{
  for (size_t i = 0; i < decoder->packet.n_events; i++)
    {
      const struct packet_event *event = &decoder->packet.events[i];
      if (event->is_late == late)
        emit_event (decoder, event->type, decoder->packet_offset,
                    event->value);
    }
  if (late)
    decoder->packet.n_events = 0;
}

/* Decode what DECODER has held back after an ETMv3 halt, if anything.  ISYNC
   is the SIZE bytes of the periodic I-sync after it.  If that is NULL nothing
   can check the stretch, and it is reported as damage.  */
static void
decode_wrap (struct fragment_decoder *decoder, const uint8_t *isync,
             uint32_t size)
{
  static const uint8_t sync[] = { [SHORT_SYNC_ZEROS] = SYNC_END };
  struct etm3_wrap *wrap = &decoder->wrap;
  if (wrap->size == 0)
    return;
  emit_event (decoder, EVENT_SYNC, wrap->offset, 0);

  struct fragment_host host = decoder->host;
  uint64_t packet_offset;
  host.mask = 0;
  host.packet_offset = &packet_offset;
  struct fragment_decoder *inner
      = isync && wrap->size <= ETM3_WRAP_MAX
            ? fragment_decoder_new (decoder->unit, host)
            : NULL;
  if (inner)
    {
      fragment_decoder_write (inner, 0, sync, sizeof sync);
      fragment_decoder_write (inner, sizeof sync, isync, size);
      sync_cutter_finish (&inner->cutter, sizeof sync + size);
      inner->packet_end = wrap->offset;
      inner->host.mask = decoder->host.mask & (FLOW_ELEMENTS | ~ALL_ELEMENTS);
      fragment_decoder_write (inner, wrap->offset, wrap->bytes,
                              (uint32_t)wrap->size);
      fragment_decoder_finish (inner, wrap->offset + wrap->size);
      fragment_decoder_free (inner);
    }
  else
    emit_event (decoder, EVENT_DAMAGE, wrap->offset,
                CONTRADICTION_UNCHECKED_WRAP);
  wrap->size = 0;
}

/* OpenCSD calls this for each packet, before it decodes that.  */
static void
take_packet (const void *data, const ocsd_datapath_op_t op,
             const ocsd_trc_index_t index, const void *packet,
             const uint32_t size, const uint8_t *bytes)
{
  struct fragment_decoder *decoder = (struct fragment_decoder *)data;
  emit_events (decoder, true);
  if (op != OCSD_OP_DATA || size == 0)
    return;
  uint64_t previous_offset = decoder->packet_offset;
  decoder->packet_offset = offset_of (decoder, index);
  *decoder->host.packet_offset = decoder->packet_offset;
  decoder->packet_end = decoder->packet_offset + size;
  packet_events_of (&decoder->packet_state, decoder->unit, packet, bytes, size,
                    &decoder->packet);
  /* Until the next A-sync, what looks like an I-sync may be anything.  */
  if (decoder->is_damaged && decoder->packet.is_isync)
    decoder->packet.n_events = 0;
  if (decoder->packet.range_limit != UINT64_MAX)
    {
      struct exception_limit *kept = decoder->exceptions;
      memmove (kept + 1, kept, (EXCEPTIONS_KEPT - 1) * sizeof *kept);
      *kept = (struct exception_limit){ previous_offset,
                                        decoder->packet.range_limit };
    }
  if (decoder->unit->protocol == PROTOCOL_ETMV3)
    etm3_range_take_packet (&decoder->etm3_range, &decoder->packet,
                            decoder->packet_offset);
  if (decoder->packet.is_ite)
    emit_event (decoder, EVENT_ITE, decoder->packet_offset, 0);
  if (etm3_wrap_take_packet (&decoder->wrap, &decoder->packet,
                             decoder->packet_offset, bytes, size))
    decode_wrap (decoder, decoder->packet.is_periodic ? bytes : NULL, size);
  emit_events (decoder, false);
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

/* Return the address that the range at OFFSET cannot pass, or UINT64_MAX.
   OpenCSD 1.3.3 walks towards the return address of an exception even if that
   lies behind, is the false one of a tail chain, or is inside an instruction,
   and then stops only where memory ends.  */
static uint64_t
range_limit (const struct fragment_decoder *decoder, uint64_t offset)
{
  if (!element_unit_speculates (decoder->unit))
    return decoder->packet.range_limit;
  /* The walk comes only when a later packet commits the exception.  */
  for (size_t i = 0; i < EXCEPTIONS_KEPT; i++)
    if (offset && offset == decoder->exceptions[i].offset)
      return decoder->exceptions[i].limit;
  return UINT64_MAX;
}

/* Shorten RANGE to the instructions that end at or below LIMIT.  */
static void
clip_range (const struct fragment_decoder *decoder, struct element *range,
            uint64_t limit)
{
  range->end = range->start;
  range->number = 0;
  range->name = "other";
  range->detail = "none";
  range->last_executed = true;
  range->last_conditional = range->last_is_eret = false;
  for (;;)
    {
      uint8_t bytes[OPCODE_SIZE];
      struct insn insn;
      size_t size
          = decoder->host.read (decoder->host.data, decoder->space, range->end,
                                bytes, MIN (sizeof bytes, limit - range->end));
      if (!insn_decode (&insn, range->isa, range->end, bytes, size))
        return;
      range->end += insn.size;
      range->last_size = insn.size;
      range->number++;
    }
}

/* Mend ELEMENT if it comes of a walk that passed its limit.  Return whether
   anything is left of it.  */
static bool
apply_limit (const struct fragment_decoder *decoder, struct element *element)
{
  if (element->type != ELEMENT_RANGE && element->type != ELEMENT_UNMAPPED)
    return true;
  uint64_t limit = range_limit (decoder, element->offset);
  if (element->start >= limit)
    return false;
  if (element->end <= limit)
    return true;
  clip_range (decoder, element, limit);
  return element->number > 0;
}

static ocsd_datapath_resp_t
take_element (const void *data, const ocsd_trc_index_t index,
              const uint8_t trace_id, const ocsd_generic_trace_elem *generic)
{
  struct fragment_decoder *decoder = (struct fragment_decoder *)data;
  uint64_t offset = offset_of (decoder, index);
  (void)trace_id;
  /* A consumer that takes no packet events is given OpenCSD's own ranges.  */
  if (decoder->host.mask & ELEMENT_BIT (EVENT_ATOMS)
      && etm3_range_grow (&decoder->etm3_range, *decoder->host.next_element,
                          generic))
    {
      etm3_range_hold (&decoder->etm3_range, generic, offset);
      return OCSD_RESP_CONT;
    }

  struct element *element = begin_element (decoder, offset);
  translate_element (element, generic, decoder->unit);
  if (element->type == ELEMENT_CONTEXT)
    {
      update_context (decoder, element);
      element->space = decoder->space;
    }
  if (element->type == ELEMENT_END)
    decoder->end_reason = element->name;
  else if (!apply_limit (decoder, element)
           || etm3_wrap_hides (&decoder->wrap, element))
    return OCSD_RESP_CONT;
  else if (decoder->unit->protocol == PROTOCOL_ETMV3
           && decoder->host.mask & ELEMENT_BIT (element->type)
                  & ELEMENT_BIT (ELEMENT_RANGE))
    etm3_range_hold (&decoder->etm3_range, generic, offset);
  else
    emit (decoder, element);
  return OCSD_RESP_CONT;
}

static void
reset (struct fragment_decoder *decoder)
{
  ocsd_dt_process_data (decoder->tree, OCSD_OP_RESET, 0, 0, NULL, NULL);
  decoder->is_damaged = decoder->is_synced = false;
}

/* Give OpenCSD the SIZE bytes at BYTES, which lie at OFFSET.  */
static void
feed (struct fragment_decoder *decoder, uint64_t offset, const uint8_t *bytes,
      uint32_t size)
{
  decoder->end_offset = offset + size;
  for (uint32_t done = 0; done < size;)
    {
      uint32_t used = 0;
      ocsd_datapath_resp_t response = ocsd_dt_process_data (
          decoder->tree, OCSD_OP_DATA, (ocsd_trc_index_t)(offset + done),
          size - done, bytes + done, &used);
      emit_events (decoder, true);
      done += MAX (used, 1);
      if (OCSD_DATA_RESP_IS_CONT (response))
        continue;
      struct element *lost = begin_element (decoder, decoder->packet_offset);
      lost->type = ELEMENT_NO_SYNC;
      lost->name = "bad_packet";
      lost->is_error = true;
      emit (decoder, lost);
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
  uint64_t mask = decoder->host.mask;
  decoder->host.mask &= ~ELEMENT_BIT (EVENT_ADDRESS);
  for (int i = 0; i < 3; i++)
    feed (decoder, offset, &(uint8_t){ THIRD_LATEST_ADDRESS }, 1);
  decoder->host.mask = mask;
}

static void
take_bytes (void *data, uint64_t offset, const uint8_t *bytes, uint32_t size)
{
  struct fragment_decoder *decoder = data;
  bool may_chain = trace_unit_is_v4 (decoder->unit)
                   && decoder->unit->core_profile == CORE_M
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

static bool
is_in_packet (void *data, uint64_t offset)
{
  const struct fragment_decoder *decoder = data;
  return decoder->is_synced && decoder->packet_end != offset;
}

/* A false packet of speculation puts OpenCSD out of step for good, so start it
   afresh at the sync after any damage.  */
static void
take_sync (void *data, uint64_t offset, bool cuts)
{
  static const uint8_t sync[] = { [LONG_SYNC_ZEROS] = SYNC_END };
  struct fragment_decoder *decoder = data;
  uint32_t size = (uint32_t)decoder->cutter.sync_zeros + 1;
  if (cuts)
    emit_event (decoder, EVENT_DAMAGE, decoder->packet_end,
                CONTRADICTION_CUT_PACKET);
  if (decoder->is_damaged)
    reset (decoder);
  feed (decoder, offset, sync + sizeof sync - size, size);
  decoder->is_synced = true;
  decoder->packet_end = offset + size;
}

struct fragment_decoder *
fragment_decoder_new (const struct trace_unit *unit, struct fragment_host host)
{
  struct fragment_decoder *decoder = xmalloc (sizeof *decoder);
  ocsd_def_errlog_init (OCSD_ERR_SEV_NONE, 0);
  *decoder = (struct fragment_decoder){ .unit = unit,
                                        .host = host,
                                        .tree = ocsd_create_dcd_tree (
                                            OCSD_TRC_SRC_SINGLE, 0),
                                        .end_reason = "end",
                                        .packet.range_limit = UINT64_MAX };
  decoder->cutter = (struct sync_cutter){ .sync_zeros = trace_unit_is_v4 (unit)
                                                            ? LONG_SYNC_ZEROS
                                                            : SHORT_SYNC_ZEROS,
                                          .data = decoder,
                                          .take_bytes = take_bytes,
                                          .is_in_packet = is_in_packet,
                                          .take_sync = take_sync };
  select_space (decoder);

  unsigned char id;
  if (decoder->tree
      && unit_config_create_decoder (decoder->tree, unit, &id) == OCSD_OK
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

void
fragment_decoder_write (struct fragment_decoder *decoder, uint64_t offset,
                        const uint8_t *bytes, uint32_t size)
{
  sync_cutter_write (&decoder->cutter, offset, bytes, size);
}

void
fragment_decoder_finish (struct fragment_decoder *decoder, uint64_t offset)
{
  sync_cutter_finish (&decoder->cutter, offset);
  decoder->end_offset = offset;
  ocsd_dt_process_data (decoder->tree, OCSD_OP_EOT, 0, 0, NULL, NULL);
  decode_wrap (decoder, NULL, 0);
  struct element *end = begin_element (decoder, offset);
  end->type = ELEMENT_END;
  end->name = decoder->end_reason;
  emit (decoder, end);
}
