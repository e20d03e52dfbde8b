/* Find the settings of a trace unit that nobody stated, by trial.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/infer-config.h"

#include "etm2gcda/capture/cores.h"
#include "etm2gcda/decode/opencsd/checker.h"
#include "etm2gcda/decode/opencsd/element-cursor.h"

enum
{
  ETMV3 = 1 << PROTOCOL_ETMV3,
  PTM = 1 << PROTOCOL_PTM,
  ETMV4 = 1 << PROTOCOL_ETMV4,
  ETE = 1 << PROTOCOL_ETE
};

/* A setting that changes how packets are read: the BITS of REG to flip.  */
struct setting
{
  unsigned protocols;
  bool is_on_m; /* A Cortex-M may have it either way.  */
  enum trace_reg reg;
  uint32_t bits; /* 0 stands for ETE in place of ETMv4.  */
};

/* The likeliest come first.  */
static const struct setting settings[] = {
  { ETMV4 | ETE, true, REG_TRCCONFIGR, TRCCONFIGR_RETURN_STACK },
  { ETMV4 | ETE, true, REG_TRCIDR0, 1U << 29 }, /* Commits in cycle counts. */
  { ETMV4, false, REG_TRCIDR2, 5U << 10 },      /* VMIDs of 1 or 4 bytes.  */
  { ETMV4 | ETE, true, REG_TRCIDR2, 1U << 31 }, /* Atoms for WFI and WFE.  */
  { ETMV4, false, REG_TRCIDR1, 0 },
  { ETMV3 | PTM, false, REG_ETMCR, 1U << 12 }, /* Cycle accuracy.  */
  { ETMV3 | PTM, false, REG_ETMCR, 3U << 14 }, /* The size of context IDs.  */
  { PTM, false, REG_ETMCR, ETMCR_RETURN_STACK },
  { ETMV3, true, REG_ETMIDR, 1U << 20 },       /* The form of addresses.  */
  { ETMV3 | PTM, false, REG_ETMCR, 1U << 14 }, /* Other sizes of those IDs.  */
};

/* How well a sample decodes.  */
struct verdict
{
  uint64_t bytes_retracted, atoms_followed, atoms_unmapped;
  struct return_census returns;
};

/* Return a bit for each of the settings that is open in UNIT.  */
static unsigned
open_settings (const struct trace_unit *unit)
{
  unsigned open = 0;
  for (size_t i = 0; i < ARRAY_SIZE (settings); i++)
    if (settings[i].protocols >> unit->protocol & 1
        && (settings[i].is_on_m || unit->core_profile != CORE_M)
        && !(unit->stated_regs >> settings[i].reg & 1))
      open |= 1U << i;
  return open;
}

bool
tune_is_needed (const struct trace_unit *unit)
{
  return open_settings (unit) != 0;
}

/* Return UNIT with the settings changed that have a bit in CHANGES.  */
static struct trace_unit
vary (struct trace_unit unit, unsigned changes)
{
  for (size_t i = 0; i < ARRAY_SIZE (settings); i++)
    if (changes >> i & 1 && settings[i].bits)
      unit.regs[settings[i].reg] ^= settings[i].bits;
    else if (changes >> i & 1)
      {
        struct trace_unit ete = cores_typical (PROTOCOL_ETE, CORE_A);
        unit.protocol = PROTOCOL_ETE;
        unit.regs[REG_TRCIDR1] = ete.regs[REG_TRCIDR1];
        if (!(unit.stated_regs >> REG_TRCDEVARCH & 1))
          unit.regs[REG_TRCDEVARCH] = ete.regs[REG_TRCDEVARCH];
      }
  return unit;
}

static bool
try_unit (const struct trace_unit *unit, const struct memory_view *view,
          const uint8_t *sample, size_t size, struct verdict *verdict,
          struct diag *diag)
{
  struct profile profile = { 0 };
  struct stream_profile stream = { 0 };
  struct pieces pieces = { 0 };
  struct follower *follower = follower_new (
      &(struct stream_info){ .unit = *unit }, &pieces, &profile, &stream);
  struct element_cursor *cursor
      = element_cursor_new (unit, ALL_ELEMENTS_AND_MARKS);
  element_cursor_begin (cursor, view);
  element_cursor_write (cursor, sample, size);
  element_cursor_begin (cursor, NULL);

  const struct element *element;
  bool ok;
  while ((ok = element_cursor_next (cursor, &element, diag)) && element)
    follower_take (follower, element);
  uint64_t unmapped = profile.stats[STAT_UNMAPPED_ATOMS];
  *verdict = (struct verdict){ stream.stats[STAT_BYTES_RETRACTED],
                               profile.stats[STAT_ATOMS] - unmapped, unmapped,
                               follower_returns (follower) };
  element_cursor_free (cursor);
  follower_free (follower);
  pieces_fini (&pieces);
  profile_fini (&profile);
  return ok;
}

/* Return whether A beats B by more than chance would on damaged trace.  A
   wrong setting may also escape contradiction by following nothing, and a
   return stack by explaining a hole away; a real one serves many returns.  */
static bool
is_clearly_better (struct verdict a, struct verdict b)
{
  enum
  {
    STATED_PER_IMPLIED = 4
  };
  if (a.returns.implied > b.returns.implied
      && a.returns.implied * STATED_PER_IMPLIED < a.returns.stated)
    return false;
  return a.atoms_followed > b.atoms_followed
         && a.bytes_retracted <= b.bytes_retracted
         && (a.bytes_retracted * 2 < b.bytes_retracted
             || a.atoms_followed > 2 * b.atoms_followed);
}

/* Return whether VERDICT leaves no reason to try on.  */
static bool
is_flawless (struct verdict verdict)
{
  return verdict.bytes_retracted == 0
         && verdict.atoms_followed > verdict.atoms_unmapped;
}

bool
tune_unit (struct trace_unit *unit, const struct memory_view *view,
           const uint8_t *sample, size_t size, struct diag *diag)
{
  /* Without code, one setting is as good as another.  */
  if (!view->select && view->space->mappings.n == 0)
    return true;
  const struct trace_unit typical = *unit;
  const unsigned open = open_settings (unit);
  struct verdict first;
  if (!try_unit (unit, view, sample, size, &first, diag))
    return false;
  struct verdict best = first;
  for (unsigned changes = 1; changes <= open && !is_flawless (first);
       changes++)
    {
      if (changes & ~open)
        continue;
      struct trace_unit variant = vary (typical, changes);
      struct verdict verdict;
      if (!try_unit (&variant, view, sample, size, &verdict, diag))
        return false;
      if (is_clearly_better (verdict, first)
          && verdict.atoms_followed > best.atoms_followed
          && verdict.bytes_retracted <= best.bytes_retracted)
        {
          best = verdict;
          *unit = variant;
        }
    }
  return true;
}
