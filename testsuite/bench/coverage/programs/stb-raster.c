/* Makes a texture with stb_perlin, scales it with stb_image_resize,
   compresses it with stb_dxt, and packs an atlas with stb_rect_pack.  */

#include <stdio.h>
#include <string.h>

#define STB_DXT_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_perlin.h>
#include <stb/stb_rect_pack.h>

enum { SIDE = 8, N_RECTS = 24 };

static unsigned char texture[SIDE * SIDE * 4], scaled[4 * sizeof texture];

static void
show (const char *what)
{
  unsigned sum = 0;
  for (unsigned i = 0; i < sizeof scaled; i++)
    sum = sum * 31 + scaled[i];
  printf ("%s: %x\n", what, sum);
}

static void
pack (int heuristic)
{
  stbrp_context context;
  stbrp_node nodes[64];
  stbrp_rect rects[N_RECTS];

  for (int i = 0; i < N_RECTS; i++)
    rects[i] = (stbrp_rect){ .id = i, .w = i * 11 % 23, .h = 1 + i * 7 % 25 };
  stbrp_init_target (&context, 64, 48, nodes, 64);
  stbrp_setup_heuristic (&context, heuristic);
  printf ("packed: %d\n", stbrp_pack_rects (&context, rects, N_RECTS));
}

int
main (void)
{
  for (unsigned i = 0; i < sizeof texture; i++)
    texture[i] = 128 + 70 * stb_perlin_fbm_noise3 (i % 32 * 0.11f, i / 32 * 0.3f,
                                                   i % 4, 2, 0.5f, 2);
  stbir_resize_uint8 (texture, SIDE, SIDE, 0, scaled, 13, 11, 0, 3);
  show ("larger");
  stbir_resize_uint8_srgb_edgemode (texture, SIDE, SIDE, 0, scaled, 5, 3, 0, 4,
                                    3, 0, STBIR_EDGE_REFLECT);
  show ("smaller");
  for (int i = 0; i < 4; i++)
    stb_compress_dxt_block (scaled + 16 * i, texture + 64 * i, i & 1,
                            i & 2 ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
  show ("compressed");
  pack (STBRP_HEURISTIC_Skyline_BL_sortHeight);
  pack (STBRP_HEURISTIC_Skyline_BF_sortHeight);
  return 0;
}
