/* --afdo: the tree as each release of GCC reads it.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/inline-tree/collect.h"
#include "etm2gcda/analysis/inline-tree/duplicate-names.h"
#include "etm2gcda/analysis/inline-tree/line-counts.h"
#include "etm2gcda/analysis/afdo/fit.h"
#include "etm2gcda/analysis/inline-tree/quality.h"
#include "etm2gcda/output/gcc-version.h"
#include "etm2gcda/output/per-image.h"
#include "etm2gcda/source/names.h"
#include "gcov-io/afdo.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* Where the binary does not tell a discriminator that the compiler will ask
     for, this many are written.  It was not tuned.  */
  GUESSED_DISCRIMINATORS = 16
};

struct writer
{
  struct afdo afdo;
  enum discriminator_scheme scheme;
  enum lines_zero zero;
  /* For each function of the tree, its name in AFDO, or 0 if it has none.  */
  uint32_t *names;
};

static uint32_t
name_of (struct writer *writer, const struct tree_function *function)
{
  if (function->whole)
    function = function->whole;
  uint32_t *name = &writer->names[function->index];
  if (*name == 0)
    *name = afdo_add_name (&writer->afdo, function->name, function->file);
  return *name;
}

/* Return the name of VARIANT of FUNCTION, a constructor or destructor.  */
static uint32_t
variant_name (struct writer *writer, const struct tree_function *function,
              enum structor_variant variant)
{
  char *text = structor_rename (function->name, variant);
  uint32_t name = afdo_add_name (&writer->afdo, text, function->file);
  free (text);
  return name;
}

/* Return the name under which GCC looks for FUNCTION's inlined counts.  */
static uint32_t
inlined_name_of (struct writer *writer, const struct tree_function *function)
{
  return function->has_origin
             ? variant_name (writer, function, STRUCTOR_ORIGIN)
             : name_of (writer, function);
}

/* Return whether BODY's counts must go under every likely discriminator.  */
static bool
needs_guesses (const struct writer *writer, const struct tree_body *body)
{
  return writer->scheme != DISCRIMINATOR_NONE && body->function->is_foreign;
}

/* Return the hottest of the N CALLS of BODY that is indirect, or NULL.  */
static const struct tree_call *
hottest_indirect (const struct tree_body *body, const struct tree_call *calls,
                  size_t n)
{
  const struct tree_call *hottest = NULL;
  for (size_t i = 0; i < n; i++)
    if (tree_call_is_indirect (body, &calls[i])
        && (!hottest || calls[i].count > hottest->count))
      hottest = &calls[i];
  return hottest;
}

/* Give POSITION the targets of BODY's calls at LOCATION.  GCC uses them only
   for an indirect call, but optimisation may have made that a direct one.  */
static void
add_targets (struct writer *writer, struct afdo_position *position,
             const struct tree_body *body, struct tree_location location)
{
  size_t n_calls;
  const struct tree_call *calls
      = tree_body_calls_at (body, location, &n_calls);
  const struct tree_call *indirect = hottest_indirect (body, calls, n_calls);
  /* GCC 16 promotes by a callsite wherever it is, unless it has targets.  */
  if (writer->scheme == DISCRIMINATOR_GCC_16
      && (!indirect || indirect->is_inlined))
    return;
  for (size_t i = 0; i < n_calls; i++)
    {
      if (calls[i].count == 0
          || (indirect && !tree_call_is_indirect (body, &calls[i])))
        continue;
      uint32_t name = name_of (writer, calls[i].callee);
      size_t n = position->targets.n;
      if (n > 0 && position->targets.items[n - 1].name == name)
        position->targets.items[n - 1].count += calls[i].count;
      else
        VEC_PUSH (&position->targets,
                  (struct afdo_target){ name, calls[i].count });
    }
}

