/* Where an ELF file has code.  The tests are in etm2gcda.source/armlink.sh
   and regions.sh.  */

#include "config.h"

#include "etm2gcda/source/live-code.h"

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/source/address-map.h"

/* Keep the functions of ELF in LIVE.  One that IMAGE has the bytes of is code,
   whatever its section, as after

     __attribute__ ((section (".data"))) void erase_flash (void) { ... }  */
static void
read_functions (struct live_code *live, const struct image *image, Elf *elf)
{
  struct symbols symbols;
  symbols_read (&symbols, elf);
  source_ranges outside = { 0 };
  for (size_t i = 0; i < symbols.all.n; i++)
    {
      const struct symbol *symbol = &symbols.all.items[i];
      if (!symbol->is_function || !symbol->size)
        continue;
      VEC_PUSH (&live->functions, *symbol);
      size_t size;
      if (symbol->link_addr && !live_code_holds (live, symbol->link_addr)
          && image_bytes (image, symbol->link_addr, &size)
          && size >= symbol->size)
        VEC_PUSH (&outside,
                  (struct source_range){ symbol->link_addr,
                                         symbol->link_addr + symbol->size });
    }
  for (size_t i = 0; i < outside.n; i++)
    VEC_PUSH (&live->ranges, outside.items[i]);
  ranges_tidy (&live->ranges);
  VEC_FINI (&outside);
  symbols_fini (&symbols);
}

void
live_code_init (struct live_code *live, const struct image *image, Elf *elf)
{
  bool is_32_bit_arm = image->machine == EM_ARM;
  *live = (struct live_code){ .addr_mask = UINT64_MAX - is_32_bit_arm };

  /* Segments would not do: the first of a shared object often starts at 0,
     and is executable.  */
  for (struct elf_section at = { 0 }; elf_section_next (elf, &at);)
    {
      struct source_range range
          = { at.header.sh_addr, at.header.sh_addr + at.header.sh_size };
      /* A debug file has empty sections whose bytes the image has.  */
      size_t size;
      if (at.header.sh_flags & SHF_ALLOC && at.header.sh_flags & SHF_EXECINSTR
          && range.start < range.end
          && (at.header.sh_type != SHT_NOBITS
              || image_bytes (image, range.start, &size)))
        VEC_PUSH (&live->ranges, range);
    }
  ranges_tidy (&live->ranges);
  if (is_32_bit_arm)
    read_functions (live, image, elf);
}

void
live_code_fini (struct live_code *live)
{
  VEC_FINI (&live->ranges);
  VEC_FINI (&live->functions);
}

/* Return the last function of LIVE that starts by LINK_ADDR, or NULL.  */
static const struct symbol *
function_from (const struct live_code *live, uint64_t link_addr)
{
  size_t above
      = count_up_to (VEC_KEYS (&live->functions, link_addr), link_addr);
  return above ? &live->functions.items[above - 1] : NULL;
}

/* armlink merges the literal pools of neighbouring functions, and shortens
   their symbols, but not their DWARF:

     symbols   configure 0x3d8-0x49c   select 0x49c-0x4ec
     DWARF     configure 0x3d8-0x4a0   select 0x49c-0x4f0

   So a range that ends in the midst of a later function is cut before it.
   That holds only for LLVM, whose ranges end where symbols do.  armcc ends a
   sequence at any data inside a function.  */
struct source_range
live_code_fit (const struct live_code *live, const struct source_unit *unit,
               struct source_range range)
{
  range.start &= live->addr_mask;
  range.end &= live->addr_mask;
  if (unit->compiler.family != COMPILER_LLVM)
    return range;
  const struct symbol *last = function_from (live, range.end);
  if (last && range.start && range.start < last->link_addr
      && range.end - last->link_addr < last->size
      && live_code_holds (live, range.start))
    range.end = last->link_addr;
  return range;
}

bool
live_code_holds (const struct live_code *live, uint64_t link_addr)
{
  return ranges_find (&live->ranges, link_addr) != NULL;
}

/* TI's linker keeps one variant of each part of printf, and gives the others
   addresses near it:

     symbols   _setfield 0x4dc-0x804   _pproc_diouxp 0x804-0xa90
     DWARF     _pproc_diouxp 0x804-0xa90, and a variant at 0x5dc-0x868

   LLVM starts nothing in the midst of a function.  */
bool
live_code_is_misplaced (const struct live_code *live,
                        const struct source_unit *unit, uint64_t link_addr)
{
  const struct symbol *function = function_from (live, link_addr);
  return unit->compiler.family == COMPILER_LLVM
         && unit->language != SOURCE_ASSEMBLY && function
         && link_addr > function->link_addr
         && link_addr - function->link_addr < function->size;
}

const char *
live_code_unloaded (const struct live_code *live, uint64_t link_addr)
{
  const struct symbol *function = function_from (live, link_addr);
  return link_addr && function && function->link_addr == link_addr
                 && !live_code_holds (live, link_addr)
             ? function->name
             : NULL;
}
