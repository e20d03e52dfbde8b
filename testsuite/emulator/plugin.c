/* The QEMU plugin.  It describes each block as QEMU translates it, and passes
   the blocks that run to the tracer.  doc/internals/emulator.md lists its
   options.  */

#include "config.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "testsuite/emulator/cpu.h"
#include "testsuite/emulator/interrupts.h"
#include "testsuite/emulator/qemu-api.h"
#include "testsuite/emulator/truth.h"

const int qemu_plugin_version = QEMU_API_VERSION;

/* QEMU gives some callbacks no pointer of ours, so this is a global.  */
static struct
{
  const char *prefix; /* The names of the outputs begin with this.  */
  const char *program;
  bool count_only;
  struct encoder_config config;
  struct sampler_config sampling;

  bool finished;
  FILE *stream;
  struct guest *guest;
  struct tracer tracer;
  struct interrupts interrupts;
  struct block *newest;  /* That was translated.  */
  struct block *running; /* NULL until the first.  */
  /* How many instructions of RUNNING have begun.  A system's blocks are cut
     short by access to devices.  A process's are taken to run whole.  */
  uint64_t n_begun;
} run;

static bool
is_firmware (void)
{
  return run.config.core == ENCODER_CORTEX_M;
}

static void
write_outputs (void)
{
  encoder_free (run.tracer.encoder);
  if (run.stream)
    emu_close (run.stream);

  FILE *out = emu_open (run.prefix, ".counts", "w");
  truth_print_counts (run.newest, out);
  emu_close (out);
  out = emu_open (run.prefix, ".maps", "w");
  guest_print_mappings (run.guest, out);
  emu_close (out);
  out = emu_open (run.prefix, ".regs", "w");
  encoder_config_print_registers (&run.config, out);
  emu_close (out);
  if (run.tracer.counts_branches)
    {
      out = emu_open (run.prefix, ".branches", "w");
      truth_print_branches (run.newest, out);
      emu_close (out);
    }
  if (run.tracer.counts_conditions)
    {
      out = emu_open (run.prefix, ".conditions", "w");
      truth_print_conditions (run.newest, out);
      emu_close (out);
    }
  sampler_free (run.tracer.sampler);
  run.finished = true;
}

/* The running block has ended, and NEXT, which may be NULL, follows it.  */
static inline void
end_block (const struct block *next)
{
  struct step step = { .block = run.running, .next = next };
  if (is_firmware ())
    {
      step.n_insns = run.n_begun;
      run.n_begun = 0;
      interrupts_step (&run.interrupts, step, &run.tracer);
    }
  else
    {
      step.n_insns = run.running->n_insns;
      tracer_step (&run.tracer, &step);
    }
}

static void
on_run (unsigned cpu, void *block)
{
  if (cpu != 0 || run.finished)
    return;
  if (run.running)
    end_block (block);
  else
    tracer_begin (&run.tracer, block);
  run.running = block;
  if (run.tracer.stopped)
    {
      write_outputs ();
      _exit (EXIT_SUCCESS);
    }
}

static void
on_conditional (unsigned cpu, void *data)
{
  struct block_insn *insn = data;
  if (cpu == 0)
    insn->failed = !cpu_passes (insn->condition);
}

static void
on_end (uint64_t id, void *data)
{
  (void)id, (void)data;
  if (run.finished)
    return;
  if (run.running)
    end_block (NULL);
  write_outputs ();
}

static void
on_fork_child (void)
{
  run.finished = true;
}

static void
on_syscall (uint64_t id, unsigned cpu, int64_t number, int64_t result)
{
  (void)id, (void)number, (void)result;
  if (cpu == 0)
    guest_forget_mappings (run.guest);
}

static uint16_t
halfword (const uint8_t *code)
{
  return code[0] | code[1] << 8;
}

/* Return whether BLOCK, whose places are still plain addresses and whose
   bytes are at CODE, is Thumb.  QEMU does not say.  */
static bool
is_thumb (const struct block *block, const uint8_t *code)
{
  if (run.config.core != ENCODER_AARCH32)
    return is_firmware ();
  for (unsigned i = 0; i < block->n_insns; i++)
    if (block->insns[i].place % 4 != 0)
      return true;
  for (unsigned i = 0; i + 1 < block->n_insns; i++)
    if (!classify_is_wide (halfword (code + 4 * i)))
      return false;
  return !block->mapping || !guest_is_a32 (block->mapping, block->place);
}

/* Classify the instruction of BLOCK that has INDEX and is at CODE as if it
   were the last.  */
static void
classify (struct block *block, unsigned index, const uint8_t *code)
{
  uint64_t place = block->insns[index].place;
  bool thumb = place & 1;
  uint32_t first = halfword (code);
  bool wide = !thumb || classify_is_wide (first);
  uint32_t second = wide ? halfword (code + 2) : 0;

  if (thumb)
    block->last
        = wide ? classify_t32 (first << 16 | second) : classify_t16 (first);
  else if (run.config.core == ENCODER_AARCH32)
    block->last = classify_a32 (second << 16 | first);
  else
    block->last = classify_a64 (second << 16 | first);

  block->end_place = place + (wide ? 4 : 2);
  block->target_place = place + block->last.offset;
  if (block->last.exchanges && thumb)
    block->target_place &= ~UINT64_C (3);
  else if (block->last.exchanges)
    block->target_place |= 1;
}

