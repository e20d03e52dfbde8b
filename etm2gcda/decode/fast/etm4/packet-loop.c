/* The common packets, one at a time, where the tables know them already.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/packet-loop.h"

/* Follow the atoms HEADER from *NODE, whose step is a detour.  Return the
   header of those that need more than the tables and STACK have, or 0.  */
static ALWAYS_INLINE size_t
run_detours (const struct tables *tables, size_t *node, size_t header,
             struct return_stack *stack)
{
  while (header)
    {
      struct step *step = &tables->rows[header - HEADER_ATOMS][*node];
      if (step->next > 0)
        {
          step->count++;
          *node = (uint32_t)step->next;
          return 0;
        }
      if (!LIKELY (step->next))
        break;

      const struct detour *detour = &tables->detours.items[~step->next];
      if (detour->action == STACK_PUSH)
        {
          return_stack_push (stack, detour->return_addr);
          *node = detour->next;
        }
      else
        {
          struct arrival *arrival = tables_arrival_slot (
              tables, detour->next,
              stack->addrs[stack->top % RETURN_STACK_SIZE]);
          if (!LIKELY (detour->action == STACK_POP && stack->depth
                       && arrival->from))
            break;
          stack->top--;
          stack->depth--;
          arrival->count++;
          *node = arrival->to;
        }
      step->count++;
      header = detour->rest;
    }
  return header;
}

/* Return the size of the packet at BYTES if it is a cycle count of a common
   form, else 0.  */
static ALWAYS_INLINE size_t
cycles_size (const uint8_t *bytes, bool have_commit)
{
  size_t header = *bytes;
  if (header - HEADER_CYCLES_3 < 16)
    return 1;
  if (header - HEADER_CYCLES_2 < 2)
    return 2;
  if (header != HEADER_CYCLES_1 || have_commit || bytes[1] & bytes[2] & 0x80)
    return 0;
  return 2 + (bytes[1] >> 7);
}

static ALWAYS_INLINE unsigned
run_with (struct run *run, const struct tables *tables, const uint8_t *end,
          struct return_stack *stack)
{
  const uint8_t *bytes = run->bytes;
  const struct address_form *forms = packet_forms (run->is_64_bit);
  uint64_t *history = run->history;
  size_t node = run->node, rest = 0;

  while (bytes < end)
    {
      size_t header = *bytes;
      if (header >= HEADER_ATOMS)
        {
          struct step *step = &tables->rows[header - HEADER_ATOMS][node];
          if (stack ? step->next > 0 : LIKELY (step->next))
            {
              node = (uint32_t)step->next;
              step->count++;
            }
          else if ((rest = stack ? run_detours (tables, &node, header, stack)
                                 : header))
            break;
          bytes++;
          continue;
        }

      if (!packet_has_form (header))
        {
          size_t size = cycles_size (bytes, run->cycles_have_commit);
          if (size == 0)
            break;
          bytes += size;
          continue;
        }

      const struct address_form *form = packet_form (forms, bytes);
      uint64_t addr = packet_apply_form (form, bytes, history[form->base]);
      struct arrival *arrival = tables_arrival_slot (tables, node, addr);
      if (!LIKELY (arrival->from))
        break;
      node = arrival->to;
      arrival->count++;
      history_add (history, addr);
      bytes += form->size;
    }

  run->node = (uint32_t)node;
  run->bytes = bytes;
  return (unsigned)rest;
}

unsigned
run_packets (struct run *run, const struct tables *tables, const uint8_t *end)
{
  /* Each call becomes a loop of its own.  */
  return run->stack ? run_with (run, tables, end, run->stack)
                    : run_with (run, tables, end, NULL);
}
