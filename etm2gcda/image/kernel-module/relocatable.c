/* Make a linked ELF file of a relocatable one, which is what a kernel module
   is.  */

#include "config.h"

#include "etm2gcda/image/kernel-module/relocatable.h"

#include "etm2gcda/arch/branch-field.h"
#include "etm2gcda/image/kernel-module/branches.h"
#include "etm2gcda/image/kernel-module/debug.h"
#include "etm2gcda/image/kernel-module/layout.h"

static void
write_sections_and_symbols (struct linker *linker)
{
  uint64_t table = linker->header.e_shoff;
  GElf_Sym symbol;
  for (size_t i = 1; i < linker->sections.n; i++)
    {
      const GElf_Shdr *header = &linker->sections.items[i].header;
      PUT (linker, table, Shdr, i, sh_type, header->sh_type);
      PUT (linker, table, Shdr, i, sh_flags, header->sh_flags);
      PUT (linker, table, Shdr, i, sh_addr, header->sh_addr);
      PUT (linker, table, Shdr, i, sh_offset, header->sh_offset);
      PUT (linker, table, Shdr, i, sh_size, header->sh_size);
    }
  for (int i = 1; linker->symbols && gelf_getsym (linker->symbols, i, &symbol);
       i++)
    {
      const GElf_Shdr *header
          = &linker->sections.items[linker->symbols_index].header;
      const struct linker_section *home = linker_section_of (linker, &symbol);
      if (home && (size_t)i < header->sh_size / ENTRY_SIZE (linker, Sym))
        PUT (linker, header->sh_offset, Sym, (size_t)i, st_value,
             home->header.sh_addr + symbol.st_value);
    }
}

static bool
write_segments (struct linker *linker)
{
  size_t count = 0;
  uint64_t table
      = linker_extend (linker, linker->sections.n * ENTRY_SIZE (linker, Phdr));
  for (size_t i = 0; table && i < linker->sections.n; i++)
    if (linker->sections.items[i].is_loaded)
      {
        const GElf_Shdr *header = &linker->sections.items[i].header;
        PUT (linker, table, Phdr, count, p_type, PT_LOAD);
        PUT (linker, table, Phdr, count, p_flags, PF_R | PF_X);
        PUT (linker, table, Phdr, count, p_offset, header->sh_offset);
        PUT (linker, table, Phdr, count, p_vaddr, header->sh_addr);
        PUT (linker, table, Phdr, count, p_filesz, header->sh_size);
        PUT (linker, table, Phdr, count, p_memsz, header->sh_size);
        count++;
      }
  PUT (linker, 0, Ehdr, 0, e_type, ET_EXEC);
  PUT (linker, 0, Ehdr, 0, e_phoff, count ? table : 0);
  PUT (linker, 0, Ehdr, 0, e_phentsize, ENTRY_SIZE (linker, Phdr));
  PUT (linker, 0, Ehdr, 0, e_phnum, count);
  return table != 0;
}

static bool
link_file (struct linker *linker, const struct whole_file *file,
           const struct image *model, struct diag *diag)
{
  if (linker->header.e_machine == EM_ARM && is_big_endian (linker))
    return diag_error (diag, "modules for big-endian 32-bit Arm are not read");
  if (linker_init (linker, file))
    {
      if (model && model->elf)
        module_layout_as_model (linker, model);
      else
        module_layout_as_kernel (linker, diag);
      module_branches_link (linker);
      module_debug_link (linker, diag);
      write_sections_and_symbols (linker);
      if (write_segments (linker))
        return true;
    }
  return diag_error (diag, "the relocatable ELF file is cut, corrupt or over "
                           "2 GiB; copy or build it again");
}

bool
relocatable_link (struct whole_file *file, const struct image *model,
                  struct diag *diag)
{
  elf_version (EV_CURRENT);
  struct linker linker
      = { .elf = elf_memory ((char *)file->data, file->size) };
  bool applies = linker.elf && gelf_getehdr (linker.elf, &linker.header)
                 && linker.header.e_type == ET_REL;
  bool ok = !applies || link_file (&linker, file, model, diag);
  elf_end (linker.elf);
  if (applies && ok)
    {
      whole_file_fini (file);
      *file = linker_take_copy (&linker);
    }
  linker_fini (&linker);
  return ok;
}

uint64_t
relocatable_dead_end (const struct image *image)
{
  size_t n = image->segments.n;
  const struct image_segment *last = n ? &image->segments.items[n - 1] : NULL;
  return last ? round_up (last->link_addr + last->size, BRANCH_FIELD_SIZE) : 0;
}

struct image *
relocatable_bind (const struct image *image, uint64_t base,
                  module_symbol_finder *find, void *data)
{
  struct linker linker
      = { .elf = image->elf, .dead_end = relocatable_dead_end (image) };
  struct image *bound = image_new_missing (image->path, &image->id);
  if (gelf_getehdr (linker.elf, &linker.header)
      && linker_init (&linker, &image->file))
    {
      module_branches_bind (&linker, base, find, data);
      bound->kind = image->kind;
      bound->name = image->name ? xstrdup (image->name) : NULL;
      bound->machine = image->machine;
      bound->elf_type = image->elf_type;
      bound->big_endian = image->big_endian;
      bound->core_profile = image->core_profile;
      bound->cpu_arch = image->cpu_arch;
      bound->file = linker_take_copy (&linker);
      bound->elf = elf_memory ((char *)bound->file.data, bound->file.size);
      for (size_t i = 0; i < image->segments.n; i++)
        {
          struct image_segment segment = image->segments.items[i];
          segment.bytes = bound->file.data + segment.file_offset;
          VEC_PUSH (&bound->segments, segment);
        }
    }
  linker_fini (&linker);
  return bound;
}