static void
add_positions (struct writer *writer, struct afdo_body *target,
               const struct tree_body *body)
{
  line_counts lines = { 0 };
  line_counts_for_gcc (&lines, body, writer->zero);
  for (size_t i = 0; i < lines.n; i++)
    {
      struct line_count line = lines.items[i];
      bool is_alone
          = line.location.discriminator == 0
            && (i + 1 == lines.n
                || lines.items[i + 1].location.offset != line.location.offset);
      unsigned copies
          = needs_guesses (writer, body) && is_alone && line.count > 0
                ? GUESSED_DISCRIMINATORS
                : 1;
      for (unsigned copy = 0; copy < copies; copy++)
        add_targets (writer,
                     afdo_add_position (
                         target,
                         afdo_location (line.location.offset,
                                        line.location.discriminator + copy),
                         line.count),
                     body, line.location);
    }
  VEC_FINI (&lines);
}

/* Return how many discriminators, from 0, the call at OFFSET of BODY may have
   had.  The line's rows show most of them; each call starts another.  */
static uint32_t
likely_discriminators (const struct writer *writer,
                       const struct tree_body *body, uint16_t offset)
{
  uint32_t n = needs_guesses (writer, body) ? GUESSED_DISCRIMINATORS : 1;
  for (size_t i = 0; i < body->points.n; i++)
    if (body->points.items[i].location.offset == offset)
      n = MAX (n, body->points.items[i].location.discriminator + 1);
  for (size_t i = 0; i < body->sites.n; i++)
    n += body->sites.items[i].location.offset == offset;
  return MIN (n, 4 * GUESSED_DISCRIMINATORS);
}

/* Ask GCC to inline CALLEE where it calls NAME at LOCATION of TARGET.  It
   needs only a count for that, and finds the rest under the callsite proper.
 */
static void
add_hint (struct afdo_body *target, uint32_t location, uint32_t name,
          const struct tree_body *callee)
{
  afdo_add_position (afdo_add_callsite (target, location, name), 0,
                     callee->entries);
}

/* Add the other keys under which GCC up to 15 may look for SITE of BODY when
   it decides what to inline.  13 to 15 use the discriminator of the call,
   which DWARF does not record.  All use the name in the call, which for a
   constructor is often an alias.  */
static void
add_hints (struct writer *writer, struct afdo_body *target,
           const struct tree_body *body, const struct tree_site *site)
{
  const struct tree_function *callee = site->body->function;
  uint16_t offset = site->location.offset;
  uint32_t n = writer->scheme == DISCRIMINATOR_GCC_13
                   ? likely_discriminators (writer, body, offset)
                   : 1;
  for (uint32_t discriminator = 0; discriminator < n; discriminator++)
    {
      uint32_t location = afdo_location (offset, discriminator);
      if (discriminator > 0 || callee->has_origin)
        add_hint (target, location, name_of (writer, callee), site->body);
      if (structor_variant (callee->name) == STRUCTOR_BASE)
        add_hint (target, location,
                  variant_name (writer, callee, STRUCTOR_COMPLETE),
                  site->body);
    }
}

static void
add_body (struct writer *writer, struct afdo_body *target,
          const struct tree_body *body)
{
  add_positions (writer, target, body);
  for (size_t i = 0; i < body->sites.n; i++)
    {
      const struct tree_site *site = &body->sites.items[i];
      uint32_t name = inlined_name_of (writer, site->body->function);
      uint16_t offset = site->location.offset;
      add_body (writer,
                afdo_add_callsite (
                    target,
                    afdo_location (offset, site->location.discriminator),
                    name),
                site->body);
      if (writer->scheme != DISCRIMINATOR_GCC_16 && site->body->entries > 1)
        add_hints (writer, target, body, site);
    }
}

static void
add_function (struct writer *writer, const struct tree_function *function)
{
  struct afdo_function *target
      = afdo_add_function (&writer->afdo, name_of (writer, function));
  target->head_count = function->body->entries;
  add_body (writer, &target->body, function->body);
}

/* GCC 16 tells functions of one name apart only under the names that LTO
   would give them, and then by their files.  */
