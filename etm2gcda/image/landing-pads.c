/* The call-site tables of C++ exceptions.  */

#include "config.h"

#include "etm2gcda/image/landing-pads.h"

#include <elf.h>
#include <string.h>

#include "gcov-io/support/cursor.h"

/* The encodings of pointers (DW_EH_PE_*).  */
enum
{
  POINTER_NATIVE = 0x00,
  POINTER_ULEB128 = 0x01,
  POINTER_U16 = 0x02,
  POINTER_U32 = 0x03,
  POINTER_U64 = 0x04,
  POINTER_SIGNED = 0x08,
  POINTER_SIZE_MASK = 0x07,
  POINTER_PC_RELATIVE = 0x10,
  POINTER_BASE_MASK = 0x70,
  POINTER_OMITTED = 0xff
};

enum
{
  EXIDX_CANNOT_UNWIND = 1
};
#define EHABI_COMPACT UINT32_C (0x80000000)

struct reader
{
  struct landing_pads *pads;
  const struct image *image;
  struct diag diag; /* Its messages are never shown.  */
};

/* Return a cursor over at most SIZE bytes at LINK_ADDR.  Its offsets are
   link addresses.  */
static struct cursor
memory_at (const struct image *image, uint64_t link_addr, uint64_t size)
{
  size_t available;
  const uint8_t *bytes = image_bytes (image, link_addr, &available);
  struct cursor in
      = bytes ? cursor_over (bytes, MIN (available, size), link_addr)
              : cursor_over ("", 0, link_addr);
  in.big_endian = image->big_endian;
  return in;
}

static bool
read_number (struct reader *r, struct cursor *in, uint8_t encoding,
             uint64_t *value)
{
  unsigned form = encoding & POINTER_SIZE_MASK;
  bool is_signed = encoding & POINTER_SIGNED;
  uint16_t half;
  uint32_t word;

  if (form == POINTER_NATIVE)
    form = r->image->machine == EM_ARM ? POINTER_U32 : POINTER_U64;
  if (form == POINTER_ULEB128)
    return cursor_uleb128 (in, value);
  if (form == POINTER_U64)
    return cursor_u64 (in, value, &r->diag);
  if (form == POINTER_U16 && cursor_u16 (in, &half, &r->diag))
    *value = is_signed ? (uint64_t)(int16_t)half : half;
  else if (form == POINTER_U32 && cursor_u32 (in, &word, &r->diag))
    *value = is_signed ? (uint64_t)(int32_t)word : word;
  else
    return false;
  return true;
}

static bool
read_pointer (struct reader *r, struct cursor *in, uint8_t encoding,
              uint64_t *value)
{
  uint64_t place = cursor_offset (in);
  if (!read_number (r, in, encoding, value))
    return false;
  if (*value && (encoding & POINTER_BASE_MASK) == POINTER_PC_RELATIVE)
    *value += place;
  return true;
}

/* Read the language-specific data at LSDA, of the code at START.  */
static void
read_call_sites (struct reader *r, uint64_t lsda, uint64_t start)
{
  struct cursor in = memory_at (r->image, lsda, UINT64_MAX), table;
  uint64_t pad_base = start, types, size;
  uint8_t encoding;
  if (!cursor_u8 (&in, &encoding, &r->diag)
      || (encoding != POINTER_OMITTED
          && !read_pointer (r, &in, encoding, &pad_base))
      || !cursor_u8 (&in, &encoding, &r->diag)
      || (encoding != POINTER_OMITTED && !cursor_uleb128 (&in, &types))
      || !cursor_u8 (&in, &encoding, &r->diag) || !cursor_uleb128 (&in, &size)
      || !cursor_part (&in, size, &table, &r->diag))
    return;

  /* A call takes two bytes at least, so more sites than this are damage.  */
  size_t sites_max = r->image->file.size / 2;
  uint64_t offset, length, pad, action;
  while (r->pads->sites.n < sites_max
         && read_number (r, &table, encoding, &offset)
         && read_number (r, &table, encoding, &length)
         && read_number (r, &table, encoding, &pad)
         && cursor_uleb128 (&table, &action) && length != 0)
    if (pad != 0)
      VEC_PUSH (&r->pads->sites,
                (struct call_site){ start + offset, start + offset + length,
                                    (pad_base + pad) & ~UINT64_C (1) });
}

/* Take the next CIE or FDE from IN, and its first word.  */
static bool
read_entry (struct reader *r, struct cursor *in, struct cursor *entry,
            uint32_t *id)
{
  uint32_t length;
  return cursor_u32 (in, &length, &r->diag)
         && cursor_part (in, length, entry, &r->diag)
         && cursor_u32 (entry, id, &r->diag);
}

/* Set the encodings from the CIE at LINK_ADDR.  Return false unless its FDEs
   point to language-specific data.  */
