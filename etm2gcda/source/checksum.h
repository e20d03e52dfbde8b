/* Whether a source file is the one that was compiled, by the MD5 sum that a
   DWARF 5 line table may hold.  Clang writes these sums; GCC does not.  */

#ifndef ETM2GCDA_SOURCE_CHECKSUM_H
#define ETM2GCDA_SOURCE_CHECKSUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct checksum
{
  uint8_t md5[16];
};

/* Return whether the SIZE bytes of TEXT have SUM, as they are or with each
   line end as LF or as CR LF.  A checkout on another system changes those.  */
bool checksum_matches (const struct checksum *sum, const uint8_t *text,
                       size_t size);

#endif
