/* Turn OpenCSD's generic elements into ours.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_TRANSLATE_H
#define ETM2GCDA_DECODE_OPENCSD_TRANSLATE_H

#include <opencsd/c_api/opencsd_c_api.h>

#include "etm2gcda/decode/opencsd/element.h"

/* Return our form of IN, which comes from UNIT, without offset and space.  */
struct element translate_element (const ocsd_generic_trace_elem *in,
                                  const struct trace_unit *unit);

#endif
