/* The ELF files that a trace profile names, with its counts for each.  */

#ifndef GCOV_DUMP_EXT_BINARIES_H
#define GCOV_DUMP_EXT_BINARIES_H

#include "etm2gcda/analysis/image-with-dwarf.h"
#include "etm2gcda/image/image-set.h"
#include "gcov-dump-ext/dump.h"

struct binaries
{
  struct image_set images;
  /* The counts by address.  A part whose file was not found is there too.  */
  struct profile profile;
  struct source_options source_options;
  struct source_set *sources;
  /* The parts that were traced, and whose DWARF was found.  */
  VEC (struct image_with_dwarf) described;
  /* The prefix maps that were worked out from the profile.  This owns them. */
  VEC (char *) inferred_maps;
};

/* Find the files of FILE, which is DUMP's, and open their debug information.
   Warn of each that has lines in FILE and cannot be used.  Fail if a file
   given with --elf cannot be read, or is of another build.  Call binaries_fini
   either way.  */
bool binaries_init (struct binaries *binaries, const struct dump *dump,
                    const struct trace_profile *file);
void binaries_fini (struct binaries *binaries);

/* Return whether PART, one of those in BINARIES, is in its DESCRIBED.  */
bool binaries_describe (const struct binaries *binaries,
                        const struct image_profile *part);

#endif
