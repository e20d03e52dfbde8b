/* A QEMU plugin that measures a single-threaded AArch64 process: the
   instructions that it runs, the branches that it takes, and its misses of a
   modelled instruction cache.  At exit it writes those three numbers on one
   line of the file that the argument out=FILE names.  */

#include "config.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "testsuite/emulator/qemu-api.h"

/* The cache holds 32 KiB, and replaces the least recently used line of a set.
 */
enum
{
  LINE_SIZE = 64,
  WAYS = 4,
  SETS = 32 * 1024 / LINE_SIZE / WAYS,
  INSN_SIZE = 4
};

/* A run of instructions that QEMU translated as one.  */
struct block
{
  uint64_t start, end;
};

const int qemu_plugin_version = QEMU_API_VERSION;

static const char *out_path;
static uint64_t bytes_run, taken_branches, misses;
/* The address after the last instruction that ran.  */
static uint64_t next_addr;
/* Each set lists the numbers of its lines, the most recently used first.  */
static uint64_t cache[SETS][WAYS];

static void
fetch_line (uint64_t line)
{
  uint64_t *set = cache[line % SETS];
  uint64_t displaced = line;
  for (int way = 0; way < WAYS; way++)
    {
      uint64_t held = set[way];
      set[way] = displaced;
      if (held == line)
        return;
      displaced = held;
    }
  misses++;
}

static void
run_block (unsigned cpu, void *data)
{
  const struct block *block = data;
  (void)cpu;
  bytes_run += block->end - block->start;
  taken_branches += block->start != next_addr;
  next_addr = block->end;
  for (uint64_t line = block->start / LINE_SIZE;
       line <= (block->end - 1) / LINE_SIZE; line++)
    fetch_line (line);
}

static void
translate_block (uint64_t id, struct qemu_block *translated)
{
  (void)id;
  /* QEMU may run a block until the process ends, so it is never freed.  */
  struct block *block = malloc (sizeof *block);
  if (!block)
    abort ();
  block->start
      = qemu_plugin_insn_vaddr (qemu_plugin_tb_get_insn (translated, 0));
  block->end = block->start + INSN_SIZE * qemu_plugin_tb_n_insns (translated);
  qemu_plugin_register_vcpu_tb_exec_cb (
      translated, run_block, QEMU_CALLBACK_READS_NO_REGISTERS, block);
}

static void
write_totals (uint64_t id, void *data)
{
  (void)id;
  (void)data;
  FILE *out = fopen (out_path, "w");
  if (out)
    fprintf (out, "%" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
             bytes_run / INSN_SIZE, taken_branches, misses);
  if (!out || fclose (out) != 0)
    perror (out_path);
}

int
qemu_plugin_install (uint64_t id, const struct qemu_info *info, int argc,
                     char **argv)
{
  static const char option[] = "out=";
  if (strcmp (info->target_name, "aarch64") != 0 || argc != 1
      || strncmp (argv[0], option, strlen (option)) != 0)
    {
      fputs ("cost-plugin: needs qemu-aarch64, and out=FILE\n", stderr);
      return 1;
    }
  out_path = strdup (argv[0] + strlen (option));
  qemu_plugin_register_vcpu_tb_trans_cb (id, translate_block);
  qemu_plugin_register_atexit_cb (id, write_totals, NULL);
  return 0;
}
