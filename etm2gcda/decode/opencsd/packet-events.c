/* Turn the packets that OpenCSD parses into the packet events of element.h. */

#include "config.h"

#include "etm2gcda/decode/opencsd/packet-events.h"

#include <opencsd/c_api/opencsd_c_api.h>
#include <string.h>

#include "etm2gcda/decode/contradiction.h"
#include "etm2gcda/decode/opencsd/exceptions.h"

enum
{
  ITE_HEADER = 0x09,
  FIRST_RELEASE_WITH_ITE = 0x010400
};

static void
add (struct packet_events *out, enum element_type type, uint64_t value)
{
  out->events[out->n_events++] = (struct packet_event){ type, value, false };
}

static void
add_late (struct packet_events *out, enum element_type type, uint64_t value)
{
  out->events[out->n_events++] = (struct packet_event){ type, value, true };
}

static void
set_timestamp (struct packet_events *out, uint64_t timestamp)
{
  out->has_timestamp = true;
  out->timestamp = timestamp;
}

static void
take_v4_address (struct packet_state *state, const struct trace_unit *unit,
                 uint64_t address, struct packet_events *out)
{
  if (!state->return_addr_due)
    add (out, EVENT_ADDRESS, address);
  else
    out->range_limit = state->is_reset
                               || (unit->core_profile == CORE_M
                                   && (uint32_t)address == TAIL_CHAIN_ADDR)
                           ? 0
                           : address;
  state->return_addr_due = false;
}

static void
take_v4 (struct packet_state *state, const struct trace_unit *unit,
         const ocsd_etmv4_i_pkt *packet, struct packet_events *out)
{
  ocsd_etmv4_i_pkt_type type = packet->type;
  out->is_exception_return = type == ETM4_PKT_I_EXCEPT_RTN;
  bool has_atoms = type >= ETM4_PKT_I_ATOM_F6 && type <= ETM4_PKT_I_ATOM_F3;
  if (state->return_addr_due
      && (has_atoms || type == ETM4_PKT_I_EXCEPT
          || type == ETM4_PKT_I_EXCEPT_RTN || type == ETM4_PKT_I_TRACE_ON))
    {
      state->return_addr_due = false;
      add (out, EVENT_DAMAGE, CONTRADICTION_EXCEPTION_WITHOUT_ADDRESS);
    }
  else if (has_atoms)
    add (out, EVENT_ATOMS, packet->atom.num);
  else if (type > ETM4_PKT_I_CTXT && type < ETM4_PKT_I_Q
           && type != ETE_PKT_I_TS_MARKER)
    take_v4_address (state, unit, packet->v_addr.val, out);
  else if (type >= ETE_PKT_I_SRC_ADDR_MATCH && type < ETM4_PKT_I_ATOM_F6)
    add (out, EVENT_SOURCE, 0);
  else if (type >= ETM4_PKT_I_COMMIT && type <= ETM4_PKT_I_CANCEL_F3
           && !element_unit_speculates (unit))
    add (out, EVENT_DAMAGE, CONTRADICTION_SPECULATION);
  else if (type >= ETM4_PKT_I_BAD_SEQUENCE && type <= ETM4_PKT_I_RESERVED_CFG)
    add (out, EVENT_DAMAGE, CONTRADICTION_IMPOSSIBLE_PACKET);
  else if (type == ETM4_PKT_I_TIMESTAMP)
    set_timestamp (out, packet->ts.timestamp);
  else if (type == ETM4_PKT_I_Q)
    add (out, EVENT_Q, 0);
  else if (type == ETM4_PKT_I_OVERFLOW)
    add (out, EVENT_OVERFLOW, 0);
  else if (type == ETM4_PKT_I_ASYNC)
    {
      state->return_addr_due = false;
      add (out, EVENT_SYNC, 0);
    }
  else if (type == ETM4_PKT_I_EXCEPT)
    {
      state->return_addr_due = true;
      state->is_reset
          = strcmp (
                exceptions_name (unit, packet->exception_info.exceptionType),
                "reset")
            == 0;
      add (out, EVENT_EXCEPTION, 0);
    }
  else if (type == ETM4_PKT_I_TRACE_ON || type == ETM4_PKT_I_DISCARD
           || type == ETE_PKT_I_PE_RESET || type == ETE_PKT_I_TRANS_FAIL)
    add (out, EVENT_BREAK, type == ETM4_PKT_I_TRACE_ON);
}

