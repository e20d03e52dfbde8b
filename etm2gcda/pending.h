/* Entry points whose modules are not written yet.  */
#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/source/source.h"
#include <stdio.h>
bool elements_parse_types (const char *list, uint64_t *mask, struct diag *);
struct trace_sink *elements_sink_new (FILE *out, uint64_t mask,
                                      bool list_instructions,
                                      struct source_set *);
