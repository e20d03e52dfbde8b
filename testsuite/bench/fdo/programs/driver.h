/* What the drivers share.  Each runs a library on the file that its argument
   names, and writes the result to standard output.  */

#include <stdio.h>
#include <stdlib.h>

/* Return the bytes of PATH with a NUL after them, and set *SIZE.  */
static unsigned char *
read_file (const char *path, int *size)
{
  FILE *in = fopen (path, "rb");
  if (!in)
    {
      perror (path);
      exit (1);
    }
  fseek (in, 0, SEEK_END);
  *size = ftell (in);
  rewind (in);
  unsigned char *data = (unsigned char *)calloc (*size + 1, 1);
  if (fread (data, 1, *size, in) != (size_t)*size)
    exit (1);
  fclose (in);
  return data;
}

/* A picture on disk is this header, then its rows of RGBA.  */
struct picture
{
  int width, height;
};
