/* What each compiler packs into a DWARF discriminator.  */

#ifndef ETM2GCDA_SOURCE_DISCRIMINATOR_H
#define ETM2GCDA_SOURCE_DISCRIMINATOR_H

#include "etm2gcda/source/source.h"

enum discriminator_scheme
{
  /* No compiler looks these up: GCC up to 12, or an unknown producer.  */
  DISCRIMINATOR_NONE,
  DISCRIMINATOR_GCC_13, /* A plain number; GCC 13 to 15.  */
  DISCRIMINATOR_GCC_16, /* Bit fields: base, multiplicity, copy.  */
  DISCRIMINATOR_LLVM    /* The same three, each of variable width.  */
};

struct discriminator
{
  uint32_t base; /* This tells the blocks of a line apart.  */
  /* How many runs of the source one run of this code stands for, after
     unrolling or vectorising.  It is at least 1.  */
  uint32_t multiplicity;
};

/* Return the scheme that GCC MAJOR reads, or that the compiler of UNIT
   wrote.  */
enum discriminator_scheme discriminator_scheme_of_gcc (unsigned major);
enum discriminator_scheme
discriminator_scheme_of_unit (const struct source_unit *unit);

/* Return the fields of VALUE, a discriminator of SCHEME.  */
struct discriminator discriminator_decode (enum discriminator_scheme scheme,
                                           uint32_t value);

#endif
