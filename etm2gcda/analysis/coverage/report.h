/* What gcov is to print for a set of functions, before it takes the form of a
   .gcno and a .gcda.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_REPORT_H
#define ETM2GCDA_ANALYSIS_COVERAGE_REPORT_H

#include "gcov-io/gcno.h"

/* The strings in this file are borrowed.  */
struct report_line
{
  const char *file;
  uint32_t line;
  uint64_t count;
  bool has_unrun_code; /* gcov marks the count with a star.  */
  bool is_exceptional; /* Only an exception leads to it.  */
};

/* One way out of a branch or a call.  */
struct report_way
{
  const char *file;
  uint32_t line;
  uint64_t count;
  /* GCNO_ARC_FALLTHROUGH, or GCNO_ARC_FAKE for a call's failures to return.
     The way with neither, beside a fake one, is a throw.  */
  uint32_t flags;
  bool is_first; /* It starts another branch or call.  */
};

struct report_function
{
  const char *name, *file;
  uint32_t line, column, end_line, end_column;
  uint64_t calls, unreturned;
  bool is_made_up; /* By the compiler; gcov passes over these.  */
  VEC (struct report_line) lines; /* Each line once.  */
  VEC (struct report_way) ways;
};

/* One pair of files.  All zeros is an empty report.  */
struct report
{
  const char *path;     /* Of the source that it is named after.  */
  const char *comp_dir; /* Where that was compiled.  */
  VEC (struct report_function) functions;
};

void report_function_fini (struct report_function *function);
void report_fini (struct report *report);

#endif
