/* Read the common packets of ETMv4 and ETE into a batch.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_SURVEY_H
#define ETM2GCDA_DECODE_FAST_ETM4_SURVEY_H

#include "etm2gcda/decode/fast/walk-state.h"

/* These are the members of struct protocol that have the same names.  */
void etm4_survey (struct batch *batch, const struct dialect *dialect,
                  bool has_asides);
void etm4_read_addresses (struct batch *batch, const struct walk_state *state);
uint64_t etm4_address_at (const struct batch *batch, size_t offset,
                          const struct walk_state *state, size_t *base);

/* Act as etm4_survey, for a batch that has AVX2.  */
void etm4_survey_avx2 (struct batch *batch, const struct dialect *dialect,
                       bool has_asides);

#endif
