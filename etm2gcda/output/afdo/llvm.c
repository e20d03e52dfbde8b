/* --llvm: the tree as LLVM's sample profile, in its text form.  */

#include "config.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "etm2gcda/analysis/inline-tree/collect.h"
#include "etm2gcda/analysis/inline-tree/duplicate-names.h"
#include "etm2gcda/output/afdo/lines.h"
#include "etm2gcda/output/afdo/reshape.h"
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

/* Return the sum of the lines that print_body prints for BODY.  */
static uint64_t
total_count (const struct tree_body *body)
{
  line_counts lines = { 0 };
  lines_largest (&lines, body);
  uint64_t total = 0;
  for (size_t i = 0; i < lines.n; i++)
    total += lines.items[i].count;
  VEC_FINI (&lines);
  for (size_t i = 0; i < body->sites.n; i++)
    if (is_printable_name (body->sites.items[i].body->function->name))
      total += total_count (body->sites.items[i].body);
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

/* Print the targets of BODY's calls at LOCATION.  LLVM adds up repeats.  */
static void
print_targets (FILE *stream, const struct tree_body *body,
               struct tree_location location)
{
  size_t n;
  const struct tree_call *calls = tree_body_calls_at (body, location, &n);
  for (size_t i = 0; i < n; i++)
    if (calls[i].count > 0 && !calls[i].is_inlined
        && is_printable_name (calls[i].callee->name))
      fprintf (stream, " %s:%" PRIu64, calls[i].callee->name, calls[i].count);
}

static void
print_body (FILE *stream, const struct tree_body *body, int depth)
{
  line_counts lines = { 0 };
  lines_largest (&lines, body);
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
               total_count (site->body));
      print_body (stream, site->body, depth + 1);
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
      fprintf (stream, "%s:%" PRIu64 ":%" PRIu64 "\n", function->name,
               total_count (function->body), function->body->entries);
      print_body (stream, function->body, 1);
    }
  VEC_FINI (&ranked);
}

static bool
write_llvm (struct output *out, const struct image_profile *part,
            const char *path, struct diag *diag)
{
  struct tree tree = { 0 };
  FILE *stream = NULL;
  if (collect_tree (&tree, out->sources, part, DISCRIMINATOR_LLVM, diag))
    stream = staging_open (out->staging, path, diag);
  if (stream)
    {
      reshape_merge_parts (&tree);
      tree_drop_doubted (&tree);
      print_tree (stream, &tree, diag);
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
