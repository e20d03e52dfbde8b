/* A relocated branch leads where the instruction classifier says it does, or
   becomes indirect if that is out of its reach.  */

#include "config.h"

#include <elf.h>

#include "etm2gcda/arch/branch-field.h"
#include "testsuite/lib/check.h"

struct form
{
  const char *name;
  unsigned machine, type;
  uint8_t code[BRANCH_FIELD_SIZE];
  int64_t reach, ahead;
};

static const struct form forms[] = {
  { "A64 BL", EM_AARCH64, R_AARCH64_CALL26, { 0, 0, 0, 0x94 }, 128 << 20, 0 },
  { "A64 B.NE",
    EM_AARCH64,
    R_AARCH64_CONDBR19,
    { 1, 0, 0, 0x54 },
    1 << 20,
    0 },
  { "A64 TBZ", EM_AARCH64, R_AARCH64_TSTBR14, { 3, 0, 8, 0x36 }, 32 << 10, 0 },
  { "A32 BL", EM_ARM, R_ARM_CALL, { 0xfe, 0xff, 0xff, 0xeb }, 32 << 20, 8 },
  { "T32 BL",
    EM_ARM,
    R_ARM_THM_PC22,
    { 0xff, 0xf7, 0xfe, 0xff },
    16 << 20,
    4 },
  { "T32 BNE",
    EM_ARM,
    R_ARM_THM_JUMP19,
    { 0x7f, 0xf4, 0xfe, 0xaf },
    1 << 20,
    4 },
};

static bool
goes (const struct form *form, int64_t offset)
{
  const uint64_t addr = 0x40000000;
  struct form copy = *form;
  struct insn before, after;
  enum isa isa;
  bool reaches = offset >= -form->reach && offset < form->reach;
  if (!branch_field_isa (form->machine, form->type, &isa)
      || branch_field_set (form->machine, form->type, copy.code,
                           offset + form->ahead)
             != reaches
      || !insn_decode (&before, isa, addr, form->code, BRANCH_FIELD_SIZE)
      || !insn_decode (&after, isa, addr, copy.code, BRANCH_FIELD_SIZE))
    return false;
  return reaches
             ? after.kind == INSN_DIRECT
                   && after.target == addr + (uint64_t)(offset + form->ahead)
                   && after.is_call == before.is_call
                   && after.is_conditional == before.is_conditional
             : after.kind == INSN_INDIRECT && after.size == before.size;
}

int
main (void)
{
  uint64_t seed = 1;
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    {
      const struct form *form = &forms[i];
      bool ok = goes (form, form->reach) && goes (form, form->reach - 4)
                && goes (form, -form->reach) && goes (form, -form->reach - 4);
      for (int j = 0; j < 1000; j++)
        ok = ok
             && goes (form,
                      4 * (int64_t)random_below (&seed, (uint64_t)form->reach)
                          - 2 * form->reach);
      check (form->name, ok);
    }
  return 0;
}