/* Fill in BLOCK, whose places are plain addresses, from its bytes at CODE.  */
static void
describe (struct block *block, const uint8_t *code)
{
  uint64_t start = block->place;
  bool thumb = is_thumb (block, code);
  uint8_t it_state = thumb ? cpu_it_state () : 0;
  for (unsigned i = 0; i < block->n_insns; i++)
    {
      if (block->last.effect != EFFECT_NONE)
        emu_die ("the block at %#llx has a waypoint before its end",
                 (unsigned long long)start);
      const uint8_t *insn = code + (block->insns[i].place - start);
      block->insns[i].place |= thumb;
      classify (block, i, insn);
      unsigned condition = classify_it_condition (it_state);
      if (thumb)
        it_state = classify_it_advance (it_state, halfword (insn));
      else if (run.config.core == ENCODER_AARCH32 && block->last.conditional)
        condition = insn[3] >> 4;
      block->last.conditional |= condition < CLASSIFY_ALWAYS;
      bool is_plain = block->last.effect == EFFECT_NONE
                      || block->last.effect == EFFECT_SVC;
      block->insns[i].condition = is_plain && condition < CLASSIFY_ALWAYS
                                      ? condition
                                      : CLASSIFY_ALWAYS;
    }
  block->place |= thumb;
  if (is_firmware ())
    block->exception = guest_exception_at (run.guest, block->place);
}

/* Have the conditions of BLOCK, which QEMU knows as QEMU_BLOCK, tested each
   time that they are reached.  */
static void
watch_conditions (struct block *block, struct qemu_block *qemu_block)
{
  for (unsigned i = 0; i < block->n_insns; i++)
    if (block->insns[i].condition != CLASSIFY_ALWAYS)
      {
        block->has_conditions = true;
        qemu_plugin_register_vcpu_insn_exec_cb (
            qemu_plugin_tb_get_insn (qemu_block, i), on_conditional,
            QEMU_CALLBACK_READS_NO_REGISTERS, &block->insns[i]);
      }
}

static void
on_translate (uint64_t id, struct qemu_block *qemu_block)
{
  (void)id;
  size_t n_insns = qemu_plugin_tb_n_insns (qemu_block);
  if (n_insns == 0)
    return;
  struct block *block
      = emu_alloc (sizeof *block + n_insns * sizeof *block->insns);
  block->n_insns = n_insns;
  for (size_t i = 0; i < n_insns; i++)
    {
      struct qemu_insn *insn = qemu_plugin_tb_get_insn (qemu_block, i);
      block->insns[i].place = qemu_plugin_insn_vaddr (insn);
      if (is_firmware ())
        qemu_plugin_register_vcpu_insn_exec_inline (insn, QEMU_INLINE_ADD,
                                                    &run.n_begun, 1);
    }

  /* QEMU's own copy of an instruction that straddles a page is wrong.  */
  const uint8_t *code
      = qemu_plugin_insn_haddr (qemu_plugin_tb_get_insn (qemu_block, 0));
  block->place = block->insns[0].place;
  if (!code)
    emu_die ("the code at %#llx is not in memory",
             (unsigned long long)block->place);
  block->mapping = guest_find (run.guest, block->place, code);
  describe (block, code);
  if (run.tracer.counts_conditions)
    watch_conditions (block, qemu_block);
  block->older = run.newest;
  run.newest = block;
  qemu_plugin_register_vcpu_tb_exec_cb (
      qemu_block, on_run, QEMU_CALLBACK_READS_NO_REGISTERS, block);
}

static void
set_option (const char *option)
{
  const char *value;
  if ((value = emu_option_value (option, "out")))
    run.prefix = emu_strdup (value);
  else if ((value = emu_option_value (option, "program")))
    run.program = emu_strdup (value);
  else if ((value = emu_option_value (option, "count-only")))
    run.count_only = emu_number (value);
  else if ((value = emu_option_value (option, "branches")))
    run.tracer.counts_branches = emu_number (value);
  else if ((value = emu_option_value (option, "conditions")))
    run.tracer.counts_conditions = emu_number (value);
  else if ((value = emu_option_value (option, "start")))
    run.tracer.start = emu_number (value);
  else if ((value = emu_option_value (option, "start-at")))
    run.tracer.start_at = emu_number (value);
  else if ((value = emu_option_value (option, "stop")))
    run.tracer.stop = emu_number (value);
  else if ((value = emu_option_value (option, "stop-at")))
    run.tracer.stop_at = emu_number (value);
  else if ((value = emu_option_value (option, "limit")))
    run.tracer.byte_limit = emu_number (value);
  else if (!encoder_config_set (&run.config, option)
           && !sampler_config_set (&run.sampling, option))
    emu_die ("unknown option '%s'", option);
}

int
qemu_plugin_install (uint64_t id, const struct qemu_info *info, int argc,
                     char **argv)
{
  if (info->is_system)
    run.config.core = ENCODER_CORTEX_M;
  else if (strcmp (info->target_name, "arm") == 0)
    run.config.core = ENCODER_AARCH32;
  for (int i = 0; i < argc; i++)
    set_option (argv[i]);
  if (!run.prefix || !run.program)
    emu_die ("the options out=PREFIX and program=ELF are needed");

  run.guest = guest_new (run.program, is_firmware ());
  run.interrupts.guest = run.guest;
  run.tracer.counts_conditions |= run.config.protocol == ENCODER_ETMV3;
  run.tracer.sampler
      = sampler_new (&run.sampling, run.config.seed, run.prefix);
  if (!run.count_only)
    {
      run.stream = emu_open (run.prefix, ".etm", "wb");
      /* A child of the guest must inherit nothing to flush.  */
      setbuf (run.stream, NULL);
      run.tracer.encoder = encoder_new (&run.config, run.stream);
    }
  pthread_atfork (NULL, NULL, on_fork_child);
  qemu_plugin_register_vcpu_tb_trans_cb (id, on_translate);
  qemu_plugin_register_vcpu_syscall_ret_cb (id, on_syscall);
  qemu_plugin_register_atexit_cb (id, on_end, NULL);
  return 0;
}
