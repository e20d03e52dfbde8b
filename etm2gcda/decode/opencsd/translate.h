/* Turn OpenCSD's generic elements into ours.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_TRANSLATE_H
#define ETM2GCDA_DECODE_OPENCSD_TRANSLATE_H

#include <opencsd/c_api/opencsd_c_api.h>

#include "etm2gcda/decode/opencsd/element.h"

/* Make *OUT, which is all zeros, our form of IN, an element of UNIT.  Its
   offset and its space are not set.  */
void translate_element (struct element *out, const ocsd_generic_trace_elem *in,
                        const struct trace_unit *unit);

#endif
