/* Ranges by their last instruction, and the joining of ranges.  */

#include "config.h"

#include "etm2gcda/analysis/address-pairs.h"

#include "etm2gcda/analysis/samples/estimates.h"
#include "gcov-io/support/maps.h"

enum
{
  T32_SHORTEST = 2, /* The bytes of a narrow Thumb instruction.  */
  INSN_LONGEST = 4
};

/* Return the address of the last instruction of RANGE.  Thumb code can only
   be read forwards.  */
static uint64_t
last_insn_addr (const struct image *image, const struct profile_range *range)
{
  if (range->isa != ISA_T32)
    return range->end - INSN_LONGEST;
  struct insn insn;
  for (uint64_t addr = range->start; image_insn (image, addr, ISA_T32, &insn);
       addr += insn.size)
    if (addr + insn.size >= range->end)
      return addr;
  return range->end - T32_SHORTEST;
}

/* Return the instruction of PART at LINK_ADDR, which ran; or a plain one if it
   cannot be read.  */
static struct insn
insn_at (const struct image_profile *part, uint64_t link_addr)
{
  size_t span = profile_span_from (part, link_addr);
  struct insn insn;
  if (span < part->spans.n
      && image_insn (part->image, link_addr, part->spans.items[span].isa,
                     &insn))
    return insn;
  return (struct insn){ .kind = INSN_PLAIN };
}

static void
add_branches (struct address_pairs *pairs, const struct image_profile *part)
{
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      /* simpleperf gives a return no target, and BOLT ignores it.  */
      uint64_t to = insn_at (part, branch->from).is_return ? PROFILE_OUTSIDE
                                                           : branch->to;
      *pair_map_at (&pairs->branches, branch->from, to) += branch->count;
    }
}

/* What happens at one address, between two instructions.  */
struct boundary
{
  uint64_t link_addr;
  uint64_t last_insn; /* The instruction before it, if ENDED is not 0.  */
  uint64_t ended;     /* How many runs of ranges end here.  */
  uint64_t left;      /* How many of those end in a jump or a return.  */
  uint64_t started;   /* How many runs of ranges start here.  */
  uint64_t jumped_to; /* How many of those follow a jump or a call.  */
};

struct boundaries
{
  VEC (struct boundary) all;
  struct index_map by_address;
};

/* Return the boundary at LINK_ADDR, which lasts until the next call.  */
static struct boundary *
boundary_at (struct boundaries *found, uint64_t link_addr)
{
  size_t index
      = index_map_intern (&found->by_address, link_addr, found->all.n);
  if (index == found->all.n)
    VEC_PUSH (&found->all, (struct boundary){ .link_addr = link_addr });
  return &found->all.items[index];
}

static int
compare_boundaries (const void *left, const void *right)
{
  const struct boundary *a = left, *b = right;
  return COMPARE (a->link_addr, b->link_addr);
}

/* Fill FOUND with the boundaries of PART's ranges, by address.  */
static void
find_boundaries (struct boundaries *found, const struct image_profile *part)
{
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      boundary_at (found, range->start)->started += range->count;
      struct boundary *end = boundary_at (found, range->end);
      end->ended += range->count;
      end->last_insn = last_insn_addr (part->image, range);
    }
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      struct insn insn = insn_at (part, branch->from);
      if (!insn.is_call)
        boundary_at (found, branch->from + insn.size)->left += branch->count;
      if (!insn.is_return && branch->to != PROFILE_OUTSIDE)
        boundary_at (found, branch->to)->jumped_to += branch->count;
    }
  index_map_fini (&found->by_address);
  VEC_SORT (&found->all, compare_boundaries);
}

/* Return A - B, or 0 if B is larger.  */
static uint64_t
excess (uint64_t a, uint64_t b)
{
  return a - MIN (a, b);
}

/* COUNT runs of code that began at START, and have not yet ended.  */
struct open_range
{
  uint64_t start, count;
};

typedef VEC (struct open_range) open_ranges;

/* End COUNT of the OPEN runs at the instruction LAST, the latest first.  The
   profile does not say which start goes with which end, but every pairing
   gives each instruction and each arc the same count.  */
static void
close_ranges (struct address_pairs *pairs, open_ranges *open, uint64_t last,
              uint64_t count)
{
  while (count > 0 && open->n > 0)
    {
      struct open_range *latest = &open->items[open->n - 1];
      uint64_t closed = MIN (count, latest->count);
      *pair_map_at (&pairs->ranges, latest->start, last) += closed;
      count -= closed;
      latest->count -= closed;
      open->n -= latest->count == 0;
    }
}

static void
add_joined_ranges (struct address_pairs *pairs,
                   const struct image_profile *part)
{
  struct boundaries found = { 0 };
  find_boundaries (&found, part);
  open_ranges open = { 0 };
  for (size_t i = 0; i < found.all.n; i++)
    {
      const struct boundary *at = &found.all.items[i];
      const struct symbol *function
          = symbols_function_at (image_symbols (part->image), at->link_addr);
      uint64_t arrived = excess (at->started, at->jumped_to);
      uint64_t joined = MIN (arrived, excess (at->ended, at->left));
      if (function && function->link_addr == at->link_addr)
        {
          /* BOLT refuses a range that runs on into the next function, and it
             counts the entries of a function by the branches to it.  */
          joined = 0;
          *pair_map_at (&pairs->branches, PROFILE_OUTSIDE, at->link_addr)
              += arrived;
        }
      close_ranges (pairs, &open, at->last_insn, at->ended - joined);
      if (at->started > joined)
        VEC_PUSH (&open,
                  (struct open_range){ at->link_addr, at->started - joined });
    }
  VEC_FINI (&open);
  VEC_FINI (&found.all);
}

static void
add_block_ranges (struct address_pairs *pairs,
                  const struct image_profile *part)
{
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      *pair_map_at (&pairs->ranges, range->start,
                    last_insn_addr (part->image, range))
          += range->count;
    }
}

static void
add_samples (struct address_pairs *pairs, const struct sampled_counts *samples)
{
  pair_map_add (&pairs->ranges, &samples->tables[SAMPLED_RANGES]);
  pair_map_add (&pairs->branches, &samples->tables[SAMPLED_BRANCHES]);
  if (samples->event.method != METHOD_BRANCH_STACKS)
    pair_map_add (&pairs->hits, &samples->tables[SAMPLED_HITS]);
}

void
address_pairs_init (struct address_pairs *pairs,
                    const struct image_profile *part,
                    enum address_ranges style)
{
  *pairs = (struct address_pairs){ 0 };
  const struct sampled_counts *samples = estimate_samples (part);
  if (samples
      && (samples->event.method == METHOD_BRANCH_STACKS
          || !estimate_is_smoothed (part)))
    add_samples (pairs, samples);
  else
    {
      add_branches (pairs, part);
      (style == RANGES_JOINED ? add_joined_ranges : add_block_ranges) (pairs,
                                                                       part);
    }
  pair_map_sort (&pairs->ranges);
  pair_map_sort (&pairs->branches);
  pair_map_sort (&pairs->hits);
}

void
address_pairs_fini (struct address_pairs *pairs)
{
  pair_map_fini (&pairs->ranges);
  pair_map_fini (&pairs->branches);
  pair_map_fini (&pairs->hits);
}
