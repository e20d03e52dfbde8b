/* Draw a font's first glyphs at several sizes with stb_truetype.  */

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include "driver.h"
#include <stb/stb_truetype.h>

int
main (int argc, char **argv)
{
  int size;
  stbtt_fontinfo font;
  if (!stbtt_InitFont (&font, read_file (argv[argc - 1], &size), 0))
    return 1;
  for (int points = 12; points <= 48; points *= 2)
    for (int code = '!'; code < 0x180; code++)
      {
        int width, height;
        unsigned char *bitmap = stbtt_GetCodepointBitmap (
            &font, 0, stbtt_ScaleForPixelHeight (&font, points), code, &width,
            &height, NULL, NULL);
        if (bitmap)
          fwrite (bitmap, width, height, stdout);
        free (bitmap);
      }
  return 0;
}
