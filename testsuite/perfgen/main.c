/* Write a perf.data from the script on standard input.

     perfgen OUTPUT [SETTING[=VALUE]]... < SCRIPT

   What is recorded:

     regs=FILE     CoreSight trace, with the emulator's file of registers
     spe=N         Arm SPE; 2 adds CONTEXTIDR_EL1, and 3 CONTEXTIDR_EL2
     misses  stacks  weights=N    samples; weights=2 is the structure
     config=N  period=N  branch-type=N    these fields of the event
     periods       each sample has its own period, as with "perf record -F"

   And how:

     pipe  big-endian  cpus=N  per-thread  timeless  on-exec  page=BYTES
     zstd=N        records of type 81 or 83; 1 is as simpleperf compresses
     mmap-ids      build IDs come in the mappings
     version=N  ete  raw  first-id=N      of the CoreSight header and data
     hw-ids        the kernel hands out IDs, anew for each sink-size=N CPUs
     stamps        add a timestamp at each sync sequence
     snapshot=BYTES    the size of a buffer that is overwritten
     chunk=BYTES   have a round when a buffer has this much
     no-rounds     mark no round, as simpleperf and "perf inject" do
     threads       each CPU's records go to OUTPUT.N, as with --threads
     command=N     only trace records name their CPU, as in "perf record --
                   COMMAND"; with 1 an ID index tells the others'
     data-first    AUX data comes before its AUX records
     odd           add fields and packets that a reader must pass over

   The script has a command a line, and each is later than the one before:

     task PID TID  cpu N  buffer N        choose who, where, and the sink
     comm NAME  exec NAME  fork PID TID  switch PID TID  exit
     mmap START END OFFSET PATH BUILD-ID|-    and kmap, for the kernel
     inode N       the file that mmap shows from now on
     start  trace FILE  hex DIGITS  stop FLAGS    one fragment
     frames FILE   put ready-made frames in the buffer
     mix FILE FILE CPU     write two CPUs' streams in turns
     strobe FILE BYTES     cut a stream into fragments; and roam, across CPUs
     samples COUNT START SIZE     also print what they measure
     replay FILE   record the samples that the emulator drew; see replay.c
     drop          lose the buffer's data
     round         save what the kernel has written  */

#include "config.h"

#include "testsuite/perfgen/perfgen.h"

#include <stdlib.h>
#include <string.h>

enum
{
  WORDS_MAX = 6
};

static void
set_option (struct settings *set, const char *option)
{
  const struct
  {
    const char *name;
    uint64_t *value;
  } names[] = {
    { "pipe", &set->pipe },
    { "zstd", &set->zstd },
    { "big-endian", &set->big_endian },
    { "cpus", &set->cpus },
    { "per-thread", &set->per_thread },
    { "timeless", &set->timeless },
    { "on-exec", &set->on_exec },
    { "version", &set->version },
    { "ete", &set->ete },
    { "raw", &set->raw },
    { "hw-ids", &set->hw_ids },
    { "sink-size", &set->sink_size },
    { "first-id", &set->first_id },
    { "snapshot", &set->snapshot },
    { "stamps", &set->stamps },
    { "chunk", &set->chunk },
    { "data-first", &set->data_first },
    { "mmap-ids", &set->mmap_ids },
    { "page", &set->page },
    { "odd", &set->odd },
    { "spe", &set->spe },
    { "misses", &set->misses },
    { "weights", &set->weights },
    { "stacks", &set->stacks },
    { "config", &set->config },
    { "period", &set->period },
    { "periods", &set->periods },
    { "branch-type", &set->branch_type },
    { "no-rounds", &set->no_rounds },
    { "threads", &set->threads },
    { "command", &set->command },
  };
  size_t length = strcspn (option, "=");
  for (size_t i = 0; i < EMU_COUNT_OF (names); i++)
    if (strlen (names[i].name) == length
        && strncmp (option, names[i].name, length) == 0)
      {
        *names[i].value
            = option[length] ? emu_number (option + length + 1) : 1;
        return;
      }
  if (strncmp (option, "regs=", strlen ("regs=")) != 0)
    emu_die ("unknown setting '%s'", option);
  set->regs = option + strlen ("regs=");
}

/* A line of the script.  */
struct line
{
  char *words[WORDS_MAX];
  size_t n_words;
};

static bool
is (const struct line *line, const char *command, size_t n_arguments)
{
  return line->n_words == n_arguments + 1 && !strcmp (line->words[0], command);
}

static uint64_t
number (const struct line *line, size_t index)
{
  return emu_number (line->words[index]);
}

