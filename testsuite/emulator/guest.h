/* The ELF files of the program under emulation, and where they lie.  */

#ifndef TESTSUITE_EMULATOR_GUEST_H
#define TESTSUITE_EMULATOR_GUEST_H

#include "testsuite/emulator/util.h"

/* A run of code from one file.  */
struct guest_mapping
{
  uint64_t start, end; /* Load addresses.  */
  uint64_t file_offset;
  uint64_t bias; /* A load address less its link address.  */
  const char *path;
  const struct guest_file *file;
};

struct guest;

/* Return the guest whose main program is the ELF file PATH.  If IS_FIRMWARE,
   that lies at its link addresses and is the only file.  */
struct guest *guest_new (const char *path, bool is_firmware);

/* Return the mapping that holds LOAD_ADDR, which QEMU keeps at HOST_ADDR, or
   NULL if that is in no ELF file.  It lasts as long as GUEST.  */
const struct guest_mapping *
guest_find (struct guest *guest, uint64_t load_addr, const void *host_addr);

/* Note that the guest may have mapped or unmapped files.  */
void guest_forget_mappings (struct guest *guest);

/* Return whether the mapping symbols say that LOAD_ADDR is A32.  */
bool guest_is_a32 (const struct guest_mapping *mapping, uint64_t load_addr);

/* Return the number of the Cortex-M exception whose handler is at PLACE, or
   0.  The vector table is the section .vectors or .isr_vector.  */
unsigned guest_exception_at (const struct guest *guest, uint64_t place);

/* Print "START END FILE-OFFSET BIAS PATH" for each mapping that has been
   found.  */
void guest_print_mappings (const struct guest *guest, FILE *out);

#endif
