/* Encode a picture with stb_image_write: as JPEG if that is defined, else as
   PNG.  */

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include "driver.h"
#include <stb/stb_image_write.h>

static unsigned char result[1 << 22], *end = result;

static void
append (void *context, void *data, int size)
{
  for (int i = 0; i < size; i++)
    *end++ = ((unsigned char *)data)[i];
}

int
main (int argc, char **argv)
{
  int size;
  struct picture *in = (struct picture *)read_file (argv[argc - 1], &size);
#ifdef JPEG
  int ok = stbi_write_jpg_to_func (append, NULL, in->width, in->height, 4,
                                   in + 1, 85);
#else
  /* Every eighth row, since PNG is ten times as slow as JPEG.  */
  int ok = stbi_write_png_to_func (append, NULL, in->width, in->height / 8, 4,
                                   in + 1, 8 * 4 * in->width);
#endif
  fwrite (result, 1, end - result, stdout);
  return !ok;
}
