/* Test whether a number in a capture could be the address of code.  */

#ifndef ETM2GCDA_CAPTURE_CODE_ADDRESS_H
#define ETM2GCDA_CAPTURE_CODE_ADDRESS_H

#include "etm2gcda/image/address-space.h"

/* Return whether LOAD_ADDR lies in an executable segment of SPACE.  */
bool code_address_is_in (const struct address_space *space,
                         uint64_t load_addr);

#endif
