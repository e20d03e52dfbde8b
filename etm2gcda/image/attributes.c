/* The build attributes of a 32-bit Arm ELF file, as laid out in "Addenda to,
   and Errata in, the ABI for the Arm Architecture".  */

#include "config.h"

#include "etm2gcda/image/attributes.h"

#include <string.h>

enum
{
  FORMAT_VERSION = 'A',
  TAG_FILE = 1,
  TAG_CPU_RAW_NAME = 4,
  TAG_CPU_NAME = 5,
  TAG_CPU_ARCH = 6,
  TAG_CPU_ARCH_PROFILE = 7,
  TAG_COMPATIBILITY = 32
};

static void
skip_string (struct cursor *in)
{
  while (cursor_left (in) && in->data[in->position++])
    continue;
}

static void
read_file_tags (struct image *image, struct cursor *in)
{
  uint64_t tag, value = 0;
  while (cursor_uleb128 (in, &tag))
    {
      bool is_string = tag == TAG_CPU_RAW_NAME || tag == TAG_CPU_NAME
                       || (tag > TAG_COMPATIBILITY && tag % 2);
      if (!is_string && !cursor_uleb128 (in, &value))
        return;
      if (is_string || tag == TAG_COMPATIBILITY)
        skip_string (in);
      else if (tag == TAG_CPU_ARCH)
        image->cpu_arch = (unsigned)value;
      else if (tag == TAG_CPU_ARCH_PROFILE)
        image->core_profile = value == 'A'   ? CORE_A
                              : value == 'R' ? CORE_R
                              : value == 'M' ? CORE_M
                                             : CORE_UNKNOWN;
    }
}

/* Make *PART the body of a block whose length also counts a header of
   HEADER_SIZE bytes.  */
static bool
read_block (struct cursor *in, uint32_t header_size, struct cursor *part,
            struct diag *diag)
{
  uint32_t length;
  return cursor_u32 (in, &length, diag) && length >= header_size
         && cursor_part (in, length - header_size, part, diag);
}

void
attributes_read (struct image *image, struct cursor section)
{
  static const char vendor[] = "aeabi";
  struct diag ignored = { 0 };
  struct cursor block, tags;
  const uint8_t *name;
  uint8_t byte;

  if (!cursor_u8 (&section, &byte, &ignored) || byte != FORMAT_VERSION)
    return;
  while (read_block (&section, sizeof (uint32_t), &block, &ignored))
    if (cursor_bytes (&block, sizeof vendor, &name, &ignored)
        && memcmp (name, vendor, sizeof vendor) == 0)
      while (cursor_u8 (&block, &byte, &ignored)
             && read_block (&block, 1 + sizeof (uint32_t), &tags, &ignored))
        if (byte == TAG_FILE)
          read_file_tags (image, &tags);
}
