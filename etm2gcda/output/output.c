/* The table of output formats.  */

#include "config.h"

#include "etm2gcda/output/output.h"

const struct output_format output_formats[N_OUTPUTS] = {
  [OUTPUT_PROFILE] = { "output", output_trace_profile, NEEDS_LINES, false },
  [OUTPUT_GCOV] = { "gcov", output_gcov, NEEDS_SCOPES, true },
  [OUTPUT_NOTES] = { "notes", output_notes, NEEDS_SCOPES, true },
  [OUTPUT_AFDO] = { "afdo", output_afdo, NEEDS_SCOPES, false },
  [OUTPUT_LLVM] = { "llvm", output_llvm, NEEDS_SCOPES, false },
  [OUTPUT_BOLT] = { "bolt", output_bolt, NEEDS_NO_SOURCE, false },
  [OUTPUT_RANGES] = { "ranges", output_ranges, NEEDS_NO_SOURCE, false },
  [OUTPUT_COUNTS] = { "counts", output_counts, NEEDS_NO_SOURCE, false },
  [OUTPUT_STATS] = { "stats", output_stats, NEEDS_NO_SOURCE, false },
};
