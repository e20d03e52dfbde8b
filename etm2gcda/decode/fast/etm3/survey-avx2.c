/* The survey of ETMv3 and PTM, for an x86-64 processor that has AVX2.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm3/survey.h"

#ifdef __x86_64__
#define VECTOR_AVX2
#include "etm2gcda/decode/fast/etm3/guess.h"

TUNED void
etm3_survey_avx2 (struct batch *batch, const struct dialect *dialect,
                  bool has_asides)
{
  survey_batch (batch, dialect, has_asides);
}
#endif
