/* Memory for the engine's hash tables.  */

#ifndef ETM2GCDA_DECODE_FAST_CACHE_MEMORY_H
#define ETM2GCDA_DECODE_FAST_CACHE_MEMORY_H

#include <stddef.h>

/* Return SIZE bytes of zeros, of which only the touched pages take memory.  */
void *cache_memory_sparse (size_t size);

/* Return SIZE bytes of zeros that will be read all over, in huge pages where
   the system has those.  */
void *cache_memory_dense (size_t size);

/* Release the SIZE bytes at MEMORY, which may be NULL.  */
void cache_memory_free (void *memory, size_t size);

#endif
