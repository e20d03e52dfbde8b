/* An address space agrees with an array that has a cell for each address.  */

#include "config.h"

#include "etm2gcda/image/address-space.h"
#include "testsuite/lib/check.h"

enum
{
  N_ADDRESSES = 64
};

int
main (void)
{
  uint64_t seed = 2, wrong = 0;
  for (int round = 0; round < 300; round++)
    {
      struct address_space space = { 0 };
      uint64_t plain[N_ADDRESSES] = { 0 };
      for (uint64_t bias = 1; bias <= 12; bias++)
        {
          uint64_t start = random_below (&seed, N_ADDRESSES);
          uint64_t end = start + random_below (&seed, N_ADDRESSES - start);
          address_space_map (&space,
                             (struct mapping){ start, end, bias, NULL });
          for (uint64_t addr = start; addr < end; addr++)
            plain[addr] = bias;
          for (uint64_t addr = 0; addr < N_ADDRESSES; addr++)
            {
              const struct mapping *found = address_space_find (&space, addr);
              wrong += (found ? found->bias : 0) != plain[addr];
            }
        }
      address_space_fini (&space);
    }
  check_equal ("a later mapping replaces what it overlaps", 0, wrong);
  return 0;
}
