/* A lock that lets several processes add to one trace profile.  Each holds it
   from reading the profile until it has replaced it.  */

#ifndef ETM2GCDA_CONVERSION_MERGE_LOCK_H
#define ETM2GCDA_CONVERSION_MERGE_LOCK_H

#include "gcov-io/support/diag.h"

struct merge_lock;

/* Wait for the lock of the existing file PATH.  Return NULL on failure.  */
struct merge_lock *merge_lock_take (const char *path, struct diag *diag);

/* Release and free LOCK, which may be NULL.  */
void merge_lock_release (struct merge_lock *lock);

#endif
