/* Decoding DWARF discriminators.  */

#include "config.h"

#include "etm2gcda/source/discriminator.h"

#include <string.h>

enum
{
  GCC_FIRST_WITH_DISCRIMINATORS = 13,
  GCC_FIRST_WITH_FIELDS = 16,
  GCC_BASE_BITS = 8,
  GCC_BASE_MASK = 0xff,
  GCC_MULTIPLICITY_MASK = 0x7f,

  /* An LLVM field is a set bit for 0.  Else it is a clear bit, five low bits
     of the value, and a flag that seven high bits follow.  */
  LLVM_LOW_BITS = 5,
  LLVM_LOW_MASK = 0x1f,
  LLVM_LONG_FLAG = 0x40,
  LLVM_STEP_BITS = 7,
  LLVM_HIGH_MASK = 0x7f
};

enum discriminator_scheme
discriminator_scheme_of_gcc (unsigned major)
{
  if (major >= GCC_FIRST_WITH_FIELDS)
    return DISCRIMINATOR_GCC_16;
  return major >= GCC_FIRST_WITH_DISCRIMINATORS ? DISCRIMINATOR_GCC_13
                                                : DISCRIMINATOR_NONE;
}

enum discriminator_scheme
discriminator_scheme_of_unit (const struct source_unit *unit)
{
  unsigned major, minor;
  if (source_unit_gcc_version (unit, &major, &minor))
    return discriminator_scheme_of_gcc (major);
  return strstr (unit->producer, "clang") || strstr (unit->producer, "LLVM")
             ? DISCRIMINATOR_LLVM
             : DISCRIMINATOR_NONE;
}

/* Remove the lowest field from *BITS, and return it.  */
static uint32_t
take_llvm_field (uint32_t *bits)
{
  if (*bits & 1)
    {
      *bits >>= 1;
      return 0;
    }
  uint32_t value = *bits >> 1 & LLVM_LOW_MASK;
  bool is_long = *bits & LLVM_LONG_FLAG;
  *bits >>= LLVM_STEP_BITS;
  if (is_long)
    {
      value |= (*bits & LLVM_HIGH_MASK) << LLVM_LOW_BITS;
      *bits >>= LLVM_STEP_BITS;
    }
  return value;
}

struct discriminator
discriminator_decode (enum discriminator_scheme scheme, uint32_t value)
{
  struct discriminator result = { 0 };
  if (scheme == DISCRIMINATOR_GCC_13)
    result.base = value;
  else if (scheme == DISCRIMINATOR_GCC_16)
    {
      result.base = value & GCC_BASE_MASK;
      result.multiplicity = value >> GCC_BASE_BITS & GCC_MULTIPLICITY_MASK;
    }
  else if (scheme == DISCRIMINATOR_LLVM)
    {
      result.base = take_llvm_field (&value);
      result.multiplicity = take_llvm_field (&value);
    }
  result.multiplicity = MAX (result.multiplicity, 1);
  return result;
}
