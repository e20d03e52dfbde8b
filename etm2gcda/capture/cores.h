/* Typical trace units of the common cores.  */

#ifndef ETM2GCDA_CAPTURE_CORES_H
#define ETM2GCDA_CAPTURE_CORES_H

#include <stdio.h>

#include "etm2gcda/capture/trace-unit.h"

/* Set *UNIT to the trace unit of the core NAME, such as "cortex-m4" or "M4",
   in upper or lower case.  Only the register that gives the protocol's version
   counts as stated.  Return false if there is no such preset.  */
bool cores_find (const char *name, struct trace_unit *unit);

/* Return a typical unit of PROTOCOL on a core of PROFILE, with no register
   stated.  */
struct trace_unit cores_typical (enum trace_protocol protocol,
                                 enum core_profile profile);

/* Print a table of the presets on OUT.  */
void cores_print (FILE *out);

#endif
