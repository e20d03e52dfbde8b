/* Whether a row of a DWARF 5 line program has had its file set.

   Each sequence starts in file 1.  libdwarf 20210528 starts it in file 0, and
   nothing that it returns tells this from a file 0 that the program chose.  So
   we step through the opcodes beside it.  */

#ifndef ETM2GCDA_SOURCE_FILE_REGISTER_H
#define ETM2GCDA_SOURCE_FILE_REGISTER_H

#include "etm2gcda/source/debug-sections.h"

struct file_register
{
  struct cursor program;     /* Empty before DWARF 5.  */
  const uint8_t *n_operands; /* By opcode, from 1.  */
  unsigned opcode_base;
  bool is_set;
};

/* Start on the line table at OFFSET in SECTIONS.  */
void file_register_init (struct file_register *state,
                         const struct debug_sections *sections,
                         uint64_t offset);

/* Step to the next row, for which libdwarf gave FILE, and return its true
   file.  */
uint64_t file_register_next (struct file_register *state, uint64_t file);

#endif
