/* Compress each file and expand it again, with ZLIB, BZIP2 or LZ4.  */

#include "driver.h"
#include <string.h>

enum
{
  ROOM = 1 << 20
};

static char packed[ROOM], unpacked[ROOM];

/* round_trip packs SIZE bytes of DATA, unpacks them, and returns the packed
   size.  LEVELS are the settings that are tried.  */

#if defined ZLIB
#include <zlib.h>
#define LEVELS 1, 6

static int
round_trip (char *data, int size, int level)
{
  uLongf n_packed = ROOM, n_unpacked = ROOM;
  compress2 ((Bytef *)packed, &n_packed, (Bytef *)data, size, level);
  uncompress ((Bytef *)unpacked, &n_unpacked, (Bytef *)packed, n_packed);
  return n_packed;
}

#elif defined BZIP2
#include <bzlib.h>
#define LEVELS 9

static int
round_trip (char *data, int size, int level)
{
  unsigned n_packed = ROOM, n_unpacked = ROOM;
  BZ2_bzBuffToBuffCompress (packed, &n_packed, data, size, level, 0, 0);
  BZ2_bzBuffToBuffDecompress (unpacked, &n_unpacked, packed, n_packed, 0, 0);
  return n_packed;
}

#else
#include <lz4hc.h>
#define LEVELS 1, 9

static int
round_trip (char *data, int size, int level)
{
  int n_packed = level == 1
                     ? LZ4_compress_default (data, packed, size, ROOM)
                     : LZ4_compress_HC (data, packed, size, ROOM, level);
  LZ4_decompress_safe (packed, unpacked, n_packed, ROOM);
  return n_packed;
}
#endif

int
main (int argc, char **argv)
{
  static const int levels[] = { LEVELS };
  for (int i = 1; i < argc; i++)
    {
      int size;
      char *data = (char *)read_file (argv[i], &size);
      for (size_t j = 0; j < sizeof levels / sizeof *levels; j++)
        {
          memset (unpacked, 0, size);
          fwrite (packed, 1, round_trip (data, size, levels[j]), stdout);
          if (memcmp (data, unpacked, size) != 0)
            return 1;
        }
    }
  return 0;
}