static uint32_t
cpu_number (const struct gen *gen, const struct line *line, size_t index)
{
  if (number (line, index) >= gen->set.cpus)
    emu_die ("there is no CPU %s", line->words[index]);
  return number (line, index);
}

static bool
run_task_command (struct gen *gen, const struct line *line)
{
  if (is (line, "task", 2))
    {
      gen->pid = number (line, 1);
      gen->tid = number (line, 2);
    }
  else if (is (line, "cpu", 1))
    gen->buffer = gen->cpu = cpu_number (gen, line, 1);
  else if (is (line, "buffer", 1))
    gen->buffer = cpu_number (gen, line, 1);
  else if (is (line, "comm", 1) || is (line, "exec", 1))
    record_comm (gen, line->words[1], is (line, "exec", 1));
  else if (is (line, "fork", 2))
    record_fork (gen, number (line, 1), number (line, 2));
  else if (is (line, "switch", 2))
    record_switch (gen, number (line, 1), number (line, 2));
  else if (is (line, "inode", 1))
    gen->inode = number (line, 1);
  else if (is (line, "exit", 0))
    record_exit (gen);
  else if (is (line, "mmap", 5) || is (line, "kmap", 5))
    record_mmap (gen, is (line, "kmap", 5), number (line, 1), number (line, 2),
                 number (line, 3), line->words[4], line->words[5]);
  else
    return false;
  return true;
}

static bool
run_data_command (struct gen *gen, const struct line *line)
{
  struct bytes data = { 0 };
  if (is (line, "trace", 1) || is (line, "frames", 1))
    data.data = emu_read_file (line->words[1], &data.size);
  else if (is (line, "hex", 1))
    put_hex (&data, line->words[1]);
  else
    return false;
  if (is (line, "frames", 1))
    put_bytes (&aux_ring (gen)->aux, data.data, data.size);
  else
    trace_write (gen, data.data, data.size);
  free (data.data);
  return true;
}

static bool
run_trace_command (struct gen *gen, const struct line *line)
{
  struct ring *ring = aux_ring (gen);
  if (is (line, "start", 0))
    trace_start (gen);
  else if (is (line, "stop", 1))
    trace_stop (gen, number (line, 1));
  else if (is (line, "mix", 3))
    trace_mix (gen, line->words[1], line->words[2], cpu_number (gen, line, 3));
  else if (is (line, "strobe", 2) || is (line, "roam", 2))
    trace_strobe (gen, line->words[1], number (line, 2), is (line, "roam", 2));
  else if (is (line, "samples", 3))
    samples_make (gen, number (line, 1), number (line, 2), number (line, 3));
  else if (is (line, "replay", 1))
    replay_samples (gen, line->words[1]);
  else if (is (line, "drop", 0))
    {
      ring->aux_offset += ring->aux.size;
      ring->aux.size = ring->aux_reported = 0;
    }
  else if (is (line, "round", 0))
    file_round (gen);
  else
    return false;
  return true;
}

static void
run_script (struct gen *gen)
{
  char *text = NULL, *rest;
  size_t capacity = 0;
  while (getline (&text, &capacity, stdin) > 0)
    {
      struct line line = { 0 };
      for (char *word = strtok_r (text, " \n", &rest);
           word && line.n_words < WORDS_MAX;
           word = strtok_r (NULL, " \n", &rest))
        line.words[line.n_words++] = word;
      if (line.n_words && !run_task_command (gen, &line)
          && !run_data_command (gen, &line) && !run_trace_command (gen, &line))
        emu_die ("unknown command '%s', or wrong arguments", line.words[0]);
    }
  free (text);
}

int
main (int argc, char **argv)
{
  if (argc < 2)
    emu_die ("usage: perfgen OUTPUT [SETTING[=VALUE]]... < SCRIPT");
  struct gen *gen = emu_alloc (sizeof *gen);
  gen->set = (struct settings){ .cpus = 1,
                                .version = 1,
                                .sink_size = 100,
                                .first_id = 0x10,
                                .chunk = 512 << 10,
                                .page = 4096,
                                .period = 1,
                                .branch_type
                                = GEN_BRANCH_ANY | GEN_BRANCH_HW_INDEX };
  gen->pid = gen->tid = 100;
  gen->time = 5000 * (uint64_t)GEN_TIME_ZERO;
  for (int i = 2; i < argc; i++)
    set_option (&gen->set, argv[i]);
  if (!gen->set.cpus || gen->set.cpus > GEN_CPUS_MAX || !gen->set.sink_size
      || !gen->set.page)
    emu_die ("cpus, sink-size or page is out of range");
  file_begin (gen, argv[1]);
  run_script (gen);
  file_end (gen);
  free (gen);
  return 0;
}
