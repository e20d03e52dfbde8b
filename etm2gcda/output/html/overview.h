/* The first page of the report: its totals, and what they rest on.  */

#ifndef ETM2GCDA_OUTPUT_HTML_OVERVIEW_H
#define ETM2GCDA_OUTPUT_HTML_OVERVIEW_H

#include "etm2gcda/output/html/report.h"

/* Stage the first page of REPORT.  */
bool overview_write (const struct report *report, struct diag *diag);

#endif
