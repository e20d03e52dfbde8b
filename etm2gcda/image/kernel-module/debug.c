/* The relocations of a module's debug information.  */

#include "config.h"

#include "etm2gcda/image/kernel-module/debug.h"

#include "etm2gcda/image/elf-sections.h"

/* Return the size of the address or offset that relocation TYPE sets, or 0. */
static size_t
absolute_size (unsigned machine, unsigned type)
{
  if (machine == EM_AARCH64)
    return type == R_AARCH64_ABS64 ? 8 : type == R_AARCH64_ABS32 ? 4 : 0;
  if (machine == EM_X86_64)
    return type == R_X86_64_64 ? 8 : type == R_X86_64_32 ? 4 : 0;
  return (machine == EM_ARM && type == R_ARM_ABS32)
                 || (machine == EM_386 && type == R_386_32)
             ? 4
             : 0;
}

/* Apply a relocation of debug information, or clear the bool at DATA.  */
static void
link_debug (struct linker *linker, const struct relocation *relocation,
            void *data)
{
  const struct linker_section *home
      = linker_section_of (linker, &relocation->symbol);
  size_t size = absolute_size (linker->header.e_machine, relocation->type);
  uint64_t place = relocation_place (relocation, size);
  if (!strstr (relocation->section->name, "debug_") || relocation->type == 0
      || relocation->section->header.sh_flags & SHF_ALLOC)
    return;
  if (!size || !place || starts_with (relocation->section->name, ".zdebug_"))
    *(bool *)data = false;
  else
    linker_put (linker, place, size,
                (home ? home->header.sh_addr : 0) + relocation->symbol.st_value
                    + (relocation->has_addend
                           ? relocation->addend
                           : linker_get (linker, place, size)));
}

/* Replace the compressed section HEADER by its contents.  */
static bool
expand (struct linker *linker, GElf_Shdr *header)
{
  enum
  {
    RATIO_MAX = 1024
  };
  size_t skip = ENTRY_SIZE (linker, Chdr);
  if (header->sh_size < skip)
    return false;
  uint64_t from = header->sh_offset;
  uint64_t method
      = linker_get (linker, FIELD (linker, from, Chdr, 0, ch_type));
  uint64_t size = linker_get (linker, FIELD (linker, from, Chdr, 0, ch_size));
  uint64_t to
      = size / RATIO_MAX < header->sh_size ? linker_extend (linker, size) : 0;
  uint8_t *out = linker->bytes.items + to;
  const uint8_t *in = linker->bytes.items + from + skip;
  if (!to
      || !elf_sections_decompress (method, in, header->sh_size - skip, out,
                                   size))
    return false;
  header->sh_flags &= ~(uint64_t)SHF_COMPRESSED;
  header->sh_offset = to;
  header->sh_size = size;
  return true;
}

void
module_debug_link (struct linker *linker, struct diag *diag)
{
  bool ok = true;
  for (size_t i = 0; ok && i < linker->sections.n; i++)
    {
      GElf_Shdr *header = &linker->sections.items[i].header;
      if (has_contents (header) && header->sh_flags & SHF_COMPRESSED)
        ok = expand (linker, header);
    }
  if (ok)
    linker_for_relocations (linker, link_debug, &ok);
  if (ok)
    return;
  diag_warn (diag, "its debug information cannot be relocated, and is not "
                   "used");
  for (size_t i = 0; i < linker->sections.n; i++)
    if (strstr (linker->sections.items[i].name, "debug_")
        && !(linker->sections.items[i].header.sh_flags & SHF_ALLOC))
      linker->sections.items[i].header.sh_type = SHT_NOBITS;
}
