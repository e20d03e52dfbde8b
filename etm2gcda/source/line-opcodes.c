/* Stepping through the opcodes of a line program: DWARF 5, sections 6.2.4 and
   6.2.5.  */

#include "config.h"

#include "etm2gcda/source/line-opcodes.h"

enum
{
  FIRST_FILE = 1,
  /* The header has this many bytes from minimum_instruction_length to
     line_range, and one fewer before DWARF 4.  */
  UNUSED_HEADER_BYTES = 5,

  LNS_EXTENDED = 0,
  LNS_COPY = 1,
  LNS_SET_FILE = 4,
  LNS_FIXED_ADVANCE_PC = 9,
  LNE_END_SEQUENCE = 1
};

void
line_opcodes_init (struct line_opcodes *opcodes,
                   const struct debug_sections *sections, uint64_t offset)
{
  struct cursor in = debug_section_cursor (sections, DEBUG_LINE, offset);
  uint64_t length, version, header_length, opcode_base, unused;
  unsigned offset_size;
  *opcodes = (struct line_opcodes){ 0 };
  if (!debug_read_length (&in, &length, &offset_size)
      || !debug_read_number (&in, 2, &version)
      || (version >= 5 && !debug_read_number (&in, 2, &unused))
      || !debug_read_number (&in, offset_size, &header_length)
      || header_length > cursor_left (&in))
    return;
  size_t program = in.position + header_length;
  if (!debug_read_number (&in, UNUSED_HEADER_BYTES - (version < 4), &unused)
      || !debug_read_number (&in, 1, &opcode_base)
      || opcode_base > cursor_left (&in))
    return;
  opcodes->n_operands = in.data + in.position - 1;
  opcodes->opcode_base = opcode_base;
  opcodes->program = in;
  opcodes->program.position = program;
}

/* Pass an extended opcode in IN.  Return whether it ends a sequence.  */
static bool
pass_extended (struct cursor *in)
{
  uint64_t size;
  cursor_uleb128 (in, &size);
  size = MIN (size, cursor_left (in));
  bool ends = size && in->data[in->position] == LNE_END_SEQUENCE;
  in->position += size;
  return ends;
}

void
line_opcodes_correct_row (struct line_opcodes *opcodes, uint64_t *file,
                          bool *end_sequence)
{
  struct cursor *in = &opcodes->program;
  while (cursor_left (in))
    {
      unsigned opcode = in->data[in->position++];
      uint64_t operand;
      if (opcode == LNS_EXTENDED)
        {
          if (!pass_extended (in))
            continue;
        }
      else if (opcode < opcodes->opcode_base && opcode != LNS_COPY)
        {
          opcodes->has_set_file |= opcode == LNS_SET_FILE;
          if (opcode == LNS_FIXED_ADVANCE_PC)
            debug_read_number (in, 2, &operand);
          else
            for (unsigned i = 0; i < opcodes->n_operands[opcode]; i++)
              cursor_uleb128 (in, &operand);
          continue;
        }
      if (!opcodes->has_set_file)
        *file = FIRST_FILE;
      *end_sequence = opcode == LNS_EXTENDED;
      if (*end_sequence)
        opcodes->has_set_file = false;
      return;
    }
}
