/* What the numbers of exceptions mean in each protocol.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_EXCEPTIONS_H
#define ETM2GCDA_DECODE_OPENCSD_EXCEPTIONS_H

#include "etm2gcda/capture/trace-unit.h"

/* The return address that ETMv4 gives a Cortex-M exception which is taken
   straight from the return of another.  */
#define TAIL_CHAIN_ADDR UINT32_C (0xfffffffe)

/* Return the name of exception NUMBER of UNIT, as a static string.  */
const char *exceptions_name (const struct trace_unit *unit, uint32_t number);

/* Return whether exception NUMBER of UNIT says exactly where it struck.  */
bool exceptions_is_precise (const struct trace_unit *unit, uint32_t number);

#endif
