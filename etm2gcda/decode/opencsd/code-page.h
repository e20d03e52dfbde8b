/* Copies of pages of code.  OpenCSD's process reads the code from these, since
   it may not look into the address spaces of its parent.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_CODE_PAGE_H
#define ETM2GCDA_DECODE_OPENCSD_CODE_PAGE_H

#include "etm2gcda/image/address-space.h"

enum
{
  CODE_PAGE_SIZE = 4096
};

struct code_page
{
  const struct address_space *space; /* This is NULL in an unused page.  */
  uint64_t load_addr;                /* This is a multiple of the size.  */
  uint8_t bytes[CODE_PAGE_SIZE];
  /* For each byte, this many are mapped from there to the end of the page.  */
  uint16_t n_mapped[CODE_PAGE_SIZE];
};

/* Fill in the rest of PAGE from its SPACE and LOAD_ADDR.  */
void code_page_fill (struct code_page *page);

#endif
