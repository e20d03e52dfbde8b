/* The registers of the emulated AArch32 or Cortex-M core.  Version 1 of the
   plugin interface shows none, so this uses functions of QEMU's own, which
   its executables export.  Call these only from a callback on the core's
   thread.  */

#ifndef TESTSUITE_EMULATOR_CPU_H
#define TESTSUITE_EMULATOR_CPU_H

#include "testsuite/emulator/util.h"

/* Return whether the flags pass CONDITION, an instruction's four bits.  */
bool cpu_passes (unsigned condition);

/* Return ITSTATE, which is exact at the start of a block.  */
uint8_t cpu_it_state (void);

/* These two are for the first instruction of a Cortex-M handler.  Return its
   EXC_RETURN, and the return address in the frame that this selects.  */
uint32_t cpu_exc_return (void);
uint32_t cpu_stacked_return (void);

#endif
