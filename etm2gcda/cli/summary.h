/* The closing lines of a run.  */

#ifndef ETM2GCDA_CLI_SUMMARY_H
#define ETM2GCDA_CLI_SUMMARY_H

#include "etm2gcda/conversion/conversion.h"

/* Say what CONVERSION counted and which files it wrote.  */
void summary_print (const struct conversion *conversion, struct diag *diag);

#endif
