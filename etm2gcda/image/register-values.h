/* The values that a few instructions leave in the registers, worked out
   without running the program.  This is how the target of a jump table or of a
   linker's stub is found.  */

#ifndef ETM2GCDA_IMAGE_REGISTER_VALUES_H
#define ETM2GCDA_IMAGE_REGISTER_VALUES_H

#include "etm2gcda/arch/operands.h"
#include "etm2gcda/image/image.h"

struct register_values
{
  const struct image *image; /* Loads read its bytes.  */
  /* What an unknown register is taken to hold: the index into a table.  */
  uint64_t unknown;
  struct
  {
    uint64_t number;
    bool is_set;      /* NUMBER is known.  */
    bool is_anchored; /* An address from the code went into NUMBER.  */
    bool varies;      /* UNKNOWN went into NUMBER.  */
  } registers[N_REGISTERS];
  /* The latest load from the image, and whether UNKNOWN chose its place.  */
  uint64_t load_addr;
  uint8_t load_size;
  bool load_varies;
};

/* Start with no register known.  */
void register_values_init (struct register_values *values,
                           const struct image *image);

/* Update VALUES with the effect of OP.  */
void register_values_apply (struct register_values *values,
                            const struct operation *op);

#endif
