/* A coverage report as a .gcno and a .gcda.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_ENCODE_H
#define ETM2GCDA_OUTPUT_GCOV_ENCODE_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "gcov-io/gcda.h"

/* Make *NOTES and *COUNTS, of the version word VERSION, from which gcov works
   out REPORT's figures.  They borrow REPORT's strings.  */
void report_encode (const struct coverage_unit *report, uint32_t version,
                    struct gcno *notes, struct gcda *counts);

#endif
