/* Read the common packets of ETMv3 and PTM into a batch.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM3_SURVEY_H
#define ETM2GCDA_DECODE_FAST_ETM3_SURVEY_H

#include "etm2gcda/decode/fast/walk-state.h"

/* These are the members of struct protocol that have the same names.  */
void etm3_survey (struct batch *batch, const struct dialect *dialect,
                  bool has_asides);
void etm3_read_addresses (struct batch *batch, const struct walk_state *state);
uint64_t etm3_address_at (const struct batch *batch, size_t offset,
                          const struct walk_state *state, size_t *base);

/* Act as etm3_survey, for a batch that has AVX2.  */
void etm3_survey_avx2 (struct batch *batch, const struct dialect *dialect,
                       bool has_asides);

#endif
