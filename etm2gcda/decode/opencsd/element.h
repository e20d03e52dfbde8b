/* The elements of decoded trace: what OpenCSD yields, in our own terms.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ELEMENT_H
#define ETM2GCDA_DECODE_OPENCSD_ELEMENT_H

#include "etm2gcda/capture/trace-unit.h"
#include "etm2gcda/image/address-space.h"

/* Each comment names the fields that the type has.  */
enum element_type
{
  ELEMENT_UNKNOWN,  /* NUMBER is OpenCSD's type.  */
  ELEMENT_NO_SYNC,  /* NAME is the reason.  */
  ELEMENT_TRACE_ON, /* Likewise.  */
  ELEMENT_END,      /* Likewise.  It ends a fragment.  */
  ELEMENT_CONTEXT,  /* CONTEXT, IS_64_BIT, ISA; NAME is the security state.  */
  /* NUMBER instructions of ISA ran in [START, END).  The flags, NAME and
     DETAIL describe the last one.  */
  ELEMENT_RANGE,
  ELEMENT_RANGE_NO_PATH, /* NUMBER led from START to END, somehow.  */
  ELEMENT_UNMAPPED,      /* START has no code.  */
  ELEMENT_ADDRESS_UNKNOWN,
  ELEMENT_EXCEPTION, /* NUMBER, NAME and flags; END is the return address.  */
  ELEMENT_EXCEPTION_RETURN,
  ELEMENT_TIMESTAMP, /* VALUE.  */
  ELEMENT_CYCLE_COUNT,
  ELEMENT_EVENT,           /* NAME is its kind; NUMBER.  */
  ELEMENT_SOFTWARE,        /* NUMBER is the channel, VALUE the master.  */
  ELEMENT_SYNC_MARKER,     /* NAME is its kind; VALUE.  */
  ELEMENT_TRANSACTION,     /* NAME says what happened.  */
  ELEMENT_INSTRUMENTATION, /* NUMBER is the exception level; VALUE.  */
  ELEMENT_CUSTOM,
  N_ELEMENT_TYPES,

  /* Marks stand for packets, and show what OpenCSD drops without a word.  One
     that announces instructions comes before their ranges, and any other after
     the ranges that precede its packet.  Ranges of a unit that speculates are
     late, so such a unit has none past MARK_ATOMS.  */
  MARK_SYNC = N_ELEMENT_TYPES, /* The next address restates the position.  */
  MARK_OVERFLOW,
  MARK_DAMAGE,    /* A packet that this unit cannot emit.  */
  MARK_ITE,       /* One that is too new for the linked OpenCSD.  */
  MARK_CRASH,     /* OpenCSD died; it goes on from the next sync.  */
  MARK_ATOMS,     /* NUMBER of them.  */
  MARK_ADDRESS,   /* Control is at START.  */
  MARK_BREAK,     /* What follows does not continue what came before.  */
  MARK_EXCEPTION, /* A range up to the return address may follow.  */
  MARK_SOURCE,    /* A range follows that passes branches without atoms.  */
  MARK_Q          /* A range may follow, with no word of its last branch.  */
};

#define ELEMENT_BIT(type) (UINT64_C (1) << (type))
#define ALL_ELEMENTS (ELEMENT_BIT (N_ELEMENT_TYPES) - 1)
#define ALL_ELEMENTS_AND_MARKS UINT64_MAX

/* Fields that a type lacks are 0.  The strings are static.  */
struct element
{
  enum element_type type;
  enum isa isa;
  uint64_t offset; /* Of its packet, in all the bytes of the stream.  */
  const struct address_space *space; /* The memory in force.  */
  uint64_t start, end;               /* Load addresses.  */
  uint64_t value;
  const char *name, *detail;
  uint32_t number;
  uint32_t cycle_count; /* Any type may have one.  */
  struct trace_context context;
  uint8_t last_size;

  bool has_isa : 1, has_cycle_count : 1;
  bool has_exception_level : 1, is_64_bit : 1;    /* Of a context.  */
  bool last_executed : 1, last_conditional : 1;   /* Of a range.  */
  bool has_return_addr : 1, return_is_target : 1; /* Of an exception.  */
  bool is_data_marker : 1, is_tail_chained : 1;   /* Likewise.  */
  bool frequency_changed : 1;                     /* Of a timestamp.  */
  bool is_error : 1; /* A bad packet cost the sync, or a transaction failed. */
};

/* Return whether the elements of UNIT may lag behind its packets.  */
static inline bool
element_unit_speculates (const struct trace_unit *unit)
{
  return trace_unit_is_v4 (unit) && unit->regs[REG_TRCIDR8] != 0;
}

#endif
