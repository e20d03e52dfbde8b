/* Random machine code, of which the flow of control is known.  */

#ifndef TESTSUITE_EMULATOR_RANDOM_CODE_H
#define TESTSUITE_EMULATOR_RANDOM_CODE_H

#include "testsuite/emulator/encoder.h"

enum
{
  RANDOM_N_REGIONS = 2,
  RANDOM_REGION_INSNS = 600
};

enum random_isa
{
  RANDOM_A64,
  RANDOM_A32,
  RANDOM_T32
};

enum random_role
{
  ROLE_PLAIN,
  ROLE_BARRIER,
  ROLE_JUMP,
  ROLE_CALL,
  ROLE_INDIRECT_JUMP,
  ROLE_INDIRECT_CALL,
  ROLE_RETURN,
  ROLE_EXCEPTION_RETURN
};

struct random_insn
{
  const struct random_region *region;
  uint64_t address;
  unsigned size;
  enum random_role role;
  bool conditional;  /* A ROLE_PLAIN may be so too.  */
  uint64_t n_failed; /* How often ETMv3 shows a ROLE_PLAIN as failed.  */
  /* A ROLE_JUMP or a ROLE_CALL leads to this instruction.  */
  const struct random_insn *target;
};

/* Control never runs off the end of a region.  */
struct random_region
{
  enum random_isa isa;
  uint64_t address;
  size_t size;
  uint8_t bytes[4 * RANDOM_REGION_INSNS];
  struct random_insn insns[RANDOM_REGION_INSNS];
};

/* Fill REGIONS with code for CORE, and advance *SEED.  */
void random_code_make (struct random_region regions[RANDOM_N_REGIONS],
                       enum encoder_core core, uint64_t *seed);

#endif
