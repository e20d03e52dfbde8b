/* Warn where the linked OpenCSD is known to decode wrongly.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/known-bugs.h"

#include <inttypes.h>
#include <opencsd/c_api/opencsd_c_api.h>

enum fault
{
  FAULT_ITE,
  FAULT_PAUTH_LR,
  FAULT_CMPBR,
  FAULT_SPECULATION,
  FAULT_Q,
  FAULT_TEXIT,
  FAULT_LOOPS,
  N_FAULTS
};

/* Each fault, and a release that does not have it, as 0xMMmmpp.  */
static const struct
{
  const char *subject;
  unsigned release;
} known_faults[N_FAULTS] = {
  [FAULT_ITE] = { "Instrumentation packets (FEAT_ITE)", 0x010400 },
  [FAULT_PAUTH_LR] = { "the returns of FEAT_PAuth_LR", 0x010501 },
  [FAULT_CMPBR] = { "the branches of FEAT_CMPBR", 0x010600 },
  [FAULT_SPECULATION] = { "speculative trace", 0x010601 },
  [FAULT_Q] = { "Q elements", 0x010800 },
  [FAULT_TEXIT] = { "the branches of FEAT_S1POE2", 0x010800 },
  [FAULT_LOOPS] = { "the loop instructions of Armv8.1-M", 0x010800 },
};

/* The branches that are newer than OpenCSD 1.3.3.  */
static const struct
{
  enum isa isa;
  uint32_t mask, bits;
  enum fault fault;
} new_branches[] = {
  { ISA_A64, 0xffc0001f, 0x5500001f, FAULT_PAUTH_LR },
  { ISA_A64, 0xfffffbe0, 0xd65f0be0, FAULT_PAUTH_LR },
  { ISA_A64, 0x7e000000, 0x74000000, FAULT_CMPBR },
  { ISA_A64, 0xfffffbff, 0xd6ff03e0, FAULT_TEXIT },
  { ISA_T32, 0xff80f001, 0xf000c001, FAULT_LOOPS },
};

void
faults_check_unit (struct faults *faults, const struct trace_unit *unit)
{
  if (element_unit_speculates (unit))
    faults->met |= 1U << FAULT_SPECULATION;
}

/* Note the new branches that OpenCSD has run past in RANGE.  */
static void
check_range (struct faults *faults, struct pieces *pieces,
             const struct element *range)
{
  const struct piece *piece;
  for (uint64_t at = range->start;
       (piece = pieces_find (pieces, range->space, range->isa, at, range->end))
       && piece->end != range->end;
       at = piece->end)
    for (size_t i = 0; i < ARRAY_SIZE (new_branches); i++)
      if (new_branches[i].isa == range->isa && insn_is_branch (&piece->last)
          && (piece->last.opcode & new_branches[i].mask)
                 == new_branches[i].bits)
        faults->met |= 1U << new_branches[i].fault;
}

void
faults_check_element (struct faults *faults, struct pieces *pieces,
                      const struct element *element)
{
  if (element->type == ELEMENT_RANGE && element->number > 1)
    check_range (faults, pieces, element);
  else if (element->type == MARK_Q)
    faults->met |= 1U << FAULT_Q;
  else if (element->type == MARK_ITE)
    faults->met |= 1U << FAULT_ITE;
  else if (element->type == MARK_CRASH)
    faults->n_crashes++;
}

void
faults_report (struct faults *faults, struct diag *diag)
{
  for (enum fault fault = 0; fault < N_FAULTS; fault++)
    {
      unsigned release = known_faults[fault].release;
      if (faults->met >> fault & 1 && ocsd_get_version () < release)
        diag_warn (diag,
                   "OpenCSD %s decodes %s wrongly, so the results may be "
                   "wrong or short; build with OpenCSD %u.%u.%u or later",
                   ocsd_get_version_str (), known_faults[fault].subject,
                   release >> 16, release >> 8 & 0xff, release & 0xff);
    }
  if (faults->n_crashes)
    diag_warn (diag,
               "OpenCSD crashed %" PRIu64 " time%s; each time decoding went "
               "on from the next sync sequence",
               faults->n_crashes, faults->n_crashes == 1 ? "" : "s");
  *faults = (struct faults){ 0 };
}
