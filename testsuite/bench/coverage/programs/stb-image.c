/* Writes a picture in each format of stb_image_write, and reads it back with
   stb_image, whole and cut.  */

#include <stdio.h>
#include <string.h>

#define STBI_NO_THREAD_LOCALS
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { WIDTH = 19, HEIGHT = 13 };

static unsigned char pixels[WIDTH * HEIGHT * 4], file[16384];
static int file_size;

static void
append (void *context, void *data, int size)
{
  (void) context;
  memcpy (file + file_size, data, size);
  file_size += size;
}

static void
read_back (const char *format, int channels)
{
  int width, height, found;
  unsigned sum = 0;
  unsigned char *image = stbi_load_from_memory (file, file_size, &width,
                                                &height, &found, channels);
  for (int i = 0; image && i < width * height * channels; i++)
    sum = sum * 31 + image[i];
  stbi_image_free (image);
  int known = stbi_info_from_memory (file, file_size, &width, &height, &found);
  stbi_image_free (stbi_load_from_memory (file, 40, &width, &height, &found,
                                          channels));
  printf ("%s: %d bytes, %d, %x\n", format, file_size, known, sum);
  file_size = 0;
}

int
main (void)
{
  for (unsigned i = 0; i < sizeof pixels; i++)
    pixels[i] = i % 97 < 40 ? 200 : i * i / 53;

  for (int channels = 1; channels <= 4; channels++)
    {
      stbi_write_png_to_func (append, NULL, WIDTH, HEIGHT, channels, pixels, 0);
      read_back ("png", 5 - channels);
    }
  stbi_write_bmp_to_func (append, NULL, WIDTH, HEIGHT, 3, pixels);
  read_back ("bmp", 4);
  stbi_write_bmp_to_func (append, NULL, WIDTH, HEIGHT, 4, pixels);
  read_back ("bmp", 1);
  stbi_write_tga_to_func (append, NULL, WIDTH, HEIGHT, 4, pixels);
  read_back ("tga", 3);
  stbi_write_jpg_to_func (append, NULL, WIDTH, HEIGHT, 3, pixels, 60);
  read_back ("jpeg", 3);
  stbi_set_flip_vertically_on_load (1);
  stbi_write_jpg_to_func (append, NULL, WIDTH, HEIGHT, 3, pixels, 95);
  read_back ("jpeg", 1);
  append (NULL, "P6 # note\n4 4 255\n", 18);
  append (NULL, pixels, 48);
  read_back ("pnm", 2);
  return 0;
}
