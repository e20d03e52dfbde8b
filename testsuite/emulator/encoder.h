/* A model of a trace unit.  It is told where control went, and writes the
   stream.  It knows nothing of QEMU.

   A "place" is an instruction's address, with bit 0 set if it is Thumb.  An
   "event" is a waypoint or an exception.  Each function for an event returns
   whether the stream shows the instructions that led up to it; it does not
   while the unit is off or overflowing.  */

#ifndef TESTSUITE_EMULATOR_ENCODER_H
#define TESTSUITE_EMULATOR_ENCODER_H

#include "testsuite/emulator/util.h"

enum encoder_core
{
  ENCODER_AARCH64, /* A Cortex-A53 at EL0.  */
  ENCODER_AARCH32, /* The same, in AArch32.  */
  ENCODER_CORTEX_M
};

enum encoder_protocol
{
  ENCODER_ETMV4,
  ENCODER_ETMV3, /* That of a Cortex-A7 for AArch32, or of a Cortex-M4.  */
  ENCODER_PTM,   /* That of a Cortex-A15, for AArch32 only.  */
  ENCODER_MTB    /* A Micro Trace Buffer, for a Cortex-M only.  */
};

/* All zeros is a plain ETMv4 for AArch64.  doc/internals/emulator.md describes
 * these.  */
struct encoder_config
{
  enum encoder_core core;
  enum encoder_protocol protocol;
  bool return_stack, branch_broadcast, timestamps, cycle_counts;
  bool untidy;
  bool speculation; /* The unit is a Cortex-M7's, of depth 1.  */
  /* Also use the valid forms that OpenCSD 1.3.3 misreads.  */
  bool beyond_opencsd;
  uint32_t context_id, vmid; /* 0 if they are not traced.  */
  uint32_t sync_period;      /* In bytes; 0 for 4096.  */
  uint32_t overflow_period;  /* The mean, in events; 0 for none.  */
  uint32_t timestamp_period; /* The mean, in events; 0 for 300.  */
  uint32_t seed;
};

/* If OPTION is NAME=VALUE for a field of CONFIG, set it and return true.  */
bool encoder_config_set (struct encoder_config *config, const char *option);

/* Print a line NAME=VALUE for each register of such a unit.  */
void encoder_config_print_registers (const struct encoder_config *config,
                                     FILE *out);

/* What became of an instruction that has an atom.  */
enum waypoint
{
  WAYPOINT_NOT_TAKEN,
  WAYPOINT_BARRIER, /* ISB.  */
  WAYPOINT_DIRECT,
  WAYPOINT_INDIRECT,
  WAYPOINT_EXCEPTION_RETURN /* Only a Cortex-M has this kind.  */
};

/* Exception types of the A profile.  Types have ETMv4's numbers, whatever the
   protocol.  */
enum
{
  EXCEPTION_CALL = 0x02,
  EXCEPTION_IRQ = 0x0e
};

/* The preferred return of a Cortex-M exception that is tail-chained, and the
   NEXT of the exception return before it.  */
#define ENCODER_TAIL_CHAIN UINT64_C (0xffffffff)

struct encoder;

/* Return a unit that is off, and writes to OUT, which it borrows.  */
struct encoder *encoder_new (const struct encoder_config *config, FILE *out);

/* Write what is waiting, and release ENCODER, which may be NULL.  */
void encoder_free (struct encoder *encoder);

/* Start tracing at PLACE, or stop after the latest event.  */
void encoder_on (struct encoder *encoder, uint64_t place);
void encoder_off (struct encoder *encoder);

/* Return whether ENCODER needs encoder_insn to be called.  */
bool encoder_needs_insns (const struct encoder *encoder);

/* The instruction at PLACE ran, and PASSED its condition or had none.  If it
   is a waypoint, encoder_waypoint follows, and PASSED is ignored.  */
void encoder_insn (struct encoder *encoder, uint64_t place, bool passed);

/* Return whether a waypoint of KIND would leave no mark in the stream, as in
   an MTB.  Such a waypoint is not an event, and must not be passed on.  */
bool encoder_omits (const struct encoder *encoder, enum waypoint kind);

/* A waypoint of KIND led to the place NEXT.  LINK is the place after it if
   it is a call that was taken, and otherwise 0.  */
bool encoder_waypoint (struct encoder *encoder, enum waypoint kind,
                       uint64_t next, uint64_t link);

/* An exception of TYPE came before the instruction at PREFERRED_RETURN, and
   led to HANDLER.  */
bool encoder_exception (struct encoder *encoder, unsigned type,
                        uint64_t preferred_return, uint64_t handler);

/* An exception of TYPE came before the instruction at PREFERRED_RETURN.  Its
   handler is not traced, and went on to RESUME.  If that is 0, the unit turns
   off.  */
bool encoder_hidden_exception (struct encoder *encoder, unsigned type,
                               uint64_t preferred_return, uint64_t resume);

/* Change the context ID, as of the latest event.  The unit must have been
   set up with one.  */
void encoder_set_context_id (struct encoder *encoder, uint32_t context_id);

/* Set the EXC_RETURN value of the exception returns to come.  */
void encoder_set_exc_return (struct encoder *encoder, uint32_t exc_return);

/* Return whether only the return stack tells where the latest event led.  If
   the trace then breaks off, a decoder cannot know that it does.  */
bool encoder_target_is_implied (const struct encoder *encoder);

/* Return how many bytes have been written, give or take a packet or two.  */
uint64_t encoder_size (const struct encoder *encoder);

#endif
