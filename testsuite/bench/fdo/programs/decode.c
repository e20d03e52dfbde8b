/* Decode a picture with stb_image.  */

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#include "driver.h"
#include <stb/stb_image.h>

int
main (int argc, char **argv)
{
  int size, channels;
  unsigned char *data = read_file (argv[argc - 1], &size);
  struct picture picture;
  unsigned char *pixels = stbi_load_from_memory (
      data, size, &picture.width, &picture.height, &channels, 4);
  if (!pixels)
    return 1;
  fwrite (&picture, sizeof picture, 1, stdout);
  fwrite (pixels, 4 * picture.width, picture.height, stdout);
  return 0;
}
