/* OpenCSD's decoder, for one fragment of one stream.  Damaged trace can crash
   it, so it belongs in a process of its own: use element-cursor.h.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_FRAGMENT_DECODER_H
#define ETM2GCDA_DECODE_OPENCSD_FRAGMENT_DECODER_H

#include "etm2gcda/decode/opencsd/element.h"

/* Where a decoder finds the code, and where its results go.  Each function is
   given DATA.  The decoder never looks into an address space: it only passes
   the pointers on.  */
struct fragment_host
{
  void *data;
  /* Act as memory_view_select does for the fragment's view.  */
  const struct address_space *(*select) (void *data,
                                         const struct trace_context *context,
                                         uint64_t timestamp,
                                         uint64_t *valid_until);
  /* Copy up to SIZE bytes of the code at LOAD_ADDR of SPACE to BUFFER, and
     return how many there were.  */
  size_t (*read) (void *data, const struct address_space *space,
                  uint64_t load_addr, uint8_t *buffer, size_t size);

  uint64_t mask; /* The ELEMENT_BIT of each type that is wanted.  */
  /* The decoder makes each element at *NEXT_ELEMENT.  If it is wanted, the
     decoder then calls KEEP_ELEMENT, which moves that pointer on.  An element
     that is not kept yet stays there between calls of the decoder.  */
  struct element *const *next_element;
  void (*keep_element) (void *data);
  /* This is set to the offset of each packet before that is decoded.  */
  volatile uint64_t *packet_offset;
};

/* Return a decoder of the trace of UNIT, which is borrowed; or NULL if OpenCSD
   refuses UNIT.  */
struct fragment_decoder *fragment_decoder_new (const struct trace_unit *unit,
                                               struct fragment_host host);
void fragment_decoder_free (struct fragment_decoder *decoder);

/* Decode the SIZE bytes at BYTES, which lie at OFFSET in the stream.  */
void fragment_decoder_write (struct fragment_decoder *decoder, uint64_t offset,
                             const uint8_t *bytes, uint32_t size);

/* The fragment has ended at OFFSET: yield what is held back, and an end.  */
void fragment_decoder_finish (struct fragment_decoder *decoder,
                              uint64_t offset);

#endif
