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
  uint64_t failures; /* The part of COUNT in which a condition failed.  */
  bool is_branch;
};

enum form
{
  FORM_COUNTS,
  FORM_BRANCHES,
  FORM_CONDITIONS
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
print_tallies (struct tally *tallies, size_t n, enum form form, FILE *out)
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
          tallies[i + 1].failures += tally->failures;
          continue;
        }
      fprintf (out, "0x%" PRIx64, tally->from);
      if (form == FORM_BRANCHES)
        fprintf (out, " 0x%" PRIx64, tally->to);
      if (form == FORM_CONDITIONS)
        fprintf (out, " %" PRIu64 " %" PRIu64 " %s\n",
                 tally->count - tally->failures, tally->failures,
                 tally->is_branch ? "branch" : "other");
      else
        fprintf (out, " %" PRIu64 "\n", tally->count);
    }
  free (tallies);
}

static uint64_t
link_addr (const struct block *block, uint64_t place)
{
  return (place & ~UINT64_C (1)) - block->mapping->bias;
}

/* Print a line in FORM for the instructions of NEWEST and the blocks before
   it.  */
static void
print_insns (const struct block *newest, enum form form, FILE *out)
{
  struct tally *tallies = NULL;
  size_t n = 0;
  for (const struct block *block = newest; block; block = block->older)
    {
      uint64_t count = 0;
      for (unsigned i = block->n_insns; block->mapping && i-- > 0;)
        {
          const struct block_insn *insn = &block->insns[i];
          bool is_branch = i + 1 == block->n_insns && block_branches (block);
          bool conditional = is_branch ? block->last.conditional
                                       : insn->condition != CLASSIFY_ALWAYS;
          count += insn->stops;
          if (count && (conditional || form == FORM_COUNTS))
            EMU_PUSH (tallies, n,
                      (struct tally){ .path = block->mapping->path,
                                      .from = link_addr (block, insn->place),
                                      .count = count,
                                      .failures = insn->failures,
                                      .is_branch = is_branch });
        }
    }
  print_tallies (tallies, n, form, out);
}

void
truth_print_counts (const struct block *newest, FILE *out)
{
  print_insns (newest, FORM_COUNTS, out);
}

void
truth_print_conditions (const struct block *newest, FILE *out)
{
  print_insns (newest, FORM_CONDITIONS, out);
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
        EMU_PUSH (
            tallies, n,
            (struct tally){ .path = block->mapping->path,
                            .from = link_addr (
                                block, block->insns[block->n_insns - 1].place),
                            .to = inside ? link_addr (to, to->place) : 0,
                            .count = block->edges[i].count });
      }
  print_tallies (tallies, n, FORM_BRANCHES, out);
}
