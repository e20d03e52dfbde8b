/* Warn where the linked OpenCSD is known to decode wrongly.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_KNOWN_BUGS_H
#define ETM2GCDA_DECODE_OPENCSD_KNOWN_BUGS_H

#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/decode/opencsd/element.h"

/* The types of element in which the bugs show.  */
#define KNOWN_BUGS_ELEMENTS                                                   \
  (ELEMENT_BIT (ELEMENT_RANGE) | ELEMENT_BIT (EVENT_Q)                        \
   | ELEMENT_BIT (EVENT_ITE) | ELEMENT_BIT (EVENT_CRASH))

/* The bugs that one capture has met.  It starts as all zeros.  */
struct known_bugs
{
  unsigned met; /* This has a bit for each bug that the capture can meet.  */
  uint64_t n_crashes;
};

/* Note what in UNIT's settings the linked OpenCSD gets wrong.  */
void known_bugs_check_unit (struct known_bugs *bugs,
                            const struct trace_unit *unit);

/* Note what in a batch of N ELEMENTS the linked OpenCSD gets wrong.  */
void known_bugs_check_elements (struct known_bugs *bugs,
                                const struct element *elements, size_t n);

/* Note the branches among BLOCKS that the linked OpenCSD has run past, because
   they are too new for it.  */
void known_bugs_check_blocks (struct known_bugs *bugs,
                              const struct block_cache *blocks);

/* Warn of what BUGS has met, and forget it.  */
void known_bugs_report (struct known_bugs *bugs, struct diag *diag);

#endif
