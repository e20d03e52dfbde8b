/* --top: the hottest functions of a trace profile.  A function is a symbol,
   so it has the code that was inlined into it, and not that of its callees. */

#include "config.h"

#include "gcov-dump-ext/top-functions.h"

#include <inttypes.h>
#include <string.h>

#include "gcov-dump-ext/escape.h"
#include "gcov-dump-ext/sources.h"
#include "gcov-io/support/demangle.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* A longer name of an image pushes the rest of its row along.  */
  MAX_IMAGE_COLUMN = 32
};

struct hot_function
{
  const struct image_profile *part;
  const char *name; /* NULL stands for all the code that has no name.  */
  uint64_t link_addr, weight;
};

struct function_table
{
  const struct dump *dump;
  const struct binaries *binaries;
  VEC (struct hot_function) functions;
  /* The index of each function, by the pointers to its part and its name.  */
  struct index_map index_of;
  uint64_t total; /* The sum of all the weights.  */
};

/* Return the out-of-line scope of PART that has LINK_ADDR, or NULL.  */
static const struct source_scope *
scope_at (const struct function_table *table, const struct image_profile *part,
          uint64_t link_addr)
{
  struct diag unheard = { 0 };
  struct source_image *source = source_set_open (table->binaries->sources,
                                                 part->image, NULL, &unheard);
  const struct source_scope *scope = NULL;
  if (source)
    source_find_scope (source, link_addr, &scope, &unheard);
  while (scope && scope->parent)
    scope = scope->parent;
  return scope;
}

/* Return the name of PART's function at LINK_ADDR, or NULL.  A stripped file
   has the names of its local functions only in its debug file.  */
static const char *
name_at (const struct function_table *table, const struct image_profile *part,
         uint64_t link_addr)
{
  const struct symbol *symbol
      = symbols_function_at (image_symbols (part->image), link_addr);
  if (symbol)
    return symbol->name;
  const struct source_scope *scope = scope_at (table, part, link_addr);
  if (!scope)
    return NULL;
  return scope->linkage_name ? scope->linkage_name : scope->function->name;
}

static void
add_weight (struct function_table *table, const struct image_profile *part,
            uint64_t link_addr, uint64_t weight)
{
  const char *name = part->image->kind == IMAGE_ELF
                         ? name_at (table, part, link_addr)
                         : NULL;
  size_t index
      = index_map_intern_pair (&table->index_of, pointer_key (part),
                               pointer_key (name), table->functions.n);
  if (index == table->functions.n)
    VEC_PUSH (&table->functions,
              (struct hot_function){ part, name, link_addr, 0 });
  table->functions.items[index].weight += weight;
  table->total += weight;
}

static void
add_instructions (struct function_table *table,
                  const struct image_profile *part)
{
  if (part->image->kind != IMAGE_ELF)
    {
      if (part->instructions)
        add_weight (table, part, 0, part->instructions);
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
        add_weight (table, part, addr, span->count);
    }
}

static bool
same_event (const struct sample_event *a, const struct sample_event *b)
{
  return a->method == b->method && strcmp (a->name, b->name) == 0;
}

static void
add_samples (struct function_table *table, const struct image_profile *part,
             const struct sample_event *event)
{
  for (size_t i = 0; i < part->sampled.n; i++)
    if (same_event (&part->sampled.items[i]->event, event))
      {
        const struct pair_map *hits
            = &part->sampled.items[i]->tables[SAMPLED_HITS];
        for (size_t h = 0; h < hits->n; h++)
          add_weight (table, part, hits->entries[h].first,
                      hits->entries[h].value);
      }
}

/* Drop the functions whose source --include leaves out.  */
static void
keep_included (struct function_table *table)
{
  size_t kept = 0;
  for (size_t i = 0; i < table->functions.n; i++)
    {
      const struct hot_function *function = &table->functions.items[i];
      const struct source_scope *scope
          = function->name
                ? scope_at (table, function->part, function->link_addr)
                : NULL;
      if (sources_include (table->dump->options,
                           scope ? scope->function->decl_file : NULL))
        table->functions.items[kept++] = *function;
    }
  table->functions.n = kept;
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

static const char *
image_name (const struct hot_function *function)
{
  return paths_base_name (function->part->path);
}

static void
print_row (const struct function_table *table,
           const struct hot_function *function, size_t image_width)
{
  FILE *out = table->dump->out;
  const char *image = image_name (function);
  fprintf (out, "%14" PRIu64 " %7.2f%%  ", function->weight,
           percent (function->weight, table->total));
  escape_name (out, image);
  fprintf (out, "%*s  ",
           (int)(image_width - MIN (strlen (image), image_width)), "");
  char *name = demangle (function->name ? function->name : "[unknown]");
  escape_name (out, name);
  free (name);
  fputc ('\n', out);
}

/* Print the best of TABLE's functions, whose weights are BY something and are
   under the heading COLUMN.  Leave TABLE empty.  */
static void
print_table (struct function_table *table, const char *by, const char *column)
{
  FILE *out = table->dump->out;
  if (table->dump->options->includes.n)
    keep_included (table);
  VEC_SORT (&table->functions, compare_weights);
  size_t n = MIN (table->functions.n, table->dump->options->top);
  size_t width = strlen ("image");
  for (size_t i = 0; i < n; i++)
    width = MAX (width, strlen (image_name (&table->functions.items[i])));
  width = MIN (width, MAX_IMAGE_COLUMN);

  if (table->total)
    {
      escape_name (out, table->dump->name);
      fputs (": hottest functions, by ", out);
      escape_name (out, by);
      fprintf (out, " (%zu of %zu)\n", n, table->functions.n);
      if (n)
        fprintf (out, "%14s    share  %-*s  function\n", column, (int)width,
                 "image");
      for (size_t i = 0; i < n; i++)
        print_row (table, &table->functions.items[i], width);
      fputc ('\n', out);
    }
  VEC_FINI (&table->functions);
  index_map_fini (&table->index_of);
  table->total = 0;
}

/* Print a table for each event that was sampled in any image.  */
static void
print_events (struct function_table *table)
{
  const struct profile *profile = &table->binaries->profile;
  sampled_set events = { 0 };
  for (size_t i = 0; i < profile->images.n; i++)
    for (size_t e = 0; e < profile->images.items[i]->sampled.n; e++)
      sampled_counts_for (&events,
                          profile->images.items[i]->sampled.items[e]->event);
  sampled_set_sort (&events);
  for (size_t e = 0; e < events.n; e++)
    {
      const struct sample_event *event = &events.items[e]->event;
      for (size_t i = 0; i < profile->images.n; i++)
        add_samples (table, profile->images.items[i], event);
      char *by = xasprintf ("sampled %s", event->name);
      print_table (table, by, "events");
      free (by);
    }
  sampled_set_fini (&events);
}

void
top_functions_print (const struct dump *dump, const struct binaries *binaries)
{
  const struct profile *profile = &binaries->profile;
  bool has_elf = false;
  for (size_t i = 0; i < profile->images.n; i++)
    has_elf |= profile->images.items[i]->image->kind == IMAGE_ELF;
  if (!has_elf)
    return;

  struct function_table table = { .dump = dump, .binaries = binaries };
  for (size_t i = 0; i < profile->images.n; i++)
    add_instructions (&table, profile->images.items[i]);
  print_table (&table, "instructions", "instructions");
  print_events (&table);
}
