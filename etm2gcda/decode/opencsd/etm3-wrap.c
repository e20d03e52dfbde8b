/* ETMv3 trace that goes on after a debug halt, with no I-sync between.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/etm3-wrap.h"

#include <string.h>

#include "etm2gcda/capture/syncs.h"

/* The types that depend on where control is.  */
#define FLOW_ELEMENTS                                                         \
  (ELEMENT_BIT (ELEMENT_RANGE) | ELEMENT_BIT (ELEMENT_UNMAPPED)               \
   | ELEMENT_BIT (ELEMENT_ADDRESS_UNKNOWN) | ELEMENT_BIT (ELEMENT_EXCEPTION)  \
   | ELEMENT_BIT (ELEMENT_EXCEPTION_RETURN))

bool
seam_take_packet (struct seam *seam, struct packet_marks *marks,
                  uint64_t offset, const uint8_t *bytes, size_t size)
{
  if (!seam->is_open)
    {
      if (marks->is_halt)
        {
          seam->is_open = true;
          seam->halt_offset = offset;
          seam->end_offset = UINT64_MAX;
        }
      return false;
    }
  if (marks->is_isync)
    {
      seam->is_open = false;
      seam->end_offset = offset;
      return true;
    }

  if (seam->size == 0)
    seam->offset = offset;
  if (seam->size || (marks->n_marks && marks->marks[0].type == MARK_ADDRESS))
    {
      if (seam->size + size <= SEAM_MAX)
        memcpy (seam->bytes + seam->size, bytes, size);
      seam->size += size;
    }
  marks->n_marks = 0;
  return false;
}

bool
seam_hides (const struct seam *seam, const struct element *element)
{
  return element->offset > seam->halt_offset
         && element->offset < seam->end_offset
         && FLOW_ELEMENTS & ELEMENT_BIT (element->type);
}

/* Pass ELEMENT on to the output DATA, if that wants it.  */
static void
relay (void *data, const struct element *element)
{
  const struct fragment_decoder_output *output = data;
  if (output->mask & ELEMENT_BIT (element->type))
    output->take (output->data, element);
}

void
seam_decode (struct seam *seam, const struct trace_unit *unit,
             const struct address_space *space,
             struct fragment_decoder_output output, const uint8_t *isync,
             size_t size)
{
  static const uint8_t sync[] = { [SHORT_SYNC_ZEROS] = SYNC_END };
  if (seam->size == 0)
    return;
  struct element mark = { MARK_SYNC, .offset = seam->offset, .space = space };
  relay (&output, &mark);

  struct memory_view view = { .space = space };
  struct fragment_decoder_output gate = { 0, output.take, output.data, NULL };
  struct fragment_decoder *decoder
      = isync && seam->size <= SEAM_MAX ? fragment_decoder_new (
            unit, &view,
            (struct fragment_decoder_output){ ALL_ELEMENTS_AND_MARKS, relay,
                                              &gate, &(uint64_t){ 0 } })
                                        : NULL;
  if (decoder)
    {
      fragment_decoder_write (decoder, 0, sync, sizeof sync);
      fragment_decoder_write (decoder, sizeof sync, isync, (uint32_t)size);
      gate.mask = output.mask & (FLOW_ELEMENTS | ~ALL_ELEMENTS);
      fragment_decoder_write (decoder, seam->offset, seam->bytes,
                              (uint32_t)seam->size);
      fragment_decoder_finish (decoder, seam->offset + seam->size);
      fragment_decoder_free (decoder);
    }
  else
    {
      mark.type = MARK_DAMAGE;
      relay (&output, &mark);
    }
  seam->size = 0;
}
