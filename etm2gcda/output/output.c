/* The table of output formats.  */

#include "config.h"

#include "etm2gcda/output/output.h"

const struct output_format output_formats[N_OUTPUTS] = {
  [OUTPUT_PROFILE]
  = { "output", output_trace_profile, NEEDS_LINES, TARGET_FILE },
  [OUTPUT_GCOV] = { "gcov", output_gcov, NEEDS_SCOPES, TARGET_NEW_FOLDER },
  [OUTPUT_NOTES]
  = { "notes", output_notes, NEEDS_SCOPES, TARGET_EXISTING_FOLDER },
  [OUTPUT_AFDO] = { "afdo", output_afdo, NEEDS_SCOPES, TARGET_FILE },
  [OUTPUT_PROFILE_USE] = { "profile-use", output_profile_use, NEEDS_SCOPES,
                           TARGET_EXISTING_FOLDER },
  [OUTPUT_LLVM] = { "llvm", output_llvm, NEEDS_SCOPES, TARGET_FILE },
  [OUTPUT_BOLT] = { "bolt", output_bolt, NEEDS_NO_SOURCE, TARGET_FILE },
  [OUTPUT_RANGES] = { "ranges", output_ranges, NEEDS_NO_SOURCE, TARGET_FILE },
  [OUTPUT_ORDER] = { "order", output_order, NEEDS_NO_SOURCE, TARGET_FILE },
  [OUTPUT_COUNTS] = { "counts", output_counts, NEEDS_NO_SOURCE, TARGET_FILE },
  [OUTPUT_BRANCHES]
  = { "branches", output_branches, NEEDS_LINES, TARGET_FILE },
  [OUTPUT_HTML] = { "html", output_html, PREFERS_SCOPES, TARGET_NEW_FOLDER },
  [OUTPUT_STATS] = { "stats", output_stats, NEEDS_NO_SOURCE, TARGET_FILE },
};
