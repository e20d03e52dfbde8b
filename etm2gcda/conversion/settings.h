/* What the user asks of a conversion.  */

#ifndef ETM2GCDA_CONVERSION_SETTINGS_H
#define ETM2GCDA_CONVERSION_SETTINGS_H

#include "etm2gcda/capture/capture.h"
#include "etm2gcda/output/output.h"
#include "etm2gcda/source/source.h"

/* An image given with --elf or --bin.  */
struct image_option
{
  char *path;   /* The path is owned.  */
  bool is_flat; /* The file is a flat binary, not an ELF file.  */
  bool has_address;
  /* The load address of a flat binary, or the bias of an ELF file.  */
  uint64_t address;
};

/* --copy: the SIZE bytes at the load address FROM were copied to TO.  */
struct copy_option
{
  uint64_t from, size, to;
};

/* The strings are borrowed, unless a comment says that they are owned.  */
struct settings
{
  /* The paths of the inputs, with each @LIST expanded.  They are owned.  */
  VEC (char *) inputs;
  path_options input_lists; /* The files that were named as @LIST.  */
  VEC (struct image_option) images;
  VEC (struct copy_option) copies;
  path_options image_patterns; /* The values of --image.  */
  const char *build_id_dir;

  struct capture_options capture;
  struct source_options source;
  struct output_options output;
  /* The path of each output, or NULL if it is not wanted.  */
  const char *outputs[N_OUTPUTS];

  bool elements, list_instructions; /* --elements and --instructions.  */
  uint64_t element_mask; /* A bit for each type of element to print.  */

  bool only_opencsd, no_retract, quiet;
  unsigned n_threads;
  uint64_t every_ms;      /* The period of --every, or 0.  */
  uint64_t given_options; /* A bit for each row of the table of options.  */
  double max_loss;        /* The percentage of the trace that may be lost.  */
};

/* Return whether SETTINGS ask for any output but --elements.  */
static inline bool
settings_want_profile (const struct settings *settings)
{
  for (size_t i = 0; i < N_OUTPUTS; i++)
    if (settings->outputs[i])
      return true;
  return false;
}

/* Return the most that an output of SETTINGS needs of the source.  */
static inline enum source_need
settings_source_need (const struct settings *settings)
{
  enum source_need need = NEEDS_NO_SOURCE;
  for (size_t kind = 0; kind < N_OUTPUTS; kind++)
    if (settings->outputs[kind])
      need = MAX (need, output_formats[kind].source_need);
  return need;
}

#endif
