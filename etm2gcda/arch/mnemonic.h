/* Instructions as assembly text.  Capstone stays behind this module.  */

#ifndef ETM2GCDA_ARCH_MNEMONIC_H
#define ETM2GCDA_ARCH_MNEMONIC_H

#include "etm2gcda/arch/insn.h"

struct mnemonics;

/* IS_M_PROFILE says that Thumb code is for a Cortex-M.  */
struct mnemonics *mnemonics_new (bool is_m_profile);
void mnemonics_free (struct mnemonics *mnemonics);

/* Return the text of the instruction of ISA that is the SIZE bytes of CODE and
   lies at ADDR.  One that Capstone does not know is given as its bytes.  Ask
   for instructions in their order, since an IT changes the text of those after
   it.  The caller owns the result.  */
char *mnemonics_text (struct mnemonics *mnemonics, enum isa isa, uint64_t addr,
                      const uint8_t *code, size_t size);

#endif
