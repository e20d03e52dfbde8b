/* The fuzz target whose input is an ELF file with its debug information.  */

#include "config.h"

#include "etm2gcda/source/source.h"
#include "gcov-io/support/demangle.h"
#include "testsuite/fuzz/targets.h"

static void
check_segments (const struct image *image)
{
  for (size_t i = 1; i < image->segments.n; i++)
    {
      const struct image_segment *before = &image->segments.items[i - 1];
      fuzz_require (before->link_addr + before->size <= before[1].link_addr,
                    "segments are ascending and disjoint");
    }
}

/* Read all of UNIT, and look up each of its rows.  */
static bool
read_unit (struct source_image *source, const struct source_unit *unit,
           struct diag *diag)
{
  if (!source_load_rows (source, unit, diag)
      || !source_load_scopes (source, unit, diag))
    return false;
  for (size_t i = 0; i < unit->rows.n; i++)
    {
      const struct source_row *row = &unit->rows.items[i];
      const struct source_scope *scope;
      fuzz_require (row->file, "a row has a file");
      fuzz_require (i == 0 || row[-1].link_addr <= row->link_addr,
                    "rows are ascending");
      if (!source_find_scope (source, row->link_addr, &scope, diag))
        return false;
    }
  fuzz_require (!unit->rows.n
                    || unit->rows.items[unit->rows.n - 1].end_sequence,
                "the last row ends a sequence");
  return true;
}

static bool
read_debug_information (const struct image *image, struct diag *diag)
{
  struct source_set *set = source_set_new (NULL);
  struct source_image *source = source_set_open (set, image, NULL, diag);
  bool ok = source != NULL;
  for (size_t i = 0; ok && i < source->units.n; i++)
    ok = read_unit (source, source->units.items[i], diag);
  if (ok)
    source_mark_folded (source);
  source_set_free (set);
  return ok;
}

FUZZ_TARGET (elf)
{
  struct diag diag = { 0 };
  fuzz_write_file ("input", data, size);
  struct image *image = image_open_elf ("input", &diag);
  if (image)
    {
      check_segments (image);
      const struct symbols *symbols = image_symbols (image);
      for (size_t i = 0; i < symbols->all.n; i++)
        free (demangle (symbols->all.items[i].name));
    }
  bool ok = image && read_debug_information (image, &diag);
  fuzz_require (ok || diag.message[0], "a failure has a message");
  image_free (image);
  return ok;
}
