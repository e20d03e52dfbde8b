/* Warn where the linked OpenCSD is known to decode wrongly.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/known-bugs.h"

#include <inttypes.h>
#include <opencsd/c_api/opencsd_c_api.h>

enum bug
{
  BUG_ITE,
  BUG_PAUTH_LR,
  BUG_CMPBR,
  BUG_SPECULATION,
  BUG_Q,
  BUG_TEXIT,
  BUG_LOOPS,
  N_BUGS
};

/* Each bug, and a release that does not have it, as 0xMMmmpp.  */
static const struct
{
  const char *subject;
  unsigned release;
} all_bugs[N_BUGS] = {
  [BUG_ITE] = { "Instrumentation packets (FEAT_ITE)", 0x010400 },
  [BUG_PAUTH_LR] = { "the returns of FEAT_PAuth_LR", 0x010501 },
  [BUG_CMPBR] = { "the branches of FEAT_CMPBR", 0x010600 },
  [BUG_SPECULATION] = { "speculative trace", 0x010601 },
  [BUG_Q] = { "Q elements", 0x010800 },
  [BUG_TEXIT] = { "the branches of FEAT_S1POE2", 0x010800 },
  [BUG_LOOPS] = { "the loop instructions of Armv8.1-M", 0x010800 },
};

/* The branches that are newer than OpenCSD 1.3.3.  */
static const struct
{
  enum isa isa;
  uint32_t mask, bits;
  enum bug bug;
} new_branches[] = {
  { ISA_A64, 0xffc0001f, 0x5500001f, BUG_PAUTH_LR },
  { ISA_A64, 0xfffffbe0, 0xd65f0be0, BUG_PAUTH_LR },
  { ISA_A64, 0x7e000000, 0x74000000, BUG_CMPBR },
  { ISA_A64, 0xfffffbff, 0xd6ff03e0, BUG_TEXIT },
  { ISA_T32, 0xff80f001, 0xf000c001, BUG_LOOPS },
};

void
known_bugs_check_unit (struct known_bugs *bugs, const struct trace_unit *unit)
{
  if (element_unit_speculates (unit))
    bugs->met |= 1U << BUG_SPECULATION;
}

void
known_bugs_check_blocks (struct known_bugs *bugs,
                         const struct block_cache *blocks)
{
  for (size_t i = 0; i < blocks->all.n; i++)
    {
      const struct cached_block *block = blocks->all.items[i];
      for (size_t j = 0; block->is_passed && j < ARRAY_SIZE (new_branches);
           j++)
        if (new_branches[j].isa == block->isa
            && (block->last.opcode & new_branches[j].mask)
                   == new_branches[j].bits)
          bugs->met |= 1U << new_branches[j].bug;
    }
}

void
known_bugs_check_elements (struct known_bugs *bugs,
                           const struct element *elements, size_t n)
{
  uint64_t types = 0;
  for (size_t i = 0; i < n; i++)
    types |= ELEMENT_BIT (elements[i].type);
  if (types & ELEMENT_BIT (EVENT_Q))
    bugs->met |= 1U << BUG_Q;
  if (types & ELEMENT_BIT (EVENT_ITE))
    bugs->met |= 1U << BUG_ITE;
  /* A batch tells of one crash at most.  */
  bugs->n_crashes += (types & ELEMENT_BIT (EVENT_CRASH)) != 0;
}

void
known_bugs_report (struct known_bugs *bugs, struct diag *diag)
{
  for (enum bug bug = 0; bug < N_BUGS; bug++)
    {
      unsigned release = all_bugs[bug].release;
      if (bugs->met >> bug & 1 && ocsd_get_version () < release)
        diag_warn (diag,
                   "OpenCSD %s decodes %s wrongly, so the results may be "
                   "wrong or short; build with OpenCSD %u.%u.%u or later",
                   ocsd_get_version_str (), all_bugs[bug].subject,
                   release >> 16, release >> 8 & 0xff, release & 0xff);
    }
  if (bugs->n_crashes)
    diag_warn (diag,
               "OpenCSD crashed %" PRIu64 " time%s; each time decoding went "
               "on from the next sync sequence",
               bugs->n_crashes, bugs->n_crashes == 1 ? "" : "s");
  *bugs = (struct known_bugs){ 0 };
}
