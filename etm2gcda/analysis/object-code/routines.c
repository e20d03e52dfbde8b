/* Dividing the code of an image into routines.  */

#include "config.h"

#include "etm2gcda/analysis/object-code/routines.h"

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/source/unit.h"

static int
compare_starts (const void *left, const void *right)
{
  const struct source_range *a = left, *b = right;
  return COMPARE (a->start, b->start);
}

/* Append to AREAS as much of the SIZE bytes at START as IMAGE holds.  */
static void
add_area (source_ranges *areas, const struct image *image, uint64_t start,
          uint64_t size)
{
  size_t held;
  if (size && image_bytes (image, start, &held))
    VEC_PUSH (areas, (struct source_range){ start, start + MIN (size, held) });
}

/* Sort AREAS, and join those that overlap.  */
static void
join_areas (source_ranges *areas)
{
  size_t n = 0;
  VEC_SORT (areas, compare_starts);
  for (size_t i = 0; i < areas->n; i++)
    if (n > 0 && areas->items[i].start < areas->items[n - 1].end)
      areas->items[n - 1].end
          = MAX (areas->items[n - 1].end, areas->items[i].end);
    else
      areas->items[n++] = areas->items[i];
  areas->n = n;
}

/* Return the areas of PART's image that may hold code.  Code that runs from
   RAM may lie in a data section, so functions and whatever ran are added to
   the executable sections.  */
static source_ranges
find_areas (const struct image_profile *part)
{
  const struct image *image = part->image;
  const struct symbols *symbols = image_symbols (image);
  source_ranges areas = { 0 };
  for (struct elf_section at = { 0 }; elf_section_next (image->elf, &at);)
    if (at.header.sh_flags & SHF_EXECINSTR && at.header.sh_type != SHT_NOBITS)
      add_area (&areas, image, at.header.sh_addr, at.header.sh_size);
  for (size_t i = 0, n_sections = areas.n;
       n_sections == 0 && i < image->segments.n; i++)
    {
      const struct image_segment *segment = &image->segments.items[i];
      if (segment->executable)
        add_area (&areas, image, segment->link_addr + segment->header_size,
                  segment->size - segment->header_size);
    }
  for (size_t i = 0; i < symbols->all.n; i++)
    if (symbols->all.items[i].is_function)
      add_area (&areas, image, symbols->all.items[i].link_addr,
                symbols->all.items[i].size);
  for (size_t i = 0; i < part->spans.n; i++)
    add_area (&areas, image, part->spans.items[i].start,
              part->spans.items[i].end - part->spans.items[i].start);
  join_areas (&areas);
  return areas;
}

/* Return the index of the first of SYMBOLS that is at or after LINK_ADDR.  */
static size_t
symbol_from (const struct symbols *symbols, uint64_t link_addr)
{
  return link_addr
             ? count_up_to (VEC_KEYS (&symbols->all, link_addr), link_addr - 1)
             : 0;
}

/* Return the address of the first function or data object after LINK_ADDR, or
   LIMIT if that comes first.  A mere label ends no routine.  */
static uint64_t
next_definition (const struct symbols *symbols, uint64_t link_addr,
                 uint64_t limit)
{
  for (size_t i = symbol_from (symbols, link_addr + 1);
       i < symbols->all.n && symbols->all.items[i].link_addr < limit; i++)
    if (symbols->all.items[i].is_function || symbols->all.items[i].size)
      return symbols->all.items[i].link_addr;
  return limit;
}

/* Return the address of the first mapping symbol of code in [START, END), or
   END if there is none.  */
static uint64_t
first_code_marker (const struct symbols *symbols, uint64_t start, uint64_t end)
{
  size_t i = count_up_to (VEC_KEYS (&symbols->markers, link_addr), start);
  i -= i > 0 && symbols->markers.items[i - 1].link_addr == start;
  for (; i < symbols->markers.n && symbols->markers.items[i].link_addr < end;
       i++)
    if (!symbols->markers.items[i].is_data)
      return symbols->markers.items[i].link_addr;
  return end;
}

/* Return the routine that starts at START and ends by LIMIT.  Set *IS_DATA if
   it is a data object.  */
static struct routine_extent
routine_at (const struct symbols *symbols, uint64_t start, uint64_t limit,
            bool *is_data)
{
  struct routine_extent routine = { .start = start };
  uint64_t function_size = 0, data_size = 0;
  bool is_function = false;
  /* The best name for an address sorts last.  */
  for (size_t i = symbol_from (symbols, start);
       i < symbols->all.n && symbols->all.items[i].link_addr == start; i++)
    {
      const struct symbol *symbol = &symbols->all.items[i];
      uint64_t *size = symbol->is_function ? &function_size : &data_size;
      *size = MAX (*size, symbol->size);
      is_function = symbol->is_function;
      routine.name = symbol->name;
    }

  /* Assembly may have one function within another, so each ends where the next
     begins.  */
  routine.end = next_definition (symbols, start, limit);
  uint64_t size = is_function ? function_size : data_size;
  if (size && size < routine.end - start)
    routine.end = start + size;
  if (is_function || symbols->markers.n == 0)
    {
      *is_data = !is_function && size;
      return routine;
    }

  uint64_t code = first_code_marker (symbols, start, routine.end);
  *is_data = size && code > start;
  routine.is_doubtful = code > start;
  if (routine.is_doubtful)
    routine.end = code;
  return routine;
}

routine_extents
routines_find (const struct image_profile *part)
{
  const struct symbols *symbols = image_symbols (part->image);
  source_ranges areas = find_areas (part);
  routine_extents routines = { 0 };
  for (size_t i = 0; i < areas.n; i++)
    for (uint64_t start = areas.items[i].start; start < areas.items[i].end;)
      {
        bool is_data;
        struct routine_extent routine
            = routine_at (symbols, start, areas.items[i].end, &is_data);
        if (!is_data || profile_any_in (part, routine.start, routine.end))
          VEC_PUSH (&routines, routine);
        start = routine.end;
      }
  VEC_FINI (&areas);
  return routines;
}
