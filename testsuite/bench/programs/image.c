/* A codec: stb writes a picture as PNG, JPEG, TGA or BMP, and reads it back. */

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_THREAD_LOCALS
#include "stb_image.h"
#include "stb_image_write.h"

#include "workload.h"

enum { MAX_SIDE = 80, MAX_CHANNELS = 4 };

static unsigned char pixels[MAX_SIDE * MAX_SIDE * MAX_CHANNELS];
static unsigned char file[4 * sizeof pixels];
static int file_size;

static void
append (void *context, void *data, int size)
{
  (void) context;
  memcpy (file + file_size, data, size);
  file_size += size;
}

/* Paint rectangles that are flat, shaded or noisy.  */
static void
paint (int width, int height, int channels)
{
  for (int n = 2 + roll (8); n > 0; n--)
    {
      int left = roll (width), right = left + roll (width - left);
      int top = roll (height), bottom = top + roll (height - top);
      int base = roll (256), slope = roll (4), noise = 1 << roll (6);
      for (int y = top; y <= bottom; y++)
        for (int x = left * channels; x < (right + 1) * channels; x++)
          pixels[y * width * channels + x]
            = base + slope * (x / channels + y) + roll (noise);
    }
}

static unsigned
convert (void)
{
  int width = 16 + roll (MAX_SIDE - 16), height = 16 + roll (MAX_SIDE - 16);
  int channels = 1 + roll (MAX_CHANNELS);
  unsigned format = roll (8);
  paint (width, height, channels);
  file_size = 0;
  if (format < 3)
    stbi_write_png_to_func (append, NULL, width, height, channels, pixels, 0);
  else if (format < 6)
    stbi_write_jpg_to_func (append, NULL, width, height, channels, pixels,
                            30 + roll (70));
  else if (format == 6)
    stbi_write_tga_to_func (append, NULL, width, height, channels, pixels);
  else
    stbi_write_bmp_to_func (append, NULL, width, height, channels, pixels);

  unsigned char *copy = stbi_load_from_memory (file, file_size, &width, &height,
                                               &channels, roll (5));
  if (!copy)
    abort ();
  unsigned result = file_size + copy[roll (width * height)];
  stbi_image_free (copy);
  return result;
}

int
main (int argc, char **argv)
{
  return workload_main (argc, argv, convert);
}
