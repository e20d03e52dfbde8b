/* The command line of etm2gcda.  */

#ifndef ETM2GCDA_CLI_OPTIONS_H
#define ETM2GCDA_CLI_OPTIONS_H

#include "etm2gcda/capture/capture.h"
#include "etm2gcda/output/output.h"
#include "etm2gcda/source/source.h"

enum
{
  EXIT_MISUSE = 2
};

/* In the order in which they are written.  */
enum output_kind
{
  OUTPUT_PROFILE,
  OUTPUT_GCOV,
  OUTPUT_NOTES,
  OUTPUT_AFDO,
  OUTPUT_LLVM,
  OUTPUT_BOLT,
  OUTPUT_RANGES,
  OUTPUT_COUNTS,
  OUTPUT_STATS,
  N_OUTPUTS
};

/* --elf or --bin.  */
struct image_option
{
  char *path; /* Owned.  */
  bool is_flat, has_address;
  uint64_t address; /* The bias of an ELF file.  */
};

/* --copy: the SIZE bytes at the load address FROM were copied to TO.  */
struct copy_option
{
  uint64_t from, size, to;
};

/* The strings are borrowed from the arguments, unless it says otherwise.  */
struct options
{
  VEC (char *) inputs; /* Owned, and with each @LIST expanded.  */
  VEC (struct image_option) images;
  VEC (struct copy_option) copies;
  VEC (const char *) image_patterns;
  const char *build_id_dir;

  struct capture_options capture;
  struct source_options source;
  struct output_options output;
  const char *outputs[N_OUTPUTS]; /* NULL if not wanted.  */

  bool elements, list_instructions;
  uint64_t element_mask;

  bool only_opencsd, no_retract, quiet;
  unsigned n_threads;
  double max_loss; /* A percentage.  */
};

enum options_outcome
{
  OPTIONS_RUN,
  OPTIONS_DONE,   /* Help or a list was printed.  */
  OPTIONS_MISUSE, /* DIAG says how.  */
  OPTIONS_FAILED  /* A list of inputs could not be read; likewise.  */
};

/* Fill in OPTIONS, which needs options_fini whatever the outcome.  */
enum options_outcome options_parse (struct options *options, int argc,
                                    char **argv, struct diag *diag);
void options_fini (struct options *options);

/* Return whether OPTIONS asks for any output but --elements.  */
bool options_want_profile (const struct options *options);

#endif
