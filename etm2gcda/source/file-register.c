/* Whether a row of a line program has had its file set: DWARF 5, sections
   6.2.4 and 6.2.5.  */

#include "config.h"

#include "etm2gcda/source/file-register.h"

enum
{
  FIRST_FILE = 1,
  /* From minimum_instruction_length to line_range.  */
  UNUSED_HEADER_BYTES = 5,

  LNS_EXTENDED = 0,
  LNS_COPY = 1,
  LNS_SET_FILE = 4,
  LNS_FIXED_ADVANCE_PC = 9,
  LNE_END_SEQUENCE = 1
};

void
file_register_init (struct file_register *state,
                    const struct debug_sections *sections, uint64_t offset)
{
  struct cursor in = debug_section_cursor (sections, DEBUG_LINE, offset);
  uint64_t length, version, header_length, opcode_base, unused;
  unsigned offset_size;
  *state = (struct file_register){ 0 };
  if (!debug_read_length (&in, &length, &offset_size)
      || !debug_read_number (&in, 2, &version) || version < 5
      || !debug_read_number (&in, 2, &unused)
      || !debug_read_number (&in, offset_size, &header_length)
      || header_length > cursor_left (&in))
    return;
  size_t program = in.position + header_length;
  if (!debug_read_number (&in, UNUSED_HEADER_BYTES, &unused)
      || !debug_read_number (&in, 1, &opcode_base)
      || opcode_base > cursor_left (&in))
    return;
  state->n_operands = in.data + in.position - 1;
  state->opcode_base = opcode_base;
  state->program = in;
  state->program.position = program;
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

uint64_t
file_register_next (struct file_register *state, uint64_t file)
{
  struct cursor *in = &state->program;
  while (cursor_left (in))
    {
      unsigned opcode = in->data[in->position++];
      uint64_t operand;
      bool is_set = state->is_set;
      if (opcode == LNS_EXTENDED)
        {
          if (!pass_extended (in))
            continue;
          state->is_set = false;
        }
      else if (opcode < state->opcode_base && opcode != LNS_COPY)
        {
          state->is_set |= opcode == LNS_SET_FILE;
          if (opcode == LNS_FIXED_ADVANCE_PC)
            debug_read_number (in, 2, &operand);
          else
            for (unsigned i = 0; i < state->n_operands[opcode]; i++)
              cursor_uleb128 (in, &operand);
          continue;
        }
      return is_set ? file : FIRST_FILE;
    }
  return file;
}
