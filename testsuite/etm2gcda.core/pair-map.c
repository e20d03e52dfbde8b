/* A pair map holds what a plain array does, before and after a sort.  */

#include "config.h"

#include "gcov-io/support/pair-map.h"
#include "testsuite/lib/check.h"

enum
{
  SIDE = 60
};

static bool
agrees (const struct pair_map *map, uint64_t plain[SIDE][SIDE])
{
  for (uint64_t a = 0; a < SIDE; a++)
    for (uint64_t b = 0; b < SIDE; b++)
      if (pair_map_get (map, a << 58, b) != plain[a][b])
        return false;
  return true;
}

int
main (void)
{
  static uint64_t plain[SIDE][SIDE];
  struct pair_map map = { 0 };
  uint64_t seed = 1;
  for (int i = 0; i < 5000; i++)
    {
      uint64_t a = random_below (&seed, SIDE), b = random_below (&seed, SIDE);
      uint64_t delta = random_below (&seed, 3) - 1;
      plain[a][b] += delta;
      *pair_map_at (&map, a << 58, b) += delta;
    }
  check ("sums", agrees (&map, plain));

  pair_map_sort (&map);
  check ("sums after a sort", agrees (&map, plain));
  size_t next = 0, misplaced = 0;
  for (uint64_t a = 0; a < SIDE; a++)
    for (uint64_t b = 0; b < SIDE; b++)
      if (plain[a][b] && next < map.n)
        {
          const struct pair_entry *entry = &map.entries[next++];
          misplaced += entry->first != a << 58 || entry->second != b;
        }
  check ("a sort orders the keys and drops zeros",
         !misplaced && next == map.n);
  pair_map_fini (&map);
  return 0;
}
