/* Write the true counts of a run.  */

#include "config.h"

#include "testsuite/emulator/truth.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct tally
{
  const char *path;
  uint64_t from, to, count;
};

static int
compare_tallies (const void *left, const void *right)
{
  const struct tally *a = left, *b = right;
  if (a->path != b->path)
    return strcmp (a->path, b->path);
  if (a->from != b->from)
    return a->from < b->from ? -1 : 1;
  return a->to < b->to ? -1 : a->to > b->to;
}

/* Print the N TALLIES, adding up equal ones, and free them.  */
static void
print_tallies (struct tally *tallies, size_t n, bool with_targets, FILE *out)
{
  if (tallies)
    qsort (tallies, n, sizeof *tallies, compare_tallies);
  for (size_t i = 0; i < n; i++)
    {
      const struct tally *tally = &tallies[i];
      if (i == 0 || tally->path != tally[-1].path)
        fprintf (out, "# %s\n", tally->path);
      if (i + 1 < n && compare_tallies (tally, tally + 1) == 0)
        {
          tallies[i + 1].count += tally->count;
          continue;
        }
      fprintf (out, "0x%" PRIx64, tally->from);
      if (with_targets)
        fprintf (out, " 0x%" PRIx64, tally->to);
      fprintf (out, " %" PRIu64 "\n", tally->count);
    }
  free (tallies);
}

static uint64_t
link_addr (const struct block *block, unsigned index)
{
  return (block->insns[index].place & ~UINT64_C (1)) - block->mapping->bias;
}

void
truth_print_counts (const struct block *newest, FILE *out)
{
  struct tally *tallies = NULL;
  size_t n = 0;
  for (const struct block *block = newest; block; block = block->older)
    {
      uint64_t count = 0;
      for (unsigned i = block->n_insns; block->mapping && i-- > 0;)
        {
          count += block->insns[i].stops;
          if (count)
            EMU_PUSH (tallies, n,
                      (struct tally){ block->mapping->path,
                                      link_addr (block, i), 0, count });
        }
    }
  print_tallies (tallies, n, false, out);
}

void
truth_print_branches (const struct block *newest, FILE *out)
{
  struct tally *tallies = NULL;
  size_t n = 0;
  for (const struct block *block = newest; block; block = block->older)
    for (size_t i = 0; block->mapping && i < block->n_edges; i++)
      {
        const struct block *to = block->edges[i].to;
        bool inside
            = to && to->mapping && to->mapping->file == block->mapping->file;
        EMU_PUSH (tallies, n,
                  (struct tally){ block->mapping->path,
                                  link_addr (block, block->n_insns - 1),
                                  inside ? link_addr (to, 0) : 0,
                                  block->edges[i].count });
      }
  print_tallies (tallies, n, true, out);
}
