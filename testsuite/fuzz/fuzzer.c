/* libFuzzer's way in.  $FUZZ_TARGET names the target.  */

#include "config.h"

#include "testsuite/fuzz/targets.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  fuzz_find_target (getenv ("FUZZ_TARGET")) (data, size);
  return 0;
}
