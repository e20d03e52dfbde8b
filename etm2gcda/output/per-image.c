/* Choosing the images that get a profile, and naming their files.  */

#include "config.h"

#include "etm2gcda/output/per-image.h"

#include <string.h>

#include "etm2gcda/source/source.h"
#include "gcov-io/support/paths.h"
#include "gcov-io/support/string-table.h"

typedef VEC (const struct image_profile *) part_list;

/* Set *DESCRIBED to whether PART's debug information covers an instruction
   that ran.  If not, leave the reason in DIAG.  Fail if it is unreadable.  */
static bool
check_source (struct output *out, const struct image_profile *part,
              bool *described, struct diag *diag)
{
  bool absent = false;
  struct source_image *source
      = source_set_open (out->sources, part->image, &absent, diag);
  *described = false;
  if (!source)
    return absent;

  for (size_t i = 0; i < part->spans.n && !*described; i++)
    {
      const struct profile_range *span = &part->spans.items[i];
      const struct source_unit *unit = source_find_unit (source, span->start);
      if (!unit)
        unit = source_find_unit (source, span->end - 1);
      *described = unit && unit->language != SOURCE_ASSEMBLY;
    }
  if (!*described)
    diag_error_in (diag, part->path,
                   "none of the code that ran has debug information, so the "
                   "profile would be empty; rebuild it with -g");
  return true;
}

/* Fill CHOSEN with the parts of OUT that get a file of FORMAT.  */
static bool
choose_parts (struct output *out, const struct per_image_format *format,
              part_list *chosen, struct diag *diag)
{
  part_list passed = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < out->profile->images.n; i++)
    {
      const struct image_profile *part = out->profile->images.items[i];
      bool usable = true;
      if (part->spans.n == 0)
        continue;
      /* Even the forms by address need the code: for file offsets, to tell
         returns, and to find the last instruction of a Thumb range.  */
      if (part->image->kind == IMAGE_MISSING)
        usable = diag_error_in (diag, part->path,
                                "%s needs this image; give it with --elf or "
                                "--sysroot",
                                format->option);
      else if (format->needs_source)
        ok = check_source (out, part, &usable, diag);
      VEC_PUSH (usable ? chosen : &passed, part);
    }

  if (ok && chosen->n == 0 && passed.n == 0)
    diag_error (diag,
                "%s: the profile would be empty, because no instruction was "
                "counted; it needs instruction trace, not samples",
                format->option);
  ok = ok && chosen->n > 0;
  for (size_t i = 0; ok && i < passed.n; i++)
    if (passed.items[i]->image->kind == IMAGE_MISSING)
      diag_warn (diag,
                 "%s: %s is left out: it was not found; give it with --elf "
                 "or --sysroot",
                 format->option, passed.items[i]->path);
    else
      diag_note (diag, "%s: %s is left out: what ran has no debug information",
                 format->option, passed.items[i]->path);
  VEC_FINI (&passed);
  return ok;
}

/* Return PATH.NAME for PART, with -2, -3... after it if NAMES has that
   already.  The result belongs to NAMES.  */
static const char *
name_file (struct string_table *names, const char *path,
           const struct image_profile *part)
{
  const char *base = paths_base_name (part->path);
  char *name = xasprintf ("%s.%s", path, base);
  size_t number;
  for (unsigned copy = 2; string_table_find (names, name, &number); copy++)
    {
      free (name);
      name = xasprintf ("%s.%s-%u", path, base, copy);
    }
  const char *result = string_table_intern (names, name);
  free (name);
  return result;
}

static bool
write_several (struct output *out, const struct per_image_format *format,
               const part_list *parts, const char *path, struct diag *diag)
{
  if (strcmp (path, "-") == 0)
    return diag_error (diag,
                       "%s: %zu images ran, and standard output takes one; "
                       "choose it with --image",
                       format->option, parts->n);

  diag_note (diag,
             "%s: %zu images ran, so each gets a file; --image chooses one",
             format->option, parts->n);
  struct string_table names = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < parts->n; i++)
    {
      const char *name = name_file (&names, path, parts->items[i]);
      ok = format->write (out, parts->items[i], name, diag);
      if (ok)
        diag_note (diag, "%s is for %s", name, parts->items[i]->path);
    }
  string_table_fini (&names);
  return ok;
}

bool
per_image_write (struct output *out, const struct per_image_format *format,
                 const char *path, struct diag *diag)
{
  part_list parts = { 0 };
  bool ok = choose_parts (out, format, &parts, diag);
  if (ok && parts.n == 1)
    ok = format->write (out, parts.items[0], path, diag);
  else if (ok)
    ok = write_several (out, format, &parts, path, diag);
  VEC_FINI (&parts);
  return ok;
}
