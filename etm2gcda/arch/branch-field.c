/* The target fields of the Arm branches that relocations name.  See "ELF for
   the Arm 64-bit Architecture" and "ELF for the Arm Architecture".  */

#include "config.h"

#include "etm2gcda/arch/branch-field.h"

#include <elf.h>

#include "gcov-io/support/cursor.h"

struct field
{
  unsigned machine, type;
  enum isa isa;
  unsigned reach;    /* The bits of a distance in bytes, with its sign.  */
  unsigned position; /* The field starts at this bit, except in T32.  */
};

static const struct field fields[] = {
  { EM_AARCH64, R_AARCH64_CALL26, ISA_A64, 28, 0 },
  { EM_AARCH64, R_AARCH64_JUMP26, ISA_A64, 28, 0 },
  { EM_AARCH64, R_AARCH64_CONDBR19, ISA_A64, 21, 5 },
  { EM_AARCH64, R_AARCH64_TSTBR14, ISA_A64, 16, 5 },
  { EM_ARM, R_ARM_PC24, ISA_A32, 26, 0 },
  { EM_ARM, R_ARM_PLT32, ISA_A32, 26, 0 },
  { EM_ARM, R_ARM_CALL, ISA_A32, 26, 0 },
  { EM_ARM, R_ARM_JUMP24, ISA_A32, 26, 0 },
  { EM_ARM, R_ARM_THM_PC22, ISA_T32, 25, 0 },
  { EM_ARM, R_ARM_THM_JUMP24, ISA_T32, 25, 0 },
  { EM_ARM, R_ARM_THM_JUMP19, ISA_T32, 21, 0 },
};

static const struct field *
find_field (unsigned machine, unsigned type)
{
  for (size_t i = 0; i < ARRAY_SIZE (fields); i++)
    if (fields[i].machine == machine && fields[i].type == type)
      return &fields[i];
  return NULL;
}

bool
branch_field_isa (unsigned machine, unsigned type, enum isa *isa)
{
  const struct field *field = find_field (machine, type);
  if (field)
    *isa = field->isa;
  return field != NULL;
}

/* Return WORD, a T32 branch with its first halfword low, with OFFSET.  */
static uint32_t
with_t32_offset (const struct field *field, uint32_t word, uint32_t offset)
{
  uint32_t sign = offset >> 31, first, j1, j2;
  if (field->type == R_ARM_THM_JUMP19)
    {
      first = (word & 0xfbc0) | (offset >> 12 & 0x3f);
      j1 = offset >> 18 & 1;
      j2 = offset >> 19 & 1;
    }
  else
    {
      first = (word & 0xf800) | (offset >> 12 & 0x3ff);
      j1 = (~offset >> 23 ^ sign) & 1;
      j2 = (~offset >> 22 ^ sign) & 1;
    }
  uint32_t second
      = (word >> 16 & 0xd000) | j1 << 13 | j2 << 11 | (offset >> 1 & 0x7ff);
  return second << 16 | first | sign << 10;
}

bool
branch_field_set (unsigned machine, unsigned type, uint8_t *code,
                  int64_t distance)
{
  /* BR XZR, BX R0 and LDR.W PC, [R0]; and how far ahead the PC reads.  */
  static const uint32_t indirect[] = {
    [ISA_A64] = 0xd61f03e0, [ISA_A32] = 0xe12fff10, [ISA_T32] = 0xf000f8d0
  };
  static const unsigned ahead[] = { [ISA_A32] = 8, [ISA_T32] = 4 };

  const struct field *field = find_field (machine, type);
  uint64_t offset = (uint64_t)distance - ahead[field->isa];
  uint64_t half = UINT64_C (1) << (field->reach - 1);
  uint32_t word = load_le32 (code);
  uint32_t mask = (uint32_t)(half / 2 - 1) << field->position;
  bool reaches = offset + half < 2 * half;
  if (!reaches)
    word = indirect[field->isa];
  else if (field->isa == ISA_T32)
    word = with_t32_offset (field, word, (uint32_t)offset);
  else
    word = (word & ~mask) | ((uint32_t)(offset / 4) << field->position & mask);
  for (size_t i = 0; i < BRANCH_FIELD_SIZE; i++)
    code[i] = (uint8_t)(word >> 8 * i);
  return reaches;
}
