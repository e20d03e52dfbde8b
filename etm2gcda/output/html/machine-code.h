/* The pages of machine code, and the form of an instruction on any page.  */

#ifndef ETM2GCDA_OUTPUT_HTML_MACHINE_CODE_H
#define ETM2GCDA_OUTPUT_HTML_MACHINE_CODE_H

#include "etm2gcda/output/html/report.h"

/* Print the instruction INDEX of IMAGE as a line of a <pre> element.
   IS_TARGET says that this is a page of machine code, where links lead to the
   line; on any other page the line links to that one.  */
void machine_code_print (struct page *page, const struct report *report,
                         size_t image, size_t index, bool is_target);

/* Stage the list of REPORT's routines, and the pages of their instructions. */
bool machine_code_write (const struct report *report, struct diag *diag);

#endif
