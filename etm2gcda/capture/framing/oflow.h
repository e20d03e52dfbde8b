/* Read OFLOW, the packets of the ORBTrace probe and of Orbuculum.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_OFLOW_H
#define ETM2GCDA_CAPTURE_FRAMING_OFLOW_H

#include "etm2gcda/capture/framing/unwrapper.h"

enum
{
  /* ORBTrace gives this tag to the bytes of SWO that it does not deframe.  */
  OFLOW_DEFAULT_TAG = 1
};

/* Return whether a file that starts with the SIZE bytes at HEAD is OFLOW: it
   has Orbuculum's signature, or is mostly packets with a correct checksum.  */
bool oflow_detect (const uint8_t *head, size_t size);

/* Return an unwrapper of OFLOW that passes the streams to RECEIVER.  If INNER
   is not NULL, the unwrapper owns it, and gives it the data of INNER_TAG.  */
struct unwrapper *oflow_new (struct frame_receiver receiver,
                             unsigned inner_tag, struct unwrapper *inner);

#endif
