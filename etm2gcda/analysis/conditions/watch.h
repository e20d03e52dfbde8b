/* Tell the decoder which branches belong to the decisions whose paths it must
   count.  A function is looked into when the trace first reaches it.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_WATCH_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_WATCH_H

#include "etm2gcda/decode/paths.h"
#include "etm2gcda/source/source.h"

/* Return a watch list that reads the debug information of SOURCES, which it
   borrows.  No other thread may use SOURCES while the list is in use.  */
struct path_watch *watch_new (struct source_set *sources);
void watch_free (struct path_watch *watch);

#endif
