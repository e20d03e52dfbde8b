/* Warn where the linked OpenCSD is known to decode wrongly.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_KNOWN_BUGS_H
#define ETM2GCDA_DECODE_OPENCSD_KNOWN_BUGS_H

#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/decode/opencsd/element.h"

/* What one capture has met.  All zeros is nothing.  */
struct faults
{
  unsigned met; /* A bit for each fault.  */
  uint64_t n_crashes;
};

/* Note what in UNIT's settings the linked OpenCSD gets wrong.  */
void faults_check_unit (struct faults *faults, const struct trace_unit *unit);

/* Likewise for one of its elements or marks.  PIECES is a cache.  */
void faults_check_element (struct faults *faults, struct pieces *pieces,
                           const struct element *element);

/* Warn of what FAULTS has met, and forget it.  */
void faults_report (struct faults *faults, struct diag *diag);

#endif
