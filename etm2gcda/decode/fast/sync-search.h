/* Find sync sequences, at the speed of a copy.  */

#ifndef ETM2GCDA_DECODE_FAST_SYNC_SEARCH_H
#define ETM2GCDA_DECODE_FAST_SYNC_SEARCH_H

#include <stddef.h>
#include <stdint.h>

/* Return the first sync sequence of N_ZEROS zeros, five or more, that lies
   wholly in [START, END); or END.  Further zeros before it are not part of it.
 */
const uint8_t *sync_search (const uint8_t *start, const uint8_t *end,
                            size_t n_zeros);

#endif
