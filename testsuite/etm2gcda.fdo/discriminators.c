/* Discriminators are split as their compilers pack them.  */

#include "config.h"

#include "etm2gcda/source/discriminator.h"
#include "testsuite/lib/check.h"

static void
check_decode (const char *name, enum discriminator_scheme scheme,
              uint32_t value, uint32_t base, uint32_t multiplicity)
{
  struct discriminator decoded = discriminator_decode (scheme, value);
  check (name, decoded.base == base && decoded.multiplicity == multiplicity);
}

int
main (void)
{
  check_decode ("GCC 12 reads none", discriminator_scheme_of_gcc (12), 3, 0,
                1);
  check_decode ("GCC 15 has no fields", discriminator_scheme_of_gcc (15),
                0x203, 0x203, 1);
  check_decode ("GCC 16, plain", discriminator_scheme_of_gcc (16), 3, 3, 1);
  check_decode ("GCC 16, copy 3 of a loop vectorized by 2",
                discriminator_scheme_of_gcc (16), 0x18205, 5, 2);
  check_decode ("LLVM, plain", DISCRIMINATOR_LLVM, 4, 2, 1);
  check_decode ("LLVM, unrolled by 4", DISCRIMINATOR_LLVM, 0x11, 0, 4);
  check_decode ("LLVM, both", DISCRIMINATOR_LLVM, 0x402, 1, 4);
  check_decode ("LLVM, a long base", DISCRIMINATOR_LLVM, 0x100c2, 33, 2);
  return 0;
}
