/* The latest range of an ETMv3 stream, held back.  OpenCSD gives each
   instruction a range of its own, and those in a row are joined here, which
   halves the work of counting them.  And OpenCSD 1.3.3 cancels an instruction
   only if its atom is alone in a packet, so the others are taken back here. */

#ifndef ETM2GCDA_DECODE_OPENCSD_ETM3_RANGE_H
#define ETM2GCDA_DECODE_OPENCSD_ETM3_RANGE_H

#include <opencsd/c_api/opencsd_c_api.h>

#include "etm2gcda/decode/opencsd/packet-events.h"

/* All zeros is the state at the start of a fragment.  */
struct etm3_range
{
  bool is_held;  /* An element has been made, and is not kept yet.  */
  bool may_grow; /* Its last instruction ran, and is followed by the next.  */
  bool may_cancel; /* That instruction had the last atom of its packet.  */
  uint64_t atoms_offset; /* The latest packet of atoms lies here.  */
  uint64_t n_atoms_left; /* This many of its atoms have had no range.  */
};

/* Note PACKET, which lies at OFFSET, before OpenCSD decodes it.  */
static inline void
etm3_range_take_packet (struct etm3_range *state,
                        const struct packet_events *packet, uint64_t offset)
{
  /* A cancel after an exception return takes back only that.  */
  if (packet->is_exception_return)
    {
      state->may_cancel = false;
      state->n_atoms_left = 0;
    }
  else if (packet->n_events && packet->events->type == EVENT_ATOMS)
    {
      state->atoms_offset = offset;
      state->n_atoms_left = packet->events->value;
    }
}

/* Note that the held range now ends with the instruction IN, whose packet lies
   at OFFSET.  */
static inline void
etm3_range_hold (struct etm3_range *state, const ocsd_generic_trace_elem *in,
                 uint64_t offset)
{
  state->is_held = true;
  state->may_grow = in->last_instr_exec && in->last_i_type == OCSD_INSTR_OTHER;
  state->may_cancel = state->n_atoms_left && offset == state->atoms_offset
                      && --state->n_atoms_left == 0;
}

/* If IN is the instruction after HELD, the held range, add it to that and
   return true.  The names of HELD's last instruction are not kept up.  */
static inline bool
etm3_range_grow (const struct etm3_range *state, struct element *held,
                 const ocsd_generic_trace_elem *in)
{
  if (!state->is_held || !state->may_grow
      || in->elem_type != OCSD_GEN_TRC_ELEM_INSTR_RANGE
      || in->st_addr != held->end)
    return false;
  held->end = in->en_addr;
  held->number++;
  held->last_size = (uint8_t)(in->en_addr - in->st_addr);
  held->last_executed = in->last_instr_exec;
  held->last_is_eret = in->last_i_subtype == OCSD_S_INSTR_V8_ERET;
  return true;
}

/* Stop holding HELD back, and return whether anything is left of it to keep.
   CANCELS says that the latest packet takes back an instruction.  */
static inline bool
etm3_range_release (struct etm3_range *state, struct element *held,
                    bool cancels)
{
  state->is_held = false;
  if (!cancels || !state->may_cancel)
    return true;
  held->end -= held->last_size;
  held->last_executed = true;
  held->last_is_eret = false;
  return --held->number > 0;
}

#endif
