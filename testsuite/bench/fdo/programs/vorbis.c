/* Decode a sound with stb_vorbis.  */

#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_STDIO
#include "driver.h"
#include <stb/stb_vorbis.h>

int
main (int argc, char **argv)
{
  int size, channels, rate;
  unsigned char *data = read_file (argv[argc - 1], &size);
  short *samples;
  int n = stb_vorbis_decode_memory (data, size, &channels, &rate, &samples);
  if (n <= 0)
    return 1;
  fwrite (samples, sizeof *samples * channels, n, stdout);
  return 0;
}
