/* How often each source line of a trace profile ran.

   Where an image's ELF file is at hand, the counts are those of the coverage
   model, which etm2gcda --gcov writes too.  They cannot be stored in the
   profile, since they do not add up when profiles merge.  Elsewhere they are
   the stored ones: the count of each line's busiest instruction.  */

#ifndef GCOV_DUMP_EXT_LINE_COUNTS_H
#define GCOV_DUMP_EXT_LINE_COUNTS_H

#include "gcov-dump-ext/binaries.h"

struct line_count
{
  uint32_t file_tag, line;
  uint64_t count;
  bool is_coverage; /* This is the same for all the lines of a file.  */
};

struct line_counts
{
  const struct trace_profile *profile;
  VEC (struct line_count) lines; /* They are in the order of tag and line.  */
  /* The paths of the files that have code and that the profile does not name.
     Their tags follow the profile's.  This owns them.  */
  VEC (char *) other_files;
  bool has_coverage; /* The model was built, even if it has no line.  */
};

/* Work out the counts of PROFILE, which is DUMP's, from BINARIES, which may be
   all zeros.  Keep only the files that --include lets through.  */
void line_counts_init (struct line_counts *counts, const struct dump *dump,
                       const struct trace_profile *profile,
                       const struct binaries *binaries);
void line_counts_fini (struct line_counts *counts);

/* Return the name of the file that has FILE_TAG, or NULL if there is none.  */
const char *line_counts_file (const struct line_counts *counts,
                              uint32_t file_tag);

/* Return where the file that has FILE_TAG is on this machine, according to
   OPTIONS.  The caller owns the result.  */
char *line_counts_locate (const struct line_counts *counts,
                          const struct dump_options *options,
                          uint32_t file_tag);

#endif