static void
name_duplicates (struct writer *writer, const ranked_functions *ranked)
{
  for (size_t i = 0; i < ranked->n; i++)
    if (ranked->items[i].is_duplicate)
      {
        const struct tree_function *function = ranked->items[i].function;
        char *name = xasprintf ("%s.lto_priv.%u", function->name,
                                ranked->items[i].rank);
        writer->names[function->index]
            = afdo_add_name (&writer->afdo, name, function->file);
        free (name);
      }
}

static void
add_functions (struct writer *writer, const struct tree *tree,
               struct diag *diag)
{
  bool has_files = writer->scheme == DISCRIMINATOR_GCC_16;
  ranked_functions ranked = { 0 };
  duplicate_names_rank (&ranked, tree);
  if (has_files)
    name_duplicates (writer, &ranked);
  else
    duplicate_names_report (&ranked, "--afdo", "rename it, or use GCC 16",
                            diag);
  for (size_t i = 0; i < ranked.n; i++)
    if (has_files || ranked.items[i].rank == 0)
      add_function (writer, ranked.items[i].function);
  VEC_FINI (&ranked);
}

/* Return TREE as a file for GCC MAJOR, which the caller frees.  Set *SIZE.  */
static uint8_t *
encode (const struct tree *tree, unsigned major, size_t *size,
        struct diag *diag)
{
  struct writer writer = { .scheme = discriminator_scheme_of_gcc (major) };
  writer.zero = writer.scheme == DISCRIMINATOR_NONE ? LINES_ZERO_BREAKS_LOOPS
                : writer.scheme == DISCRIMINATOR_GCC_13
                    ? LINES_ZERO_IS_READ
                    : LINES_ZERO_IS_UNKNOWN;
  afdo_init (&writer.afdo, afdo_version_for_gcc (major));
  writer.names = xcalloc (tree->functions.n, sizeof *writer.names);
  add_functions (&writer, tree, diag);
  afdo_summarize (&writer.afdo);
  uint8_t *bytes = afdo_write (&writer.afdo, size);
  free (writer.names);
  afdo_fini (&writer.afdo);
  return bytes;
}

/* Say what INLINING the profile PATH asks for, and how a GCC that reads
   discriminators of SCHEME is to be given it.  */
static void
advise (const char *path, enum discriminator_scheme scheme,
        struct fit_inlining inlining, struct diag *diag)
{
  if (inlining.n_calls > 0)
    diag_note (diag,
               "--afdo: it asks GCC to inline %s, which may grow the code "
               "that ran by %.0f%%; --afdo-inline sets the limit",
               counted (inlining.n_calls, "hot call").text, inlining.percent);
  diag_note (diag, "--afdo: rebuild with: gcc -O2 -g -fauto-profile=%s%s",
             strcmp (path, "-") == 0 ? "FILE" : path,
             fit_advised_flags (scheme));
}

static bool
write_afdo (struct output *out, const struct image_profile *part,
            const char *path, struct diag *diag)
{
  struct gcc_version gcc;
  struct source_image *source
      = source_set_open (out->sources, part->image, NULL, diag);
  if (!source || !gcc_version_choose (out, false, &gcc, diag))
    return false;
  struct fit_options options
      = { .reader = discriminator_scheme_of_gcc (gcc.major),
          .inline_percent = out->options->afdo_inline,
          .has_inline_percent = out->options->has_afdo_inline };
  struct tree tree = { 0 };
  struct fit_inlining inlining;
  bool ok = collect_tree (&tree, source, part, options.reader, diag)
            && fit_tree (&tree, source, part, &options, &inlining, diag);
  if (ok)
    {
      quality_report (&tree, part, source, "--afdo", diag);
      size_t size;
      uint8_t *bytes = encode (&tree, gcc.major, &size, diag);
      ok = staging_write (out->staging, path, bytes, size, diag);
      free (bytes);
    }
  if (ok)
    advise (path, options.reader, inlining, diag);
  tree_fini (&tree);
  return ok;
}

bool
output_afdo (struct output *out, const char *path, struct diag *diag)
{
  static const struct per_image_format format = { "--afdo", true, write_afdo };
  return per_image_write (out, &format, path, diag);
}
