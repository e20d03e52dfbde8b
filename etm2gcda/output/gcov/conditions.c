/* --conditions: the decisions of the coverage model, and their summary.  */

#include "config.h"

#include "etm2gcda/output/gcov/conditions.h"

#include <inttypes.h>

#include "gcov-io/support/phrase.h"

enum
{
  FIRST_GCC_WITH_CONDITIONS = 14
};

void
conditions_summarise (const struct coverage *coverage,
                      const struct undecided_outcomes *undecided,
                      json_t *stats, struct diag *diag)
{
  const struct coverage_total *total = &coverage->conditions;
  uint64_t all = coverage_n_all (total);
  uint64_t covered = total->ran[CERTAINTY_OBSERVED];
  const struct
  {
    const char *member;
    uint64_t count;
    const char *reason; /* If this is not NULL, it is noted.  */
  } figures[] = {
    { "total", all, NULL },
    { "covered", covered, NULL },
    { "not_linked", total->all[CERTAINTY_NOT_LINKED], NULL },
    { "undecided", total->all[CERTAINTY_UNDECIDED], NULL },
    { "undecided_by_code", undecided->by_code,
      "terms may have lost their branches; only GCC at -O0 keeps nearly all" },
    { "undecided_by_source", undecided->by_source,
      "a macro hides the decision, or its source is absent or has changed" },
    { "undecided_by_paths", undecided->by_paths,
      "the path through a decision is not known; decode every capture with "
      "--conditions" },
  };

  diag_note (diag,
             "conditions: %" PRIu64 " of %s covered, %.1f%%; %" PRIu64
             " undecided",
             covered, counted (all, "outcome").text, percent (covered, all),
             total->all[CERTAINTY_UNDECIDED]);
  json_t *object = json_object ();
  for (size_t i = 0; i < ARRAY_SIZE (figures); i++)
    {
      json_object_set_new (object, figures[i].member,
                           json_count (figures[i].count));
      if (figures[i].reason && figures[i].count)
        diag_note (diag, "%s undecided because %s",
                   counted (figures[i].count, "outcome").text,
                   figures[i].reason);
    }
  json_object_set_new (json_object_get (stats, "coverage"), "conditions",
                       object);
}

bool
conditions_check_version (const struct coverage *coverage,
                          struct gcc_version version, struct diag *diag)
{
  return !coverage->has_conditions
         || version.major >= FIRST_GCC_WITH_CONDITIONS
         || diag_error (
             diag,
             "--conditions needs the gcov of GCC %d or later, and "
             "these files would be for %u.%u; name the release of a "
             "newer gcov with --gcc, or use --html",
             FIRST_GCC_WITH_CONDITIONS, version.major, version.minor);
}
