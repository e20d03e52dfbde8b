/* An image, apart from the reading of ELF.  */

#include "config.h"

#include "etm2gcda/image/image.h"

#include <inttypes.h>
#include <libelf.h>
#include <stdio.h>
#include <string.h>

#include "gcov-io/support/cursor.h"

struct image *
image_new_missing (const char *path, const struct image_id *id)
{
  struct image *image = xcalloc (1, sizeof *image);
  image->kind = IMAGE_MISSING;
  image->path = xstrdup (path);
  pthread_mutex_init (&image->symbols_lock, NULL);
  if (id)
    image->id = *id;
  return image;
}

struct image *
image_new_disputed (void)
{
  return image_new_missing ("[one of several images]", NULL);
}

const struct image *
image_unknown (void)
{
  static const struct image unknown
      = { .kind = IMAGE_MISSING, .path = "[unknown]" };
  return &unknown;
}

struct image *
image_open_flat (const char *path, uint64_t file_offset, uint64_t size,
                 uint64_t link_addr, struct diag *diag)
{
  struct image *image = image_new_missing (path, NULL);
  image->kind = IMAGE_FLAT;
  if (!elf_file_read_part (&image->file, path, file_offset, size, diag))
    goto fail;
  if (file_offset > image->file.size)
    {
      diag_error_in (diag, path, "offset 0x%" PRIx64 " is past its end",
                     file_offset);
      goto fail;
    }

  size = MIN (size, image->file.size - file_offset);
  struct image_segment segment = { .link_addr = link_addr,
                                   .size = MIN (size, UINT64_MAX - link_addr),
                                   .file_offset = file_offset,
                                   .bytes = image->file.data + file_offset,
                                   .executable = true };
  if (segment.size)
    VEC_PUSH (&image->segments, segment);
  image_id_add_code (&image->id, link_addr, segment.bytes, segment.size);
  return image;

fail:
  image_free (image);
  return NULL;
}

void
image_free (struct image *image)
{
  if (!image)
    return;
  symbols_fini (&image->symbols);
  pthread_mutex_destroy (&image->symbols_lock);
  elf_end (image->elf);
  unread_parts_free (image->unread);
  whole_file_fini (&image->file);
  VEC_FINI (&image->segments);
  free (image->patched);
  free (image->why_missing);
  free (image->name);
  free (image->path);
  free (image);
}

const struct symbols *
image_symbols (const struct image *image)
{
  image = image_original (image);
  if (image->elf && !image->has_read_symbols)
    {
      struct image *writable = (struct image *)image;
      pthread_mutex_lock (&writable->symbols_lock);
      if (!image->has_read_symbols)
        symbols_read (&writable->symbols, image->elf);
      writable->has_read_symbols = true;
      pthread_mutex_unlock (&writable->symbols_lock);
    }
  return &image->symbols;
}

void
symbols_init (struct symbols *symbols, const struct image *image)
{
  symbols_read (symbols, image->elf);
}

bool
image_is_arm (const struct image *image)
{
  return image->kind != IMAGE_ELF || image->machine == EM_AARCH64
         || image->machine == EM_ARM;
}

static const struct image_segment *
segment_at (const struct image *image, uint64_t link_addr)
{
  size_t index
      = count_up_to (VEC_KEYS (&image->segments, link_addr), link_addr);
  if (index == 0)
    return NULL;
  const struct image_segment *segment = &image->segments.items[index - 1];
  return link_addr - segment->link_addr < segment->size ? segment : NULL;
}

const uint8_t *
image_bytes (const struct image *image, uint64_t link_addr, size_t *size)
{
  const struct image_segment *segment = segment_at (image, link_addr);
  *size = segment ? segment->link_addr + segment->size - link_addr : 0;
  return segment ? segment->bytes + (link_addr - segment->link_addr) : NULL;
}

bool
image_insn (const struct image *image, uint64_t link_addr, enum isa isa,
            struct insn *insn)
{
  size_t size;
  const uint8_t *code = image_bytes (image, link_addr, &size);
  return code && insn_decode (insn, isa, link_addr, code, size);
}

bool
image_file_offset (const struct image *image, uint64_t link_addr,
                   uint64_t *file_offset)
{
  const struct image_segment *segment = segment_at (image, link_addr);
  if (segment)
    *file_offset = segment->file_offset + link_addr - segment->link_addr;
  return segment != NULL;
}

static size_t
unpadded_size (const struct image_id *id)
{
  size_t size = id->build_id_size;
  while (size && id->build_id[size - 1] == 0)
    size--;
  return size;
}

bool
image_id_same (const struct image_id *a, const struct image_id *b)
{
  size_t a_size = unpadded_size (a), b_size = unpadded_size (b);
  if (a_size && b_size)
    return a_size == b_size && memcmp (a->build_id, b->build_id, a_size) == 0;
  return a->code_hash && a->code_hash == b->code_hash;
}

uint64_t
image_id_key (const struct image_id *id)
{
  uint64_t key = 0;
  for (size_t i = id->build_id_size; i-- > 0;)
    key = key * 257 + id->build_id[i];
  return key;
}

/* Trace profiles store the hash, so this must never change.  */
static uint64_t
mix (uint64_t hash, uint64_t word)
{
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}

void
image_id_add_code (struct image_id *id, uint64_t link_addr,
                   const uint8_t *code, size_t size)
{
  uint64_t hash = mix (mix (id->code_hash + 1, link_addr), size);
  size_t i = 0;
  for (; i + sizeof hash <= size; i += sizeof hash)
    hash = mix (hash, load_le64 (code + i));
  for (; i < size; i++)
    hash = mix (hash, code[i]);
  id->code_hash = hash ? hash : 1;
}

char *
image_id_text (const struct image_id *id, char text[2 * BUILD_ID_MAX + 1])
{
  text[0] = '\0';
  for (size_t i = 0; i < id->build_id_size; i++)
    snprintf (text + 2 * i, 3, "%02x", id->build_id[i]);
  return text;
}
