/* Ranking the functions of a profile.  */

#include "config.h"

#include "etm2gcda/analysis/hot-functions.h"

#include "gcov-io/support/maps.h"

struct ranking
{
  struct source_set *sources;
  struct hot_functions functions;
  /* The index of each function, by the pointers to its part and its name.  */
  struct index_map index_of;
};

const struct source_scope *
hot_functions_scope (struct source_set *sources,
                     const struct image_profile *part, uint64_t link_addr)
{
  struct diag unheard = { 0 };
  struct source_image *source
      = source_set_open (sources, part->image, NULL, &unheard);
  const struct source_scope *scope = NULL;
  if (source)
    source_find_scope (source, link_addr, &scope, &unheard);
  while (scope && scope->parent)
    scope = scope->parent;
  return scope;
}

/* Return the name of PART's function at LINK_ADDR, or NULL.  */
static const char *
name_at (const struct ranking *ranking, const struct image_profile *part,
         uint64_t link_addr)
{
  if (part->image->kind != IMAGE_ELF)
    return NULL;
  const struct symbol *symbol
      = symbols_function_at (image_symbols (part->image), link_addr);
  if (symbol)
    return symbol->name;
  const struct source_scope *scope
      = hot_functions_scope (ranking->sources, part, link_addr);
  if (!scope)
    return NULL;
  return scope->linkage_name ? scope->linkage_name : scope->function->name;
}

static void
add_weight (struct ranking *ranking, const struct image_profile *part,
            uint64_t link_addr, uint64_t weight)
{
  struct hot_functions *functions = &ranking->functions;
  const char *name = name_at (ranking, part, link_addr);
  size_t index = index_map_intern_pair (&ranking->index_of, pointer_key (part),
                                        pointer_key (name), functions->all.n);
  if (index == functions->all.n)
    VEC_PUSH (&functions->all,
              (struct hot_function){ part, name, link_addr, 0 });
  functions->all.items[index].weight += weight;
  functions->total += weight;
}

static void
add_instructions (struct ranking *ranking, const struct image_profile *part)
{
  if (part->image->kind != IMAGE_ELF)
    {
      if (part->instructions)
        add_weight (ranking, part, 0, part->instructions);
      return;
    }
  for (size_t i = 0; i < part->spans.n; i++)
    {
      const struct profile_range *span = &part->spans.items[i];
      struct insn insn;
      for (uint64_t addr = span->start;
           addr < span->end
           && image_insn (part->image, addr, span->isa, &insn);
           addr += insn.size)
        add_weight (ranking, part, addr, span->count);
    }
}

static void
add_samples (struct ranking *ranking, const struct image_profile *part,
             const struct sample_event *event)
{
  for (size_t i = 0; i < part->sampled.n; i++)
    {
      const struct sampled_counts *counts = part->sampled.items[i];
      const struct pair_map *hits = &counts->tables[SAMPLED_HITS];
      if (counts->event.method == event->method
          && strcmp (counts->event.name, event->name) == 0)
        for (size_t j = 0; j < hits->n; j++)
          add_weight (ranking, part, hits->entries[j].first,
                      hits->entries[j].value);
    }
}

static int
compare_weights (const void *left, const void *right)
{
  const struct hot_function *a = left, *b = right;
  if (a->weight != b->weight)
    return COMPARE (b->weight, a->weight);
  int order = strcmp (a->part->path, b->part->path);
  return order ? order : COMPARE (a->link_addr, b->link_addr);
}

struct hot_functions
hot_functions_rank (const struct profile *profile, struct source_set *sources,
                    const struct sample_event *event)
{
  struct ranking ranking = { .sources = sources };
  for (size_t i = 0; i < profile->images.n; i++)
    if (event)
      add_samples (&ranking, profile->images.items[i], event);
    else
      add_instructions (&ranking, profile->images.items[i]);
  VEC_SORT (&ranking.functions.all, compare_weights);
  index_map_fini (&ranking.index_of);
  return ranking.functions;
}
