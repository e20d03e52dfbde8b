/* The pages that list folders, files, functions and hot spots.  */

#ifndef ETM2GCDA_OUTPUT_HTML_LISTS_H
#define ETM2GCDA_OUTPUT_HTML_LISTS_H

#include "etm2gcda/output/html/report.h"

/* Stage those pages of REPORT that are lists.  */
bool lists_write (const struct report *report, struct diag *diag);

#endif
