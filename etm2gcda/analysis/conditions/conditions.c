/* Add the decisions of each function, and their coverage, to the model.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/conditions.h"

#include "etm2gcda/analysis/conditions/outcomes.h"
#include "etm2gcda/analysis/conditions/recognise.h"

/* The decisions of one out-of-line function.  A decision that a function of
   the model has taken has no row any more.  */
struct scope_decisions
{
  bool is_recognised;
  decision_list list;
};

/* What is known of one image.  */
struct image_decisions
{
  const struct image_with_dwarf *image;
  struct cfg_image *flow; /* This is made when it is first needed.  */
  VEC (struct scope_decisions) scopes;
  struct index_map index_of; /* The key is the pointer of a scope.  */
};

/* A decision of the current function, summed over the copies of that.  */
struct found_decision
{
  struct coverage_decision coverage;
  const struct coverage_line *line;
  enum decision_doubt doubt; /* This is the gravest of any copy.  */
};

struct adder
{
  struct coverage *coverage;
  struct undecided_outcomes *undecided;
  struct image_decisions *images;
  size_t n_images;
  struct expression_files files;
  /* A line's number leads to its index in the current function.  Of lines with
     one number in several files, this has the first.  */
  struct index_map line_of;
  VEC (struct found_decision) found;
  /* The pointer of a line, and a word that tells its decisions apart, lead to
     an index into FOUND.  */
  struct index_map found_of;
};

/* Count the outcomes of DECISION, which is on LINE of FUNCTION, and add it to
   FUNCTION.  Add those that are undecided to *N_UNDECIDED too.  */
static void
add_decision (struct adder *adder, struct coverage_function *function,
              const struct coverage_line *line,
              struct coverage_decision decision, uint64_t *n_undecided)
{
  struct coverage_total *total = &adder->coverage->conditions;
  unsigned undecided = __builtin_popcountll (decision.undecided_true)
                       + __builtin_popcountll (decision.undecided_false);
  total->all[CERTAINTY_UNDECIDED] += undecided;
  total->all[line->certainty == CERTAINTY_NOT_LINKED ? CERTAINTY_NOT_LINKED
                                                     : CERTAINTY_OBSERVED]
      += 2 * decision.n_terms - undecided;
  total->ran[CERTAINTY_OBSERVED]
      += __builtin_popcountll (decision.covered_true)
         + __builtin_popcountll (decision.covered_false);
  *n_undecided += undecided;

  decision.file = line->file;
  decision.line = line->line;
  if (coverage_lists (adder->coverage, line->certainty))
    VEC_PUSH (&function->decisions, decision);
}

static bool
is_changed (const struct adder *adder, const char *path)
{
  const struct coverage_file *file
      = coverage_find_file (adder->coverage, path);
  return file && file->is_changed;
}

/* Give FUNCTION the decisions that the text has on its lines.  If a line may
   have run, nothing tells the outcomes.  */
static void
add_written_decisions (struct adder *adder, struct coverage_function *function)
{
  for (size_t i = 0; i < function->lines.n; i++)
    {
      const struct coverage_line *line = &function->lines.items[i];
      const struct expressions *file
          = expression_files_get (&adder->files, line->file);
      if (!file || is_changed (adder, line->file))
        continue;
      const struct written_decision *all = file->decisions.items;
      for (size_t j
           = count_up_to (VEC_KEYS (&file->decisions, line), line->line - 1);
           j < file->decisions.n && all[j].line == line->line; j++)
        {
          struct coverage_decision decision
              = { .n_terms = MIN (all[j].n_terms, DECISION_MAX_TERMS),
                  .count = line->count };
          if (line->count
              || (line->certainty != CERTAINTY_OBSERVED
                  && line->certainty != CERTAINTY_NOT_LINKED))
            outcomes_doubt_all (&decision);
          add_decision (adder, function, line, decision,
                        &adder->undecided->by_code);
        }
    }
}

/* Return whether ABSOLUTE is PATH, or PATH taken from some folder.  */
static bool
is_same_file (const char *absolute, const char *path)
{
  size_t length = strlen (absolute), tail = strlen (path);
  return length >= tail && strcmp (absolute + length - tail, path) == 0;
}

/* Return the line of ROW in FUNCTION, the current function, or NULL.  */
static const struct coverage_line *
find_line (const struct adder *adder, const struct coverage_function *function,
           const struct source_row *row)
{
  for (size_t i = index_map_get (&adder->line_of, row->line);
       i < function->lines.n; i++)
    if (function->lines.items[i].line == row->line
        && is_same_file (function->lines.items[i].file, row->file))
      return &function->lines.items[i];
  return NULL;
}

/* Return ADDER's count of the undecided outcomes of decisions with DOUBT.  */
static uint64_t *
undecided_for (struct adder *adder, enum decision_doubt doubt)
{
  if (doubt == DOUBT_NONE)
    return &adder->undecided->by_paths;
  return doubt == DOUBT_LOST_TERM || doubt == DOUBT_LOST_GRAPH
             ? &adder->undecided->by_code
             : &adder->undecided->by_source;
}

/* Add OUTCOMES, those of one copy of DECISION, to the current function's sum
   for it on LINE.  A function has several copies if it is always inlined.  */
