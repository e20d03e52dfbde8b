/* The LZMA SDK: compress in two ways, expand, and expand damaged data.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "LzmaDec.h"
#include "LzmaEnc.h"

static void *
allocate (void *self, size_t size)
{
  return malloc (size);
}

static void
release (void *self, void *block)
{
  free (block);
}

static ISzAlloc heap = { allocate, release };
static Byte text[3000], packed[4000], unpacked[3000];

static void
expand (const Byte *header, SizeT size)
{
  SizeT length = sizeof unpacked;
  ELzmaStatus status;
  SRes result = LzmaDecode (unpacked, &length, packed, &size, header,
                            LZMA_PROPS_SIZE, LZMA_FINISH_ANY, &status, &heap);
  printf ("%d %d %d\n", result, (int) length,
          memcmp (text, unpacked, sizeof text) == 0);
}

int
main (void)
{
  unsigned seed = 1;
  for (int i = 0; i < sizeof text; i++)
    {
      seed = seed * 1103515245 + 12345;
      text[i] = i > 200 && seed >> 29 ? text[i - 7 - i / 90 % 3 * 50]
                                      : 'a' + (seed >> 16) % 9;
    }

  for (int level = 1; level <= 5; level += 4)
    {
      CLzmaEncProps settings;
      Byte header[LZMA_PROPS_SIZE];
      SizeT size = sizeof packed, header_size = sizeof header;
      LzmaEncProps_Init (&settings);
      settings.level = level;
      settings.dictSize = 4096;
      printf ("%d\n", LzmaEncode (packed, &size, text, sizeof text, &settings,
                                  header, &header_size, level == 1, NULL,
                                  &heap, &heap));
      expand (header, size);
      expand (header, size / 2);
      packed[size / 3] ^= 0x55;
      expand (header, size);
    }
  return 0;
}
