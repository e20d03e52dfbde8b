/* What the flow graphs of one image share.  */

#include "config.h"

#include "etm2gcda/analysis/cfg/cfg-image.h"

#include <gelf.h>
#include <string.h>

static void
read_landing_pads (struct cfg_image *image)
{
  Elf *elf = image->image->elf;
  size_t names;
  if (!elf || elf_getshdrstrndx (elf, &names) != 0)
    return;

  GElf_Shdr header;
  for (Elf_Scn *section = elf_nextscn (elf, NULL);
       section && gelf_getshdr (section, &header);
       section = elf_nextscn (elf, section))
    {
      const char *name = elf_strptr (elf, names, header.sh_name);
      if (!(header.sh_flags & SHF_ALLOC))
        continue;
      if (header.sh_type == SHT_ARM_EXIDX && image->image->machine == EM_ARM)
        landing_pads_read_exidx (&image->pads, image->image, header.sh_addr,
                                 header.sh_size);
      else if (name && strcmp (name, ".eh_frame") == 0)
        landing_pads_read_eh_frame (&image->pads, image->image, header.sh_addr,
                                    header.sh_size);
    }
}

struct cfg_image *
cfg_image_new (const struct image_profile *part)
{
  struct cfg_image *image = xcalloc (1, sizeof *image);
  image->part = part;
  image->image = part->image;
  symbols_init (&image->symbols, part->image);
  plt_init (&image->plt, part->image, &image->symbols);
  read_landing_pads (image);
  return image;
}

void
cfg_image_free (struct cfg_image *image)
{
  if (!image)
    return;
  symbols_fini (&image->symbols);
  landing_pads_fini (&image->pads);
  plt_fini (&image->plt);
  free (image);
}

const struct symbols *
cfg_image_symbols (const struct cfg_image *image)
{
  return &image->symbols;
}

enum isa
cfg_image_isa_at (const struct cfg_image *image, uint64_t link_addr)
{
  if (image->image->machine != EM_ARM)
    return ISA_A64;

  const struct code_marker *marker
      = symbols_marker_at (&image->symbols, link_addr);
  if (marker && !marker->is_data)
    return marker->isa;
  const struct symbol *symbol
      = symbols_function_at (&image->symbols, link_addr);
  if (symbol)
    return symbol->isa;

  /* In a stripped image, go by the nearest code that ran.  */
  const struct image_profile *part = image->part;
  if (part->spans.n == 0)
    return ISA_T32;
  size_t span = profile_span_from (part, link_addr);
  return part->spans.items[MIN (span, part->spans.n - 1)].isa;
}
