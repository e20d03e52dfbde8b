/* What a profile lacks, and whether its trace was long enough.  */

#include "config.h"

#include "etm2gcda/analysis/inline-tree/quality.h"

#include "gcov-io/support/phrase.h"

enum
{
  /* It is worth a warning if the profile lacks this percentage of the run.  */
  MISSING_PERCENT = 10,
  /* A trace is too short if more than one in SPARSE_RATIO of its instructions
     are in code that ran just once, or if it has under FEWEST_INSTRUCTIONS.
     Both were set on Lua.  Its first 570,000 instructions have one in 175 and
     win little; its first 5 million have one in 2,000 and win all there is. */
  SPARSE_RATIO = 500,
  FEWEST_INSTRUCTIONS = 1000000
};

/* Return whether SOURCE has a compiled unit for the code at LINK_ADDR.  */
static bool
is_described (const struct source_image *source, uint64_t link_addr)
{
  const struct source_unit *unit = source_find_unit (source, link_addr);
  return unit && unit->language != SOURCE_ASSEMBLY;
}

/* The share of a run that was seen just once estimates the share of the next
   run that will be new (Good and Turing).  */
bool
quality_is_sparse (const struct image_profile *part,
                   const struct source_image *source)
{
  double once = 0, all = 0;
  for (size_t i = 0; i < part->spans.n; i++)
    {
      const struct profile_range *span = &part->spans.items[i];
      if (!is_described (source, span->start))
        continue;
      double bytes = (double)(span->end - span->start);
      all += bytes * (double)span->count;
      once += span->count == 1 ? bytes : 0;
    }
  return once * SPARSE_RATIO > all;
}

/* Return the function of PART that ran the most among those that SOURCE has no
   compiled unit for, or NULL.  */
static const struct symbol *
hottest_undescribed (const struct image_profile *part,
                     const struct source_image *source)
{
  struct u64_map heats = { 0 }; /* From a symbol to the bytes that it ran.  */
  const struct symbol *hottest = NULL;
  for (size_t i = 0; i < part->spans.n; i++)
    {
      const struct profile_range *span = &part->spans.items[i];
      const struct symbol *symbol
          = symbols_function_at (image_symbols (part->image), span->start);
      if (!symbol || is_described (source, span->start))
        continue;
      uint64_t heat = *u64_map_at (&heats, pointer_key (symbol))
          += span->count * (span->end - span->start);
      if (heat > u64_map_get (&heats, pointer_key (hottest)))
        hottest = symbol;
    }
  u64_map_fini (&heats);
  return hottest;
}

static void
warn_of_missing_code (const struct tree *tree,
                      const struct image_profile *part,
                      const struct source_image *source, const char *option,
                      struct diag *diag)
{
  double missing = 100 - percent (tree->instructions, part->instructions);
  if (tree->line_tables_only)
    diag_warn (diag,
               "%s: units such as %s have line tables only, and are left out; "
               "rebuild them with -g or -fdebug-info-for-profiling",
               option, tree->line_tables_only->name);
  if (missing < MISSING_PERCENT)
    return;
  const struct symbol *hottest = hottest_undescribed (part, source);
  diag_warn (diag,
             "%s: %.1f%% of the instructions of %s are in code without debug "
             "information%s%s; if that code is yours, rebuild it with -g",
             option, missing, part->path, hottest ? ", above all " : "",
             hottest ? hottest->name : "");
}

void
quality_report (const struct tree *tree, const struct image_profile *part,
                const struct source_image *source, const char *option,
                struct diag *diag)
{
  diag_note (diag,
             "%s: %.1f%% of the %sinstructions of %s reached the profile",
             option, percent (tree->instructions, part->instructions),
             part->is_estimate ? "estimated " : "", part->path);
  warn_of_missing_code (tree, part, source, option, diag);
  /* Too few samples have a warning of their own.  */
  if (!part->is_estimate
      && (quality_is_sparse (part, source)
          || part->instructions < FEWEST_INSTRUCTIONS))
    diag_warn (
        diag,
        "%s: the capture of %s is too short, at %s, and its profile may "
        "make the program slower; capture for longer, or give several "
        "captures",
        option, part->path, counted (part->instructions, "instruction").text);
}
