/* Pull the decoded elements of one stream, a batch at a time.

   Queue trace with element_cursor_begin and element_cursor_write, then call
   element_cursor_next until it has no more; repeat.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_ELEMENT_CURSOR_H
#define ETM2GCDA_DECODE_OPENCSD_ELEMENT_CURSOR_H

#include "etm2gcda/decode/opencsd/element.h"

/* Return a cursor over a stream of UNIT.  It yields the types whose
   ELEMENT_BIT is in MASK.  */
struct element_cursor *element_cursor_new (const struct trace_unit *unit,
                                           uint64_t mask);
void element_cursor_free (struct element_cursor *cursor);

/* End the current fragment, if any.  Unless VIEW is NULL, begin one with that
   memory, which must last and not change while the elements are in use.  */
void element_cursor_begin (struct element_cursor *cursor,
                           const struct memory_view *view);

/* Append a copy of SIZE bytes to the current fragment.  */
void element_cursor_write (struct element_cursor *cursor, const uint8_t *bytes,
                           size_t size);

/* Point *ELEMENTS at the next *N elements, which last until the next call.  *N
   is 0 if the queued trace has no more.  */
bool element_cursor_next (struct element_cursor *cursor,
                          const struct element **elements, size_t *n,
                          struct diag *diag);

#endif
