/* Find the settings of a trace unit that nobody stated, by trial.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_INFER_CONFIG_H
#define ETM2GCDA_DECODE_OPENCSD_INFER_CONFIG_H

#include "etm2gcda/decode/opencsd/element.h"

/* Return whether UNIT has a setting that tune_unit could change.  */
bool tune_is_needed (const struct trace_unit *unit);

/* Change the registers of *UNIT that are not stated to those with which the
   SIZE bytes at SAMPLE, of one fragment in VIEW, agree best with the code.  */
bool tune_unit (struct trace_unit *unit, const struct memory_view *view,
                const uint8_t *sample, size_t size, struct diag *diag);

#endif
