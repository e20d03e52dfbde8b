/* Read OFLOW, the packets of the ORBTrace probe and of Orbuculum.  */

#ifndef ETM2GCDA_CAPTURE_FRAMING_OFLOW_H
#define ETM2GCDA_CAPTURE_FRAMING_OFLOW_H

#include "etm2gcda/capture/framing/unwrapper.h"

/* Return whether a file that starts with the SIZE bytes at HEAD is OFLOW: it
   has Orbuculum's signature, or is mostly packets with a right sum.  */
bool oflow_detect (const uint8_t *head, size_t size);

/* Return an unwrapper of OFLOW that passes the streams to RECEIVER.  */
struct unwrapper *oflow_new (struct frame_receiver receiver);

#endif
