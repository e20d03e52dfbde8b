/* OpenCSD's decoder, for one fragment of one stream.  Damaged trace can crash
   it, so it belongs in a process of its own: use element-cursor.h.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_FRAGMENT_DECODER_H
#define ETM2GCDA_DECODE_OPENCSD_FRAGMENT_DECODER_H

#include "etm2gcda/decode/opencsd/element.h"

/* Where a decoder's results go.  */
struct fragment_decoder_output
{
  uint64_t mask; /* Of the types that are wanted.  */
  void (*take) (void *data, const struct element *element);
  void *data;
  /* Set to the offset of each packet before that is decoded.  */
  volatile uint64_t *packet_offset;
};

/* Return a decoder of UNIT's trace in VIEW, which are borrowed; or NULL if
   OpenCSD refuses UNIT.  */
struct fragment_decoder *
fragment_decoder_new (const struct trace_unit *unit,
                      const struct memory_view *view,
                      struct fragment_decoder_output output);
void fragment_decoder_free (struct fragment_decoder *decoder);

/* Decode the SIZE bytes at BYTES, which lie at OFFSET in the stream.  */
void fragment_decoder_write (struct fragment_decoder *decoder, uint64_t offset,
                             const uint8_t *bytes, uint32_t size);

/* The fragment has ended at OFFSET: yield what is held back, and an end.  */
void fragment_decoder_finish (struct fragment_decoder *decoder,
                              uint64_t offset);

#endif
