/* --llvm: the tree as LLVM's sample profile, in its text form.  */

#include "config.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "etm2gcda/analysis/inline-tree/collect.h"
#include "etm2gcda/analysis/inline-tree/duplicate-names.h"
#include "etm2gcda/analysis/inline-tree/line-counts.h"
#include "etm2gcda/analysis/inline-tree/parts.h"
#include "etm2gcda/analysis/inline-tree/quality.h"
#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/output/per-image.h"

/* Return whether the text can hold NAME.  It has no quoting, and its reader
   tells the kinds of line by their first character.  */
static bool
is_printable_name (const char *name)
{
  if (!*name || isdigit ((unsigned char)*name) || strchr ("[#!", *name))
    return false;
  for (; *name; name++)
    if ((unsigned char)*name <= ' ')
      return false;
  return true;
}

/* Return the sum of the lines that print_body prints for BODY.  Put that of
   each body, this one included, in TOTALS.  */
static uint64_t
add_up (struct u64_map *totals, const struct tree_body *body)
{
  line_counts lines = { 0 };
  line_counts_largest (&lines, body);
  uint64_t total = 0;
  for (size_t i = 0; i < lines.n; i++)
    total += lines.items[i].count;
  VEC_FINI (&lines);
  for (size_t i = 0; i < body->sites.n; i++)
    if (is_printable_name (body->sites.items[i].body->function->name))
      total += add_up (totals, body->sites.items[i].body);
  *u64_map_at (totals, pointer_key (body)) = total;
  return total;
}

static void
print_location (FILE *stream, struct tree_location location, int depth)
{
  fprintf (stream, "%*s%u", depth, "", location.offset);
  if (location.discriminator)
    fprintf (stream, ".%" PRIu32, location.discriminator);
  fputs (": ", stream);
}

/* Print the targets of BODY's calls at LOCATION.  The calls are in the order
   of their names.  Of a name that comes twice LLVM keeps only the last count,
   so those are added up here.  */
static void
print_targets (FILE *stream, const struct tree_body *body,
               struct tree_location location)
{
  size_t n;
  const struct tree_call *calls = tree_body_calls_at (body, location, &n);
  uint64_t count = 0;
  for (size_t i = 0; i < n; i++)
    {
      const char *name = calls[i].callee->name;
      count += calls[i].is_inlined ? 0 : calls[i].count;
      if (i + 1 < n && strcmp (name, calls[i + 1].callee->name) == 0)
        continue;
      if (count > 0 && is_printable_name (name))
        fprintf (stream, " %s:%" PRIu64, name, count);
      count = 0;
    }
}

static void
print_body (FILE *stream, const struct u64_map *totals,
            const struct tree_body *body, int depth)
{
  line_counts lines = { 0 };
  line_counts_largest (&lines, body);
  for (size_t i = 0; i < lines.n; i++)
    {
      print_location (stream, lines.items[i].location, depth);
      fprintf (stream, "%" PRIu64, lines.items[i].count);
      print_targets (stream, body, lines.items[i].location);
      fputc ('\n', stream);
    }
  VEC_FINI (&lines);

  for (size_t i = 0; i < body->sites.n; i++)
    {
      const struct tree_site *site = &body->sites.items[i];
      if (!is_printable_name (site->body->function->name))
        continue;
      print_location (stream, site->location, depth);
      fprintf (stream, "%s:%" PRIu64 "\n", site->body->function->name,
               u64_map_get (totals, pointer_key (site->body)));
      print_body (stream, totals, site->body, depth + 1);
    }
}

static void
print_tree (FILE *stream, const struct tree *tree, struct diag *diag)
{
  ranked_functions ranked = { 0 };
  duplicate_names_rank (&ranked, tree);
  duplicate_names_report (&ranked, "--llvm",
                          "build with -funique-internal-linkage-names", diag);
  for (size_t i = 0; i < ranked.n; i++)
    {
      const struct tree_function *function = ranked.items[i].function;
      if (ranked.items[i].rank > 0 || ranked.items[i].weight == 0
          || !is_printable_name (function->name))
        continue;
      struct u64_map totals = { 0 };
      fprintf (stream, "%s:%" PRIu64 ":%" PRIu64 "\n", function->name,
               add_up (&totals, function->body), function->body->entries);
      print_body (stream, &totals, function->body, 1);
      u64_map_fini (&totals);
    }
  VEC_FINI (&ranked);
}

/* Say how Clang is to be given PATH, the profile of PART.  */
static void
advise (const struct image_profile *part, const char *path, struct diag *diag)
{
  struct elf_section probes;
  if (elf_section_named (part->image->elf, ".pseudo_probe_desc", &probes))
    diag_warn (
        diag,
        "--llvm: %s has pseudo-probes, but this profile is by line; build "
        "without -fpseudo-probe-for-profiling, both to trace and to optimise",
        part->path);
  diag_note (diag,
             "--llvm: rebuild with: clang -O2 -g -fdebug-info-for-profiling "
             "-fprofile-sample-use=%s",
             strcmp (path, "-") == 0 ? "FILE" : path);
}

static bool
write_llvm (struct output *out, const struct image_profile *part,
            const char *path, struct diag *diag)
{
  struct source_image *source
      = source_set_open (out->sources, part->image, NULL, diag);
  struct tree tree = { 0 };
  FILE *stream = NULL;
  if (source && collect_tree (&tree, source, part, DISCRIMINATOR_LLVM, diag))
    stream = staging_open (out->staging, path, diag);
  if (stream)
    {
      quality_report (&tree, part, source, "--llvm", diag);
      parts_merge (&tree);
      tree_drop_doubted (&tree);
      print_tree (stream, &tree, diag);
      advise (part, path, diag);
    }
  tree_fini (&tree);
  return stream != NULL;
}

bool
output_llvm (struct output *out, const char *path, struct diag *diag)
{
  static const struct per_image_format format = { "--llvm", true, write_llvm };
  return per_image_write (out, &format, path, diag);
}
