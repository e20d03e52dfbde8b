/* Give the PC samples of an ITM stream to a capture's sink.  */

#ifndef ETM2GCDA_CAPTURE_ITM_SAMPLER_H
#define ETM2GCDA_CAPTURE_ITM_SAMPLER_H

#include "etm2gcda/capture/itm/packet.h"
#include "etm2gcda/capture/reader.h"

struct itm_sampler
{
  struct capture *capture; /* The samples go to its sink.  It is borrowed.  */
  /* What itm_sampler_code returned.  It is borrowed.  */
  const struct address_space *space;
  struct itm_census census; /* The packets so far.  */
  VEC (uint8_t) held;       /* The bytes that are not parsed yet.  */
};

/* Return SPACE, which has the code of CAPTURE.  Return NULL if the user asks
   for samples and gives no code, so that every address is as good as another.
 */
const struct address_space *
itm_sampler_code (const struct capture *capture,
                  const struct address_space *space);

/* Return a sampler for a stream of CAPTURE whose memory is VIEW.  */
struct itm_sampler *itm_sampler_new (struct capture *capture,
                                     const struct memory_view *view);
void itm_sampler_free (struct itm_sampler *sampler);

/* Take SIZE more BYTES, cut anywhere.  The last few are held back.  */
void itm_sampler_write (struct itm_sampler *sampler, const uint8_t *bytes,
                        size_t size);

/* The stream has ended, or has a gap: parse what is held back.  */
void itm_sampler_end_fragment (struct itm_sampler *sampler);

/* Tell the user of the samples that the stream called NAME has lost.  */
void itm_sampler_report (const struct itm_sampler *sampler, const char *name,
                         struct diag *diag);

#endif
