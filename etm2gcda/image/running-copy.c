/* The code of an image as it was in memory.  */

#include "config.h"

#include "etm2gcda/image/running-copy.h"

enum
{
  WORD_SIZE = 4,
  /* Patches change a few words of each function, and another build moves
     nearly all of them.  At most this percentage of the words may differ.  */
  DIFFERING_PERCENT_MAX = 30
};

struct comparison
{
  uint64_t n_words, n_differing;
};

/* Lay the bytes of MEMORY over CODE, a copy of SEGMENT's, which was loaded at
   BIAS.  */
static void
overlay (uint8_t *code, const struct image_segment *segment, uint64_t bias,
         const struct image *memory, struct comparison *comparison)
{
  uint64_t start = segment->link_addr + bias;
  for (size_t i = 0; i < memory->segments.n; i++)
    {
      const struct image_segment *dump = &memory->segments.items[i];
      uint64_t from = MAX (start + segment->header_size, dump->link_addr);
      uint64_t to = MIN (start + segment->size, dump->link_addr + dump->size);
      if (from < start || from >= to)
        continue;
      uint8_t *old = code + (from - start);
      const uint8_t *new = dump->bytes + (from - dump->link_addr);
      for (uint64_t at = 0; to - from - at >= WORD_SIZE; at += WORD_SIZE)
        {
          comparison->n_words++;
          comparison->n_differing
              += memcmp (old + at, new + at, WORD_SIZE) != 0;
        }
      memcpy (old, new, to - from);
    }
}

/* Return a copy of IMAGE that has its own bytes of code.  */
static struct image *
copy_image (const struct image *image)
{
  struct image *copy = image_new_missing (image->path, &image->id);
  copy->kind = image->kind;
  copy->machine = image->machine;
  copy->elf_type = image->elf_type;
  copy->big_endian = image->big_endian;
  copy->core_profile = image->core_profile;
  copy->cpu_arch = image->cpu_arch;
  copy->original = image_original (image);

  size_t size = 0;
  for (size_t i = 0; i < image->segments.n; i++)
    if (image->segments.items[i].executable)
      size += image->segments.items[i].size;
  uint8_t *next = copy->patched = xmalloc (size + 1);
  for (size_t i = 0; i < image->segments.n; i++)
    {
      struct image_segment segment = image->segments.items[i];
      if (segment.executable)
        {
          segment.bytes = memcpy (next, segment.bytes, segment.size);
          next += segment.size;
        }
      VEC_PUSH (&copy->segments, segment);
    }
  return copy;
}

const struct image *
running_copy (struct image_set *set, const struct image *image,
              const struct image *memory, uint64_t bias)
{
  struct image *copy = copy_image (image);
  struct comparison comparison = { 0 };
  for (size_t i = 0; i < copy->segments.n; i++)
    {
      const struct image_segment *segment = &copy->segments.items[i];
      if (segment->executable)
        overlay (copy->patched + (segment->bytes - copy->patched), segment,
                 bias, memory, &comparison);
    }

  bool fits = 100 * comparison.n_differing
              <= DIFFERING_PERCENT_MAX * comparison.n_words;
  if (fits && comparison.n_differing)
    return image_set_keep (set, copy);
  image_free (copy);
  return fits ? image : NULL;
}
