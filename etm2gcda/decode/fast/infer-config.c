/* Find from the trace how a unit was set up.  */

#include "config.h"

#include "etm2gcda/decode/fast/infer-config.h"

/* A variant's number is made of the ways in which it differs.  */
enum
{
  OTHER_STACK = 1,
  OTHER_WAIT = 2,
  N_VARIANTS_OF_FLOW = 4, /* The rest change the sizes of packets.  */
  OTHER_COMMIT = 4,
  VMID_SIZE_SHIFT = 3,
  N_VARIANTS = 32
};

/* Turn DIALECT into its variant NUMBER.  Return false if that goes against a
   register of UNIT that is not a guess.  */
static bool
vary (struct dialect *dialect, const struct trace_unit *unit, unsigned number)
{
  static const uint8_t vmid_sizes[] = { 0, 1, 2, 4 };
  bool stack = number & OTHER_STACK, wait = number & OTHER_WAIT;
  bool commit = number & OTHER_COMMIT;
  uint8_t vmid_size = vmid_sizes[number >> VMID_SIZE_SHIFT];
  dialect->return_stack ^= stack;
  dialect->cycles_have_commit ^= commit;
  dialect->wait_has_atom ^= wait;
  if (vmid_size)
    {
      dialect->vmid_size = vmid_size;
      dialect->context_id_size = sizeof (uint32_t);
    }
  uint32_t changed = stack << REG_TRCCONFIGR | commit << REG_TRCIDR0
                     | (wait || vmid_size) << REG_TRCIDR2;
  return !(changed & unit->stated_regs);
}

/* Try the variants from FIRST up to END on the job TRIAL, without
   counting.  LEAST contradictions are to be beaten.  If some variant does
   that, set *BEST to the best and return true.  */
static bool
try_variants (struct job *trial, struct tables *tables,
              const struct trace_unit *unit, unsigned first, unsigned end,
              uint64_t least, struct dialect *best)
{
  const struct dialect given = trial->dialect;
  bool found = false;
  for (unsigned number = first; least && number < end; number++)
    {
      trial->dialect = given;
      if (!vary (&trial->dialect, unit, number))
        continue;
      job_run (trial, tables, 0);
      /* A small gain could be an accident of damage.  A return stack can
         explain a hole away, so it must also serve most returns.  */
      uint64_t retracted = trial->report.stats[STAT_SEGMENTS_RETRACTED];
      if (retracted <= least / 2
          && (!trial->dialect.return_stack || given.return_stack
              || trial->stack_evidence > 0))
        {
          least = retracted;
          *best = trial->dialect;
          found = true;
        }
    }
  return found;
}

void
calibrate_first (struct job *job, struct tables *tables,
                 const struct trace_unit *unit)
{
  struct dialect best = job->dialect;
  try_variants (job, tables, unit, 0, N_VARIANTS, UINT64_MAX, &best);
  job->dialect = best;
}

bool
calibrate_again (struct job *job, struct tables *tables,
                 const struct trace_unit *unit,
                 const struct job_handover *before)
{
  struct job trial = *job;
  struct dialect best;
  trial.before = *before;
  if (!try_variants (&trial, tables, unit, 1, N_VARIANTS_OF_FLOW,
                     job->report.stats[STAT_SEGMENTS_RETRACTED], &best))
    return false;
  job_run (job, tables, -1);
  job->before = *before;
  job->dialect = best;
  job_run (job, tables, 1);
  return true;
}
