/* The code at a load address, in the form that the block scanner takes.  */

#ifndef ETM2GCDA_DECODE_CODE_H
#define ETM2GCDA_DECODE_CODE_H

#include "etm2gcda/arch/block.h"
#include "etm2gcda/image/address-space.h"

/* Return the window on the code of ISA at LOAD_ADDR of SPACE, which may be
   NULL.  The window ends with its mapping, and is empty if there is no code.
   Set *MAPPING to the mapping that holds LOAD_ADDR, or to NULL.  */
struct code_window code_at (const struct address_space *space, enum isa isa,
                            uint64_t load_addr,
                            const struct mapping **mapping);

#endif
