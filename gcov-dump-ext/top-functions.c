/* --top: the hottest functions of a trace profile.  */

#include "config.h"

#include "gcov-dump-ext/top-functions.h"

#include <inttypes.h>
#include <string.h>

#include "etm2gcda/analysis/hot-functions.h"
#include "gcov-dump-ext/escape.h"
#include "gcov-dump-ext/sources.h"
#include "gcov-io/support/demangle.h"
#include "gcov-io/support/phrase.h"

enum
{
  /* A longer name of an image pushes the rest of its row along.  */
  MAX_IMAGE_COLUMN = 32
};

struct function_table
{
  const struct dump *dump;
  struct source_set *sources;
  struct hot_functions functions;
};

/* Drop the functions whose source --include leaves out.  */
static void
keep_included (struct function_table *table)
{
  size_t kept = 0;
  for (size_t i = 0; i < table->functions.all.n; i++)
    {
      const struct hot_function *function = &table->functions.all.items[i];
      const struct source_scope *scope
          = function->name ? hot_functions_scope (
                table->sources, function->part, function->link_addr)
                           : NULL;
      if (sources_include (table->dump->options,
                           scope ? scope->function->decl_file : NULL))
        table->functions.all.items[kept++] = *function;
    }
  table->functions.all.n = kept;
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
           percent (function->weight, table->functions.total));
  escape_name (out, image);
  fprintf (out, "%*s  ",
           (int)(image_width - MIN (strlen (image), image_width)), "");
  char *name = demangle (function->name ? function->name : "[unknown]");
  escape_name (out, name);
  free (name);
  fputc ('\n', out);
}

/* Print the best of TABLE's functions, whose weights are BY something and are
   under the heading COLUMN.  Release them.  */
static void
print_table (struct function_table *table, const char *by, const char *column)
{
  FILE *out = table->dump->out;
  if (table->dump->options->includes.n)
    keep_included (table);
  size_t n = MIN (table->functions.all.n, table->dump->options->top);
  size_t width = strlen ("image");
  for (size_t i = 0; i < n; i++)
    width = MAX (width, strlen (image_name (&table->functions.all.items[i])));
  width = MIN (width, MAX_IMAGE_COLUMN);

  if (table->functions.total)
    {
      escape_name (out, table->dump->name);
      fputs (": hottest functions, by ", out);
      escape_name (out, by);
      fprintf (out, " (%zu of %zu)\n", n, table->functions.all.n);
      if (n)
        fprintf (out, "%14s    share  %-*s  function\n", column, (int)width,
                 "image");
      for (size_t i = 0; i < n; i++)
        print_row (table, &table->functions.all.items[i], width);
      fputc ('\n', out);
    }
  VEC_FINI (&table->functions.all);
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

  struct function_table table
      = { dump, binaries->sources,
          hot_functions_rank (profile, binaries->sources, NULL) };
  print_table (&table, "instructions", "instructions");

  sampled_set events = profile_sampled_events (profile);
  for (size_t i = 0; i < events.n; i++)
    {
      const struct sample_event *event = &events.items[i]->event;
      table.functions = hot_functions_rank (profile, table.sources, event);
      char *by = xasprintf ("sampled %s", event->name);
      print_table (&table, by, "events");
      free (by);
    }
  sampled_set_fini (&events);
}
