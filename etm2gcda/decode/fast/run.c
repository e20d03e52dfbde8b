/* The hot loop: the common packets, where the tables know them already.  */

#include "config.h"

#include "etm2gcda/decode/fast/run.h"

#include "gcov-io/support/cursor.h"

#define ALWAYS_INLINE inline __attribute__ ((always_inline))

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

static ALWAYS_INLINE unsigned
run_with (struct run *run, const struct tables *tables, const uint8_t *end,
          struct return_stack *stack)
{
  const uint8_t *bytes = run->bytes;
  uint64_t newest = run->history[0], second = run->history[1];
  uint64_t third = run->history[2];
  const uint64_t kept_of_32 = run->is_64_bit ? ~(uint64_t)UINT32_MAX : 0;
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

      uint64_t payload = load_le64 (bytes + 1), addr;
      size_t size;
      if (header - HEADER_SHORT < 2)
        {
          uint64_t mask = packet_short_mask (payload, header - HEADER_SHORT);
          addr = (newest & ~mask)
                 | (packet_short_bits (payload, header - HEADER_SHORT) & mask);
          size = payload & 0x80 ? 3 : 2;
        }
      else if (header - HEADER_MATCH < 3)
        {
          addr = header == HEADER_MATCH       ? newest
                 : header == HEADER_MATCH + 1 ? second
                                              : third;
          size = 1;
        }
      else if (header - HEADER_LONG_32 < 2)
        {
          addr = (newest & kept_of_32)
                 | (uint32_t)packet_long_bits (payload,
                                               header - HEADER_LONG_32);
          size = 5;
        }
      else if (header == HEADER_LONG_64)
        {
          addr = packet_long_bits (payload, false);
          size = 9;
        }
      else if (header - HEADER_CYCLES_3 < 16 || header - HEADER_CYCLES_2 < 2)
        {
          bytes += header < HEADER_CYCLES_3 ? 2 : 1;
          continue;
        }
      else
        break;

      struct arrival *arrival = tables_arrival_slot (tables, node, addr);
      if (!LIKELY (arrival->from))
        break;
      node = arrival->to;
      arrival->count++;
      third = second;
      second = newest;
      newest = addr;
      bytes += size;
    }

  run->history[0] = newest;
  run->history[1] = second;
  run->history[2] = third;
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
