/* Instructions as assembly text.  */

#include "config.h"

#include "etm2gcda/arch/mnemonic.h"

#include <capstone.h>

#include "gcov-io/support/xalloc.h"

enum
{
  N_ISAS = ISA_T32 + 1
};

struct mnemonics
{
  csh handles[N_ISAS];
  /* Where Capstone puts an instruction; NULL if it was built without that
     instruction set.  */
  cs_insn *results[N_ISAS];
};

struct mnemonics *
mnemonics_new (bool is_m_profile)
{
  const cs_mode modes[N_ISAS]
      = { [ISA_A64] = CS_MODE_ARM,
          [ISA_A32] = CS_MODE_ARM | CS_MODE_V8,
          [ISA_T32]
          = CS_MODE_THUMB | CS_MODE_V8 | (is_m_profile ? CS_MODE_MCLASS : 0) };
  struct mnemonics *mnemonics = xcalloc (1, sizeof *mnemonics);
  for (size_t isa = 0; isa < N_ISAS; isa++)
    if (cs_open (isa == ISA_A64 ? CS_ARCH_ARM64 : CS_ARCH_ARM, modes[isa],
                 &mnemonics->handles[isa])
        == CS_ERR_OK)
      mnemonics->results[isa] = cs_malloc (mnemonics->handles[isa]);
  return mnemonics;
}

void
mnemonics_free (struct mnemonics *mnemonics)
{
  for (size_t isa = 0; mnemonics && isa < N_ISAS; isa++)
    if (mnemonics->results[isa])
      {
        cs_free (mnemonics->results[isa], 1);
        cs_close (&mnemonics->handles[isa]);
      }
  free (mnemonics);
}

/* Return the instruction that is all SIZE bytes of CODE, or NULL.  */
static const cs_insn *
decode (struct mnemonics *mnemonics, enum isa isa, uint64_t addr,
        const uint8_t *code, size_t size)
{
  cs_insn *result = mnemonics->results[isa];
  return result
                 && cs_disasm_iter (mnemonics->handles[isa], &code, &size,
                                    &addr, result)
                 && size == 0
             ? result
             : NULL;
}

char *
mnemonics_text (struct mnemonics *mnemonics, enum isa isa, uint64_t addr,
                const uint8_t *code, size_t size)
{
  const cs_insn *insn = decode (mnemonics, isa, addr, code, size);
  if (insn)
    return xasprintf (*insn->op_str ? "%-7s %s" : "%s%s", insn->mnemonic,
                      insn->op_str);

  /* The unknown instruction may be one of those that an IT governs.  */
  static const uint8_t thumb_nop[] = { 0x00, 0xbf };
  if (isa == ISA_T32)
    decode (mnemonics, isa, addr, thumb_nop, sizeof thumb_nop);
  return size == 2 ? xasprintf (".byte   0x%02x, 0x%02x", code[0], code[1])
                   : xasprintf (".byte   0x%02x, 0x%02x, 0x%02x, 0x%02x",
                                code[0], code[1], code[2], code[3]);
}
