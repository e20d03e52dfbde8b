/* The pages of a source file: its lines, each of which opens to its code.  */

#ifndef ETM2GCDA_OUTPUT_HTML_SOURCE_PAGE_H
#define ETM2GCDA_OUTPUT_HTML_SOURCE_PAGE_H

#include "etm2gcda/output/html/report.h"

/* Stage the pages of FILE.  If its text is absent they have only its code.  */
bool source_page_write (const struct report *report,
                        const struct report_file *file, struct diag *diag);

#endif
