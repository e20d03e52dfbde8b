/* Find, by trial, the settings of a trace unit that nobody stated.  */

#include "config.h"

#include "etm2gcda/decode/infer-config.h"

#include "etm2gcda/capture/cores.h"

enum
{
  ETMV3 = 1 << PROTOCOL_ETMV3,
  PTM = 1 << PROTOCOL_PTM,
  ETMV4 = 1 << PROTOCOL_ETMV4,
  ETE = 1 << PROTOCOL_ETE,

  ON_M = 1 << CORE_M,
  NOT_ON_M = 1 << CORE_UNKNOWN | 1 << CORE_A | 1 << CORE_R,
  ON_ANY = ON_M | NOT_ON_M,

  MAX_VALUES = 4
};

/* A field of a register that changes how packets are read.  */
struct setting
{
  unsigned protocols; /* These protocols have the field.  */
  unsigned profiles;  /* The cores of these profiles differ in it.  */
  enum infer_scope scope;
  enum trace_reg reg;
  uint32_t mask; /* A mask of 0 stands for ETE in place of ETMv4.  */
  unsigned n_values;
  uint8_t values[MAX_VALUES];
};

/* Where two variants score alike, the one that is higher here is kept.  */
/* clang-format off */
static const struct setting settings[] = {
  { ETMV4 | ETE, ON_ANY, INFER_FLOW, REG_TRCCONFIGR, TRCCONFIGR_RETURN_STACK,
    2, { 0, 1 } },
  { ETMV4 | ETE, ON_ANY, INFER_ALL, REG_TRCIDR0, TRCIDR0_COMMOPT,
    2, { 0, 1 } },
  { ETMV4, NOT_ON_M, INFER_ALL, REG_TRCIDR2, TRCIDR2_VMID_SIZE,
    3, { 1, 4, 2 } },
  { ETMV4 | ETE, ON_ANY, INFER_FLOW, REG_TRCIDR2, TRCIDR2_WAIT_HAS_ATOM,
    2, { 0, 1 } },
  { ETMV4, NOT_ON_M, INFER_ALL, REG_TRCIDR1, 0, 1, { 1 } },
  { ETMV4, ON_M, INFER_ALL, REG_TRCIDR8, UINT32_MAX, 2, { 0, 1 } },
  { ETMV3 | PTM, NOT_ON_M, INFER_ALL, REG_ETMCR, ETMCR_CYCLE_ACCURATE,
    2, { 0, 1 } },
  { ETMV3 | PTM, NOT_ON_M, INFER_ALL, REG_ETMCR, ETMCR_CONTEXT_ID_SIZE,
    4, { 0, 3, 1, 2 } },
  { PTM, NOT_ON_M, INFER_FLOW, REG_ETMCR, ETMCR_RETURN_STACK, 2, { 0, 1 } },
  { ETMV3, ON_ANY, INFER_ALL, REG_ETMIDR, ETMIDR_ALTERNATIVE_BRANCHES,
    2, { 0, 1 } },
};
/* clang-format on */

/* One call of infer_config.  */
struct search
{
  enum infer_scope scope;
  config_trial *trial;
  void *data;
  struct trace_unit given, best;
  struct config_score given_score, best_score;
};

static bool
is_open (const struct setting *setting, const struct trace_unit *unit,
         enum infer_scope scope)
{
  return setting->protocols >> unit->protocol & 1
         && setting->profiles >> unit->core_profile & 1
         && (scope == INFER_ALL || setting->scope == scope)
         && !(unit->stated_regs >> setting->reg & 1)
         && (setting->reg != REG_TRCIDR8 || trace_unit_may_speculate (unit));
}

bool
infer_config_is_open (const struct trace_unit *unit, enum infer_scope scope)
{
  for (size_t i = 0; i < ARRAY_SIZE (settings); i++)
    if (is_open (&settings[i], unit, scope))
      return true;
  return false;
}

/* Give SETTING the VALUE in *UNIT.  Return false if it has that already.  */
static bool
change (struct trace_unit *unit, const struct setting *setting, uint32_t value)
{
  if (setting->mask == 0)
    {
      struct trace_unit ete = cores_typical (PROTOCOL_ETE, CORE_A);
      unit->protocol = PROTOCOL_ETE;
      unit->regs[REG_TRCIDR1] = ete.regs[REG_TRCIDR1];
      if (!(unit->stated_regs >> REG_TRCDEVARCH & 1))
        unit->regs[REG_TRCDEVARCH] = ete.regs[REG_TRCDEVARCH];
      return true;
    }
  uint32_t *reg = &unit->regs[setting->reg], former = *reg;
  *reg = (former & ~setting->mask) | value << __builtin_ctz (setting->mask);
  return *reg != former;
}

/* Return whether A beats B by more than chance would on damaged trace.  A
   wrong setting may escape contradiction by following nothing.  A return stack
   may escape it by explaining a hole away, whereas a real one supplies many of
   the returns (guessed-stack.sh).  No case is known that fixes the factors
   more closely than these round numbers.  */
static bool
is_clearly_better (const struct config_score *a, const struct config_score *b)
{
  enum
  {
    STATED_PER_IMPLIED = 4
  };
  if (a->returns_implied > b->returns_implied
      && a->returns_implied * STATED_PER_IMPLIED < a->returns_stated)
    return false;
  return a->atoms_followed > b->atoms_followed
         && a->bytes_retracted <= b->bytes_retracted
         && (a->bytes_retracted * 2 < b->bytes_retracted
             || a->atoms_followed > 2 * b->atoms_followed);
}

bool
config_score_is_flawless (const struct config_score *score)
{
  return score->bytes_retracted == 0
         && score->atoms_followed > score->atoms_unmapped;
}

/* Try each variant of UNIT in which N_CHANGES more settings differ, from
   settings[FIRST] on.  */
static bool
try_variants (struct search *search, const struct trace_unit *unit,
              size_t first, unsigned n_changes)
{
  if (n_changes == 0)
    {
      struct config_score score;
      if (!search->trial (search->data, unit, &score))
        return false;
      if (is_clearly_better (&score, &search->given_score)
          && score.atoms_followed > search->best_score.atoms_followed
          && score.bytes_retracted <= search->best_score.bytes_retracted)
        {
          search->best = *unit;
          search->best_score = score;
        }
      return true;
    }
  for (size_t i = first; i < ARRAY_SIZE (settings); i++)
    for (unsigned j = 0; j < settings[i].n_values; j++)
      {
        struct trace_unit variant = *unit;
        if (is_open (&settings[i], &search->given, search->scope)
            && change (&variant, &settings[i], settings[i].values[j])
            && !try_variants (search, &variant, i + 1, n_changes - 1))
          return false;
      }
  return true;
}

bool
infer_config (struct trace_unit *unit, enum infer_scope scope,
              config_trial *trial, void *data)
{
  struct search search = {
    .scope = scope, .trial = trial, .data = data, .given = *unit, .best = *unit
  };
  if (!trial (data, unit, &search.given_score))
    return false;
  search.best_score = search.given_score;
  /* The fewest changes are the likeliest.  */
  for (unsigned n_changes = 1;
       n_changes <= ARRAY_SIZE (settings)
       && !config_score_is_flawless (&search.best_score);
       n_changes++)
    if (!try_variants (&search, unit, 0, n_changes))
      return false;
  *unit = search.best;
  return true;
}
