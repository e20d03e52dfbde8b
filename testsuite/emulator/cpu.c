/* Read the registers of the emulated core.  */

#include "config.h"

#include "testsuite/emulator/cpu.h"

#include <string.h>

/* GLib's GByteArray, and the functions of GLib and of QEMU 7.2 that are
   needed.  CPU is a CPUState, and ENV the CPUARMState within it, which begins
   with the sixteen general registers.  */
struct byte_array
{
  uint8_t *data;
  unsigned length;
};
struct byte_array *g_byte_array_new (void);
void g_byte_array_unref (struct byte_array *array);
extern _Thread_local char *current_cpu;
int arm_cpu_gdb_read_register (void *cpu, struct byte_array *out, int number);
int cpu_memory_rw_debug (void *cpu, uint64_t address, void *bytes, size_t size,
                         bool is_write);
uint32_t cpsr_read (void *env);

enum
{
  N_REGISTERS = 16,
  R12 = 12,
  SP = 13,
  LR = 14,
  XPSR_THUMB = 1 << 24,
  EXC_RETURN_USES_PSP = 1 << 2,
  MAX_PSP_INDEX = 4096, /* In words, within a CPUARMState.  */
  MAX_ENV_OFFSET = 1 << 17
};

/* Return where a CPUState has its CPUARMState.  That depends on how QEMU was
   built, so look for the values of the registers.  */
static size_t
find_env_offset (void)
{
  struct byte_array *values = g_byte_array_new ();
  for (int i = 0; i < N_REGISTERS; i++)
    arm_cpu_gdb_read_register (current_cpu, values, i);
  size_t offset = 0;
  while (memcmp (current_cpu + offset, values->data, values->length) != 0)
    if ((offset += sizeof (uint64_t)) > MAX_ENV_OFFSET)
      emu_die ("cannot find the core's registers in this QEMU");
  g_byte_array_unref (values);
  return offset;
}

static uint32_t *
registers (void)
{
  static size_t offset;
  if (offset == 0)
    offset = find_env_offset ();
  return (uint32_t *)(current_cpu + offset);
}

/* QEMU keeps the flags in host registers within a block.  But it stores them
   as soon as they are set if a conditional instruction is to follow.  */
bool
cpu_passes (unsigned condition)
{
  uint32_t psr = cpsr_read (registers ());
  bool n = psr >> 31 & 1, z = psr >> 30 & 1, c = psr >> 29 & 1;
  bool v = psr >> 28 & 1;
  const bool holds[] = { z, c, n, v, c && !z, n == v, n == v && !z };
  return holds[condition >> 1] != (condition & 1);
}

uint8_t
cpu_it_state (void)
{
  uint32_t psr = cpsr_read (registers ());
  return (psr >> 8 & 0xfc) | (psr >> 25 & 3);
}

uint32_t
cpu_exc_return (void)
{
  return registers ()[LR];
}

/* What a Cortex-M pushes when it takes an exception.  */
struct frame
{
  uint32_t r0_to_r3[4], r12, lr, return_address, xpsr;
};

/* Read the frame at ADDRESS, unless devices may lie there.  */
static bool
read_frame (uint32_t address, struct frame *frame)
{
  bool is_memory = address < 0x40000000
                   || (address >= 0x60000000 && address < 0xa0000000);
  return is_memory
         && !cpu_memory_rw_debug (current_cpu, address, frame, sizeof *frame,
                                  false);
}

/* Return which word of a CPUARMState holds the process stack pointer while a
   handler runs.  QEMU exports no function for it, so look for a word that
   points at the registers that have just been pushed.  */
static size_t
find_psp_index (void)
{
  const uint32_t *words = registers ();
  struct frame frame;
  for (size_t i = N_REGISTERS; i < MAX_PSP_INDEX; i++)
    if (words[i] && read_frame (words[i], &frame) && frame.r12 == words[R12]
        && memcmp (frame.r0_to_r3, words, sizeof frame.r0_to_r3) == 0
        && frame.xpsr & XPSR_THUMB)
      return i;
  emu_die ("cannot find the process stack pointer in this QEMU");
}

uint32_t
cpu_stacked_return (void)
{
  static size_t psp_index;
  bool uses_psp = cpu_exc_return () & EXC_RETURN_USES_PSP;
  if (uses_psp && psp_index == 0)
    psp_index = find_psp_index ();
  uint32_t address = registers ()[uses_psp ? psp_index : SP];
  struct frame frame;
  if (!read_frame (address, &frame))
    emu_die ("cannot read the exception frame at %#x", address);
  return frame.return_address;
}
