/* Evaluation of address arithmetic and of loads from an image.  */

#include "config.h"

#include "etm2gcda/image/register-values.h"

#include <elf.h>

void
register_values_init (struct register_values *values,
                      const struct image *image)
{
  *values = (struct register_values){ .image = image };
}

/* Read into *VALUE what OP loads from ADDR.  */
static bool
read_memory (const struct image *image, const struct operation *op,
             uint64_t addr, uint64_t *value)
{
  size_t size;
  const uint8_t *bytes = image_bytes (image, addr, &size);
  if (!bytes || size < op->load_size)
    return false;

  uint64_t raw = 0;
  for (unsigned i = 0; i < op->load_size; i++)
    raw = raw << 8 | bytes[image->big_endian ? i : op->load_size - 1 - i];
  *value
      = (operands_extend (raw, 8 * op->load_size, op->is_signed) << op->scale)
        + op->addend;
  return true;
}

/* Return the value of register NUMBER, and note where it came from.  */
static uint64_t
read_register (const struct register_values *values, unsigned number,
               bool *anchored, bool *varies)
{
  if (number == REGISTER_NONE)
    return 0;
  if (!values->registers[number].is_set)
    {
      *varies = true;
      return values->unknown;
    }
  *anchored |= values->registers[number].is_anchored;
  *varies |= values->registers[number].varies;
  return values->registers[number].number;
}

static void
apply_sum (struct register_values *values, const struct operation *op)
{
  /* With no base, the offset is an address.  */
  bool anchored = op->base == REGISTER_NONE
                  && (op->offset != 0 || op->index == REGISTER_NONE);
  bool varies = false, is_set = true;
  uint64_t index = read_register (values, op->index, &anchored, &varies);
  uint64_t value
      = read_register (values, op->base, &anchored, &varies) + op->offset
        + (operands_extend (index, 8 * op->index_size, op->is_signed)
           << op->shift);
  if (values->image->machine == EM_ARM)
    value &= UINT32_MAX;

  if (op->load_size && anchored)
    {
      values->load_addr = value;
      values->load_size = op->load_size;
      values->load_varies = varies;
    }
  if (op->load_size)
    is_set = anchored && read_memory (values->image, op, value, &value);

  values->registers[op->dest].number = value;
  values->registers[op->dest].is_set = is_set;
  values->registers[op->dest].is_anchored = anchored;
  values->registers[op->dest].varies = varies;
}

void
register_values_apply (struct register_values *values,
                       const struct operation *op)
{
  switch (op->kind)
    {
    case OPERATION_IGNORED:
      break;
    case OPERATION_CLOBBER:
    case OPERATION_LIMIT:
      values->registers[op->dest].is_set = false;
      break;
    case OPERATION_MOVE_TOP:
      values->registers[op->dest].number
          = (values->registers[op->dest].number & UINT16_MAX) | op->offset;
      break;
    case OPERATION_SUM:
      apply_sum (values, op);
      break;
    }
}