static bool
read_cie (struct reader *r, uint64_t link_addr, uint8_t *code_encoding,
          uint8_t *lsda_encoding)
{
  struct cursor in = memory_at (r->image, link_addr, UINT64_MAX), cie;
  uint32_t id;
  if (!read_entry (r, &in, &cie, &id) || !cursor_skip (&cie, 1, &r->diag))
    return false;
  const char *letters = (const char *)cie.data + cie.position;
  if (!cursor_skip (&cie, strnlen (letters, cursor_left (&cie)) + 1, &r->diag)
      || letters[0] != 'z')
    return false;

  /* Two alignments, the return register, and the size of what follows.  */
  uint64_t ignored;
  for (int i = 0; i < 4; i++)
    if (!cursor_uleb128 (&cie, &ignored))
      return false;

  *code_encoding = POINTER_NATIVE;
  *lsda_encoding = POINTER_OMITTED;
  for (const char *letter = letters + 1; *letter; letter++)
    {
      uint8_t encoding;
      if ((*letter == 'L' && !cursor_u8 (&cie, lsda_encoding, &r->diag))
          || (*letter == 'R' && !cursor_u8 (&cie, code_encoding, &r->diag))
          || (*letter == 'P'
              && !(cursor_u8 (&cie, &encoding, &r->diag)
                   && read_number (r, &cie, encoding, &ignored))))
        return false;
    }
  return *lsda_encoding != POINTER_OMITTED;
}

static int
compare_sites (const void *left, const void *right)
{
  const struct call_site *a = left, *b = right;
  return a->start != b->start ? COMPARE (a->start, b->start)
                              : COMPARE (a->pad, b->pad);
}

void
landing_pads_read_eh_frame (struct landing_pads *pads,
                            const struct image *image, uint64_t link_addr,
                            uint64_t size)
{
  struct reader r = { .pads = pads, .image = image };
  struct cursor in = memory_at (image, link_addr, size), fde;
  uint32_t to_cie;
  while (read_entry (&r, &in, &fde, &to_cie))
    {
      uint8_t code_encoding, lsda_encoding;
      uint64_t start, ignored, lsda;
      if (to_cie != 0
          && read_cie (&r, fde.file_offset - to_cie, &code_encoding,
                       &lsda_encoding)
          && read_pointer (&r, &fde, code_encoding, &start)
          && read_number (&r, &fde, code_encoding, &ignored)
          && cursor_uleb128 (&fde, &ignored)
          && read_pointer (&r, &fde, lsda_encoding, &lsda) && lsda != 0)
        read_call_sites (&r, lsda, start);
    }
  VEC_SORT (&pads->sites, compare_sites);
}

/* Return the address that the 31-bit offset WORD at PLACE stands for.  */
static uint64_t
prel31 (uint32_t word, uint64_t place)
{
  return (uint32_t)(place + (word & ~EHABI_COMPACT)
                    + (word << 1 & EHABI_COMPACT));
}

void
landing_pads_read_exidx (struct landing_pads *pads, const struct image *image,
                         uint64_t link_addr, uint64_t size)
{
  struct reader r = { .pads = pads, .image = image };
  struct cursor in = memory_at (image, link_addr, size);
  uint32_t code, data;
  while (cursor_u32 (&in, &code, &r.diag) && cursor_u32 (&in, &data, &r.diag))
    {
      if (data == EXIDX_CANNOT_UNWIND || (data & EHABI_COMPACT))
        continue;

      /* GCC's personality routines are followed by unwinding instructions,
         whose first byte counts their further words, and then by the data.  */
      uint64_t place = cursor_offset (&in) - 8;
      struct cursor entry
          = memory_at (image, prel31 (data, place + 4), UINT64_MAX);
      uint32_t personality, unwinding;
      if (cursor_u32 (&entry, &personality, &r.diag)
          && !(personality & EHABI_COMPACT)
          && cursor_u32 (&entry, &unwinding, &r.diag))
        read_call_sites (&r, cursor_offset (&entry) + 4 * (unwinding >> 24),
                         prel31 (code, place) & ~UINT64_C (1));
    }
  VEC_SORT (&pads->sites, compare_sites);
}

void
landing_pads_fini (struct landing_pads *pads)
{
  VEC_FINI (&pads->sites);
}

static int
compare_addr_with_site (const void *key, const void *item)
{
  uint64_t link_addr = *(const uint64_t *)key;
  const struct call_site *site = item;
  return link_addr < site->start ? -1 : link_addr >= site->end;
}

const struct call_site *
landing_pads_find (const struct landing_pads *pads, uint64_t link_addr)
{
  if (pads->sites.n == 0)
    return NULL;
  return bsearch (&link_addr, pads->sites.items, pads->sites.n,
                  sizeof *pads->sites.items, compare_addr_with_site);
}
