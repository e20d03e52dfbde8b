/* Encode 16-bit samples as GSM 06.10 with libgsm, and decode them again.  */

#include "driver.h"
#include <gsm.h>

enum
{
  FRAME_SAMPLES = 160,
  MOST_FRAMES = 300
};

int
main (int argc, char **argv)
{
  int size;
  gsm_signal *samples = (gsm_signal *)read_file (argv[argc - 1], &size);
  int n_frames = size / sizeof *samples / FRAME_SAMPLES;
  gsm encoder = gsm_create (), decoder = gsm_create ();
  for (int i = 0; i < n_frames && i < MOST_FRAMES; i++)
    {
      gsm_frame frame;
      gsm_signal decoded[FRAME_SAMPLES];
      gsm_encode (encoder, samples + i * FRAME_SAMPLES, frame);
      if (gsm_decode (decoder, frame, decoded) != 0)
        return 1;
      fwrite (decoded, sizeof decoded, 1, stdout);
    }
  return 0;
}
