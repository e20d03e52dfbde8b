/* OpenCSD, with none of the product, decodes the random runs of ETMv3, PTM and
   speculative ETMv4 to their true counts.  RANDOM_RUNS in the environment asks
   for a longer search.  */

#include "config.h"

#include <inttypes.h>
#include <stdlib.h>

#include "testsuite/emulator/random-run.h"
#include "testsuite/lib/check.h"

enum
{
  DEFAULT_RUNS = 12,
  N_EVENTS = 4000
};

static void
write_file (const char *path, const void *bytes, size_t size)
{
  FILE *out = emu_open (path, "", "wb");
  fwrite (bytes, 1, size, out);
  emu_close (out);
}

/* Print the counts of REGION of RUN, whose file is PATH, as --counts does.  */
static void
print_truth (const struct random_run *run, const struct random_region *region,
             const char *path, FILE *out)
{
  uint64_t counts[RANDOM_REGION_INSNS] = { 0 };
  for (const struct random_range *range = run->ranges;
       range < run->ranges + run->n_ranges; range++)
    for (const struct random_insn *insn = range->first;
         insn < range->end && insn->region == region; insn++)
      counts[insn - region->insns]++;
  fprintf (out, "# %s\n", path);
  for (size_t i = 0; i < RANDOM_REGION_INSNS; i++)
    if (counts[i])
      fprintf (out, "0x%" PRIx64 " %" PRIu64 "\n", region->insns[i].address,
               counts[i]);
}

/* Write RUN as the files of emu_trace, with the prefix "run".  */
static void
write_run (const struct random_run *run)
{
  write_file ("run.etm", run->stream, run->stream_size);
  FILE *regs = emu_open ("run.regs", "", "w");
  encoder_config_print_registers (&run->config, regs);
  emu_close (regs);

  FILE *maps = emu_open ("run.maps", "", "w");
  FILE *counts = emu_open ("run.counts", "", "w");
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    {
      const struct random_region *region = &run->regions[i];
      const char *path = i ? "region1" : "region0";
      /* OpenCSD reads four bytes, even of a last instruction that has two.  */
      size_t size = region->size + (region->isa == RANDOM_T32 ? 2 : 0);
      write_file (path, region->bytes, size);
      fprintf (maps, "%" PRIu64 " %" PRIu64 " 0 0 %s\n", region->address,
               region->address + size, path);
      print_truth (run, region, path, counts);
    }
  emu_close (counts);
  emu_close (maps);
}

static void
try_unit (const char *name, struct encoder_config unit, uint32_t n_runs)
{
  char command[128];
  snprintf (
      command, sizeof command,
      "\"$BUILD_DIR/testsuite/bin/opencsd-counts\" %c run | cmp - run.counts",
      unit.core == ENCODER_CORTEX_M ? 'm' : 'a');
  bool ok = true;
  for (; ok && unit.seed < n_runs; unit.seed++)
    {
      struct random_run *run = random_run_new_for (unit, N_EVENTS);
      write_run (run);
      ok = system (command) == 0; /* NOLINT: the command is our own.  */
      if (!ok)
        printf ("seed %" PRIu32 "\n", unit.seed);
      random_run_free (run);
    }
  check (name, ok);
}

int
main (void)
{
  const char *wanted = getenv ("RANDOM_RUNS");
  uint32_t n_runs = wanted ? emu_number (wanted) : DEFAULT_RUNS;
  try_unit ("ETMv3 of a Cortex-M",
            (struct encoder_config){ .core = ENCODER_CORTEX_M,
                                     .protocol = ENCODER_ETMV3 },
            n_runs);
  try_unit ("ETMv3 of AArch32",
            (struct encoder_config){ .core = ENCODER_AARCH32,
                                     .protocol = ENCODER_ETMV3 },
            n_runs);
  try_unit ("PTM",
            (struct encoder_config){ .core = ENCODER_AARCH32,
                                     .protocol = ENCODER_PTM },
            n_runs);
  try_unit (
      "speculation",
      (struct encoder_config){ .core = ENCODER_CORTEX_M, .speculation = true },
      n_runs);
  try_unit ("dense timestamps",
            (struct encoder_config){ .core = ENCODER_AARCH32,
                                     .timestamp_period = 5 },
            n_runs);
  return 0;
}
