/* Score the variants of a trace unit's settings by decoding with OpenCSD.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_INFER_CONFIG_H
#define ETM2GCDA_DECODE_OPENCSD_INFER_CONFIG_H

#include "etm2gcda/decode/infer-config.h"
#include "etm2gcda/decode/opencsd/element.h"

/* Change the registers of *UNIT that are not stated to those with which the
   SIZE bytes at SAMPLE, of one fragment in VIEW, agree best with the code.  */
bool opencsd_infer_config (struct trace_unit *unit,
                           const struct memory_view *view,
                           const uint8_t *sample, size_t size,
                           struct diag *diag);

#endif