static void
add_copy (struct adder *adder, const struct coverage_line *line,
          const struct decision *decision, struct coverage_decision outcomes)
{
  uint64_t key
      = (uint64_t)decision->row->column << 32
        | (decision->ordinal * DECISION_MAX_TERMS + outcomes.n_terms - 1);
  size_t index = index_map_intern_pair (&adder->found_of, pointer_key (line),
                                        key, adder->found.n);
  if (index == adder->found.n)
    {
      VEC_PUSH (&adder->found,
                (struct found_decision){ outcomes, line, decision->doubt });
      return;
    }
  struct found_decision *found = &adder->found.items[index];
  struct coverage_decision *sum = &found->coverage;
  found->doubt = MAX (found->doubt, decision->doubt);
  sum->count += outcomes.count;
  sum->covered_true |= outcomes.covered_true;
  sum->covered_false |= outcomes.covered_false;
  sum->undecided_true
      = (sum->undecided_true | outcomes.undecided_true) & ~sum->covered_true;
  sum->undecided_false = (sum->undecided_false | outcomes.undecided_false)
                         & ~sum->covered_false;
}

static int
compare_address (const void *item, const void *key)
{
  return COMPARE (((const struct decision *)item)->branches.items->link_addr,
                  *(const uint64_t *)key);
}

/* Find for FUNCTION those of the decisions in LIST that are on its lines and
   in its RANGE of the image PART.  */
static void
take_decisions (struct adder *adder, struct coverage_function *function,
                const struct coverage_range *range, decision_list *list,
                const struct image_profile *part)
{
  for (size_t i = VEC_LOWER_BOUND (list, &range->start, compare_address);
       i < list->n && list->items[i].branches.items->link_addr < range->end;
       i++)
    {
      struct decision *decision = &list->items[i];
      const struct coverage_line *line
          = decision->row ? find_line (adder, function, decision->row) : NULL;
      if (!line)
        continue;
      if (is_changed (adder, line->file))
        decision->doubt = DOUBT_TEXT;
      add_copy (adder, line, decision, outcomes_of (decision, &part->paths));
      decision->row = NULL;
    }
}

/* Point *FOUND at the decisions of the out-of-line function of IMAGE that
   holds LINK_ADDR, until the next call; or set it to NULL.  */
static bool
find_scope (struct adder *adder, struct image_decisions *image,
            uint64_t link_addr, struct scope_decisions **found,
            struct diag *diag)
{
  const struct source_scope *scope;
  *found = NULL;
  if (!source_find_scope (image->image->source, link_addr, &scope, diag)
      || (scope
          && !source_load_rows (image->image->source, scope->unit, diag)))
    return false;
  if (!scope)
    return true;
  while (scope->parent)
    scope = scope->parent;

  size_t index = index_map_intern (&image->index_of, pointer_key (scope),
                                   image->scopes.n);
  if (index == image->scopes.n)
    {
      struct scope_decisions decisions
          = { recognise_is_possible (scope), { 0 } };
      if (decisions.is_recognised && !image->flow)
        image->flow = cfg_image_new (image->image->part);
      if (decisions.is_recognised)
        recognise_decisions (&decisions.list, image->flow, scope,
                             &adder->files);
      VEC_PUSH (&image->scopes, decisions);
    }
  *found = &image->scopes.items[index];
  return true;
}

static bool
add_function (struct adder *adder, struct coverage_function *function,
              struct diag *diag)
{
  index_map_fini (&adder->line_of);
  index_map_fini (&adder->found_of);
  adder->found.n = 0;
  for (size_t i = 0; i < function->lines.n; i++)
    index_map_intern (&adder->line_of, function->lines.items[i].line, i);

  bool is_recognised = false;
  for (size_t i = 0; i < function->ranges.n; i++)
    for (size_t j = 0; j < adder->n_images; j++)
      {
        const struct coverage_range *range = &function->ranges.items[i];
        const struct image_profile *part = adder->images[j].image->part;
        struct scope_decisions *scope = NULL;
        if (part->image == range->image
            && !find_scope (adder, &adder->images[j], range->start, &scope,
                            diag))
          return false;
        if (scope && scope->is_recognised)
          {
            is_recognised = true;
            take_decisions (adder, function, range, &scope->list, part);
          }
      }
  for (size_t i = 0; i < adder->found.n; i++)
    {
      const struct found_decision *found = &adder->found.items[i];
      add_decision (adder, function, found->line, found->coverage,
                    undecided_for (adder, found->doubt));
    }
  if (!is_recognised)
    add_written_decisions (adder, function);
  return true;
}

static void
image_decisions_fini (struct image_decisions *image)
{
  for (size_t i = 0; i < image->scopes.n; i++)
    decision_list_fini (&image->scopes.items[i].list);
  VEC_FINI (&image->scopes);
  index_map_fini (&image->index_of);
  cfg_image_free (image->flow);
}

bool
conditions_add (struct coverage *coverage,
                const struct image_with_dwarf *images, size_t n_images,
                struct undecided_outcomes *undecided, struct diag *diag)
{
  struct adder adder = { .coverage = coverage,
                         .undecided = undecided,
                         .images = xcalloc (n_images, sizeof *adder.images),
                         .n_images = n_images };
  for (size_t i = 0; i < n_images; i++)
    adder.images[i].image = &images[i];
  *undecided = (struct undecided_outcomes){ 0 };
  coverage->has_conditions = true;

  bool ok = true;
  for (size_t i = 0; i < coverage->units.n; i++)
    for (size_t j = 0; ok && j < coverage->units.items[i].functions.n; j++)
      ok = add_function (&adder, &coverage->units.items[i].functions.items[j],
                         diag);

  for (size_t i = 0; i < n_images; i++)
    image_decisions_fini (&adder.images[i]);
  free (adder.images);
  index_map_fini (&adder.line_of);
  index_map_fini (&adder.found_of);
  VEC_FINI (&adder.found);
  expression_files_fini (&adder.files);
  return ok;
}
