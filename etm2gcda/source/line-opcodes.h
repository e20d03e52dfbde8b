/* Stepping through the opcodes of a line program beside libdwarf, to correct
   two faults of its release 20210528.  This module can go when the oldest
   release that is supported has neither.

   - A sequence starts in file 1.  In DWARF 5 libdwarf starts it in file 0, and
     nothing that it returns tells this from a file 0 that the program chose.
   - libdwarf says that a row ends its sequence if a special opcode made it
     and it has epilogue_begin, which recent LLVM compilers set.  */

#ifndef ETM2GCDA_SOURCE_LINE_OPCODES_H
#define ETM2GCDA_SOURCE_LINE_OPCODES_H

#include "etm2gcda/source/debug-sections.h"

struct line_opcodes
{
  /* The opcodes that are left.  There are none if the header is corrupt.  */
  struct cursor program;
  const uint8_t *n_operands; /* This is indexed by opcode, from 1.  */
  unsigned opcode_base;      /* The first special opcode.  */
  bool has_set_file;         /* The current sequence has named its file.  */
};

/* Start on the line table at OFFSET in SECTIONS.  */
void line_opcodes_init (struct line_opcodes *opcodes,
                        const struct debug_sections *sections,
                        uint64_t offset);

/* Step to the next row, and correct the *FILE and *END_SEQUENCE that libdwarf
   gave for it.  */
void line_opcodes_correct_row (struct line_opcodes *opcodes, uint64_t *file,
                               bool *end_sequence);

#endif
