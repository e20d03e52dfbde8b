/* Shrink a picture with stb_image_resize.  */

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include "driver.h"
#include <stb/stb_image_resize.h>

int
main (int argc, char **argv)
{
  int size;
  struct picture *in = (struct picture *)read_file (argv[argc - 1], &size);
  struct picture out = { in->width * 2 / 5, in->height * 2 / 5 };
  unsigned char *pixels = malloc (4 * out.width * out.height);
  if (!stbir_resize_uint8 ((unsigned char *)(in + 1), in->width, in->height, 0,
                           pixels, out.width, out.height, 0, 4))
    return 1;
  fwrite (&out, sizeof out, 1, stdout);
  fwrite (pixels, 4 * out.width, out.height, stdout);
  return 0;
}
