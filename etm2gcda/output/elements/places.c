/* Name the place of an address in JSON: its image, symbol and source line.  */

#include "config.h"

#include "etm2gcda/output/elements/places.h"

void
places_fini (struct places *places)
{
  for (size_t i = 0; i < places->images.n; i++)
    symbols_fini (&places->images.items[i].symbols);
  VEC_FINI (&places->images);
}

static void
warn_of_source (const struct diag *cause, struct diag *diag)
{
  diag_warn (diag, "source lines are left out: %s", cause->message);
}

static struct place_image *
find_image (struct places *places, const struct image *image,
            struct diag *diag)
{
  for (size_t i = 0; i < places->images.n; i++)
    if (places->images.items[i].image == image)
      return &places->images.items[i];

  struct place_image known = { .image = image };
  symbols_init (&known.symbols, image);
  if (image->kind == IMAGE_ELF)
    {
      struct diag cause = *diag;
      bool absent;
      known.source = source_set_open (places->sources, image, &absent, &cause);
      if (!known.source && !absent)
        warn_of_source (&cause, diag);
    }
  VEC_PUSH (&places->images, known);
  return &places->images.items[places->images.n - 1];
}

static void
describe_line (struct place_image *known, json_t *object, uint64_t link_addr,
               struct diag *diag)
{
  const struct source_row *row;
  if (!source_find_row (known->source, link_addr, &row, diag))
    {
      struct diag cause = *diag;
      warn_of_source (&cause, diag);
      known->source = NULL;
    }
  else if (row && row->line)
    {
      json_object_set_new (object, "file", json_text (row->file));
      json_object_set_new (object, "line", json_integer (row->line));
    }
}

void
places_describe (struct places *places, json_t *object,
                 const struct address_space *space, uint64_t load_addr,
                 struct diag *diag)
{
  const struct mapping *mapping = address_space_find (space, load_addr);
  if (!mapping)
    return;
  uint64_t link_addr = load_addr - mapping->bias;
  struct place_image *known = find_image (places, mapping->image, diag);
  json_object_set_new (object, "image", json_text (mapping->image->path));
  json_object_set_new (object, "link_address", json_hex (link_addr));

  const struct symbol *symbol
      = symbols_function_at (&known->symbols, link_addr);
  if (symbol)
    {
      json_object_set_new (object, "symbol", json_text (symbol->name));
      json_object_set_new (object, "symbol_offset",
                           json_count (link_addr - symbol->link_addr));
    }
  if (known->source)
    describe_line (known, object, link_addr, diag);
}
