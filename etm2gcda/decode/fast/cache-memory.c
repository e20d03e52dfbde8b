/* Memory for the engine's hash tables.  */

#include "config.h"

#include "etm2gcda/decode/fast/cache-memory.h"

#include <stdint.h>
#include <sys/mman.h>

#include "gcov-io/support/xalloc.h"

enum
{
  HUGE_PAGE_SIZE = 2 << 20
};

static uint8_t *
map_zeros (size_t size)
{
  void *memory = mmap (NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    xalloc_die ();
  return memory;
}

void *
cache_memory_sparse (size_t size)
{
  void *memory = map_zeros (size);
#ifdef MADV_NOHUGEPAGE
  madvise (memory, size, MADV_NOHUGEPAGE);
#endif
  return memory;
}

void *
cache_memory_dense (size_t size)
{
  /* A huge page must be aligned, so map more and give back the ends.  */
  uint8_t *memory = map_zeros (size + HUGE_PAGE_SIZE);
  size_t before = -(uintptr_t)memory % HUGE_PAGE_SIZE;
  if (before)
    munmap (memory, before);
  munmap (memory + before + size, HUGE_PAGE_SIZE - before);
#ifdef MADV_HUGEPAGE
  madvise (memory + before, size, MADV_HUGEPAGE);
#endif
  return memory + before;
}

void
cache_memory_free (void *memory, size_t size)
{
  if (memory)
    munmap (memory, size);
}
