/* The elements of decoded trace: what OpenCSD yields, in our own terms.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ELEMENT_H
#define ETM2GCDA_DECODE_OPENCSD_ELEMENT_H

#include "etm2gcda/capture/trace-unit.h"
#include "etm2gcda/image/address-space.h"

/* Each comment names the fields that an element of that type has.  */
enum element_type
{
  ELEMENT_UNKNOWN,  /* NUMBER is OpenCSD's type.  */
  ELEMENT_NO_SYNC,  /* The decoder waits for a sync; NAME is the reason.  */
  ELEMENT_TRACE_ON, /* Trace begins again; NAME is the reason.  */
  ELEMENT_END,      /* A fragment ends; NAME is the reason.  */
  ELEMENT_CONTEXT,  /* CONTEXT, IS_64_BIT, ISA; NAME is the security state.  */
  /* NUMBER instructions of ISA ran in [START, END).  The flags, NAME and
     DETAIL describe the last one.  */
  ELEMENT_RANGE,
  /* NUMBER instructions led from START to END, by an unknown path.  */
  ELEMENT_RANGE_NO_PATH,
  ELEMENT_UNMAPPED, /* START has no code.  */
  ELEMENT_ADDRESS_UNKNOWN,
  ELEMENT_EXCEPTION, /* NUMBER, NAME and flags; END is the return address.  */
  ELEMENT_EXCEPTION_RETURN,
  ELEMENT_TIMESTAMP, /* VALUE is the time.  */
  ELEMENT_CYCLE_COUNT,
  ELEMENT_EVENT,           /* NAME is its kind, and NUMBER its number.  */
  ELEMENT_SOFTWARE,        /* NUMBER is the channel, VALUE the master.  */
  ELEMENT_SYNC_MARKER,     /* NAME is its kind, and VALUE its payload.  */
  ELEMENT_TRANSACTION,     /* NAME says what happened.  */
  ELEMENT_INSTRUMENTATION, /* NUMBER is the exception level; VALUE.  */
  ELEMENT_CUSTOM,
  N_ELEMENT_TYPES,

  /* The rest are packet events.  They stand for packets, and so show what
     OpenCSD drops without a word.  An event that announces instructions comes
     before their ranges, and any other event after the ranges that precede its
     packet.  The ranges of a unit that speculates come late, so such a unit
     has none of the events after EVENT_ATOMS.  */

  /* A segment begins, and the next address restates where control is.  NUMBER
     bytes before this packet belong to the sync too.  */
  EVENT_SYNC = N_ELEMENT_TYPES,
  EVENT_OVERFLOW,
  EVENT_DAMAGE,  /* NUMBER is the enum contradiction of a bad packet.  */
  EVENT_ITE,     /* The packet is too new for the linked OpenCSD.  */
  EVENT_CRASH,   /* OpenCSD died; it goes on from the next sync.  */
  EVENT_ATOMS,   /* The packet has NUMBER atoms.  */
  EVENT_CANCEL,  /* ETMv3 takes back the latest atom, if that has no range.  */
  EVENT_ADDRESS, /* Control is at START.  */
  /* What follows does not continue what came before.  NUMBER is 1 if an
     address must come before any atom.  */
  EVENT_BREAK,
  EVENT_EXCEPTION, /* A range up to the return address may follow.  */
  EVENT_SOURCE,    /* A range follows that passes branches without atoms.  */
  EVENT_Q          /* A range may follow, with no word of its last branch.  */
};

#define ELEMENT_BIT(type) (UINT64_C (1) << (type))
#define ALL_ELEMENTS (ELEMENT_BIT (N_ELEMENT_TYPES) - 1)
#define ALL_ELEMENTS_AND_EVENTS UINT64_MAX

/* Fields that a type lacks are 0.  The strings are static.  */
struct element
{
  enum element_type type;
  enum isa isa;
  uint64_t offset; /* Where its packet lies among the stream's bytes.  */
  const struct address_space *space; /* This memory is in force.  */
  uint64_t start, end;               /* These are load addresses.  */
  uint64_t value;
  const char *name, *detail;
  uint32_t number;
  uint32_t cycle_count; /* An element of any type may have a cycle count.  */
  struct trace_context context;
  uint8_t last_size; /* A range's last instruction has this many bytes.  */

  bool has_isa, has_cycle_count;
  /* These describe a context.  */
  bool has_exception_level, is_64_bit;
  /* These describe the last instruction of a range.  */
  bool last_executed, last_conditional, last_is_eret;
  /* These describe an exception.  */
  bool has_return_addr, return_is_target, is_data_marker, is_tail_chained;
  bool frequency_changed; /* A timestamp says that the clock has changed.  */
  bool is_error; /* A bad packet cost the sync, or a transaction failed.  */
};

/* Return whether the elements of UNIT may lag behind its packets.  */
static inline bool
element_unit_speculates (const struct trace_unit *unit)
{
  return trace_unit_is_v4 (unit) && unit->regs[REG_TRCIDR8] != 0;
}

#endif
