/* Recognise code that a process moved to anonymous memory.  */

#include "config.h"

#include "etm2gcda/capture/perf/moved-text.h"

#include <elf.h>

#include "gcov-io/support/paths.h"

enum
{
  /* The smallest huge page that is used for text.  */
  HUGE_PAGE_SIZE = 2 << 20
};

/* Put in PLACED the part of MAPPING that lies within AREA.  Return whether
   there is one.  */
static bool
show_within (struct address_space *placed, const struct mapping *area,
             struct mapping mapping)
{
  mapping.load_start = MAX (mapping.load_start, area->load_start);
  mapping.load_end = MIN (mapping.load_end, area->load_end);
  address_space_map (placed, mapping);
  return mapping.load_start < mapping.load_end;
}

/* Put in PLACED the code of the image of TEXT that falls within AREA, which is
   anonymous.  The recording may have shown only a part of it, namely TEXT.  */
static void
restore (struct perf_files *files, struct address_space *placed,
         const struct mapping *area, struct mapping text, struct diag *diag)
{
  const struct image *image = text.image;
  bool is_moved = show_within (placed, area, text);
  for (size_t i = 0; i < image->segments.n; i++)
    if (image->segments.items[i].executable)
      is_moved |= show_within (placed, area,
                               mapping_of_segment (image, i, text.bias));
  if (is_moved && (*u64_map_at (&files->n_moves, pointer_key (image)))++ == 0)
    diag_note (diag,
               "anonymous memory took the place of code of %s, and is taken "
               "to hold the same code, as when text is moved to huge pages",
               image->path);
}

static bool
fills_huge_pages (const struct mapping *area)
{
  return (area->load_start | area->load_end) % HUGE_PAGE_SIZE == 0;
}

/* Return whether MAPPING, which may be NULL, shows a file.  */
static bool
has_file (const struct mapping *mapping)
{
  return mapping && !perf_files_is_anonymous (mapping->image);
}

void
moved_text_under_anonymous (struct perf_files *files,
                            const struct layout *layout, const char *command,
                            struct address_space *placed, struct diag *diag)
{
  const struct mapping area = placed->mappings.items[0];
  const uint64_t probes[] = { area.load_start - 1, area.load_start,
                              area.load_end - 1, area.load_end };
  for (size_t i = 0; fills_huge_pages (&area) && i < ARRAY_SIZE (probes); i++)
    {
      const struct mapping *near = layout_find (layout, probes[i]);
      if (has_file (near))
        restore (files, placed, &area, *near, diag);
    }
  if (layout->program.image)
    restore (files, placed, &area, layout->program, diag);

  /* If all of the text was moved before the recording began, no record names
     the file.  */
  const struct image_set *images = files->images;
  for (size_t i = 0; command && !layout->program.image && i < images->given.n;
       i++)
    {
      const struct given_image *given = &images->given.items[i];
      if (!given->has_bias && given->image->elf_type == ET_EXEC
          && strncmp (paths_base_name (given->image->path), command,
                      PERF_COMMAND_LENGTH_MAX)
                 == 0)
        restore (files, placed, &area,
                 (struct mapping){ .image = given->image }, diag);
    }

  for (size_t i = 0; i < images->given.n; i++)
    {
      const struct given_image *given = &images->given.items[i];
      for (size_t j = 0;
           given_image_has_address (given) && j < given->image->segments.n;
           j++)
        show_within (placed, &area,
                     mapping_of_segment (given->image, j, given->bias));
    }
}

void
moved_text_before_file (struct perf_files *files, const struct layout *layout,
                        struct address_space *placed, struct diag *diag)
{
  struct mapping text = placed->mappings.items[0];
  const struct mapping *before = layout_find (layout, text.load_start - 1);
  if (before && !has_file (before) && fills_huge_pages (before)
      && before->load_end == text.load_start)
    restore (files, placed, before, text, diag);
}