static void
take_isync (const struct packet_state *state, ocsd_iSync_reason reason,
            uint64_t address, struct packet_events *out)
{
  out->is_isync = true;
  out->is_periodic = reason == iSync_Periodic;
  if (reason == iSync_TraceRestartAfterOverflow)
    add_late (out, EVENT_OVERFLOW, 0);
  add_late (out, EVENT_SYNC, state->async_size);
  add_late (out, EVENT_ADDRESS, address);
}

static void
take_etmv3 (const struct packet_state *state, const ocsd_etmv3_pkt *packet,
            struct packet_events *out)
{
  out->is_exception_return = packet->type == ETM3_PKT_EXCEPTION_EXIT;
  switch (packet->type)
    {
    case ETM3_PKT_P_HDR:
      add (out, EVENT_ATOMS, packet->atom.num);
      break;
    case ETM3_PKT_BRANCH_ADDRESS:
      /* A core that halts goes nowhere, whatever address the packet has.  */
      out->is_halt = packet->exception.bits.present
                     && packet->exception.type == Excp_DebugHalt;
      if (out->is_halt)
        break;
      out->cancels
          = packet->exception.bits.present && packet->exception.bits.cancel;
      if (out->cancels)
        add (out, EVENT_CANCEL, 0);
      /* In a tail chain the exception's element comes later than this.  */
      if (packet->exception.bits.present && packet->exception.number)
        add_late (out, EVENT_BREAK, 0);
      add_late (out, EVENT_ADDRESS, packet->addr.val);
      break;
    case ETM3_PKT_I_SYNC:
    case ETM3_PKT_I_SYNC_CYCLE:
      take_isync (state, packet->isync_info.reason,
                  packet->isync_info.has_LSipAddress ? packet->data.addr.val
                                                     : packet->addr.val,
                  out);
      break;
    case ETM3_PKT_TIMESTAMP:
      set_timestamp (out, packet->timestamp);
      break;
    case ETM3_PKT_BAD_SEQUENCE:
    case ETM3_PKT_BAD_TRACEMODE:
    case ETM3_PKT_RESERVED:
      add (out, EVENT_DAMAGE, CONTRADICTION_IMPOSSIBLE_PACKET);
      break;
    default:
      break;
    }
}

static void
take_ptm (const struct packet_state *state, const ocsd_ptm_pkt *packet,
          struct packet_events *out)
{
  switch (packet->type)
    {
    case PTM_PKT_ATOM:
      add (out, EVENT_ATOMS, packet->atom.num);
      break;
    case PTM_PKT_WPOINT_UPDATE:
      add (out, EVENT_EXCEPTION, 0);
      break;
    case PTM_PKT_BRANCH_ADDRESS:
      if (!packet->exception.bits.present || packet->exception.number == 0)
        add (out, EVENT_ATOMS, 1);
      add_late (out, EVENT_ADDRESS, packet->addr.val);
      break;
    case PTM_PKT_I_SYNC:
      take_isync (state, packet->i_sync_reason, packet->addr.val, out);
      break;
    case PTM_PKT_TIMESTAMP:
      set_timestamp (out, packet->timestamp);
      break;
    case PTM_PKT_BAD_SEQUENCE:
    case PTM_PKT_RESERVED:
      add (out, EVENT_DAMAGE, CONTRADICTION_IMPOSSIBLE_PACKET);
      break;
    default:
      break;
    }
}

void
packet_events_of (struct packet_state *state, const struct trace_unit *unit,
                  const void *packet, const uint8_t *bytes, uint32_t size,
                  struct packet_events *out)
{
  out->n_events = 0;
  out->has_timestamp = out->is_halt = out->is_isync = out->cancels = false;
  out->range_limit = UINT64_MAX;
  if (unit->protocol == PROTOCOL_ETMV3)
    take_etmv3 (state, packet, out);
  else if (unit->protocol == PROTOCOL_PTM)
    take_ptm (state, packet, out);
  else
    take_v4 (state, unit, packet, out);

  bool is_async
      = unit->protocol == PROTOCOL_ETMV3
            ? ((const ocsd_etmv3_pkt *)packet)->type == ETM3_PKT_A_SYNC
            : unit->protocol == PROTOCOL_PTM
                  && ((const ocsd_ptm_pkt *)packet)->type == PTM_PKT_A_SYNC;
  state->async_size = is_async ? state->async_size + size : 0;
  out->is_ite
      = bytes[0] == ITE_HEADER && unit->protocol == PROTOCOL_ETE
        && ((const ocsd_etmv4_i_pkt *)packet)->type != ETM4_PKT_I_NOTSYNC
        && ocsd_get_version () < FIRST_RELEASE_WITH_ITE;
  if (element_unit_speculates (unit) && out->n_events
      && out->events[0].type > EVENT_ATOMS)
    out->n_events = 0;
}
