/* --order: the functions that ran, in an order for the linker.  The suffix of
   the file's name chooses its form.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/analysis/order/order.h"
#include "etm2gcda/output/per-image.h"
#include "gcov-io/support/phrase.h"
#include "gcov-io/support/string-table.h"

enum form
{
  FORM_SYMBOLS, /* A symbol on each line, for ld.lld.  */
  FORM_SCRIPT,  /* A linker script that adds to the default one.  */
  FORM_SECTIONS /* The lines of that script which go inside a .text.  */
};

/* Return whether NAME can stand in every form.  A linker would take other
   characters for patterns, comments or commands.  */
static bool
is_plain_name (const char *name)
{
  static const char plain[] = "abcdefghijklmnopqrstuvwxyz"
                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$";
  for (const char *at = name; *at; at++)
    if (!strchr (plain, *at) && (unsigned char)*at <= 0x7f)
      return false;
  return *name != '\0';
}

/* Print the sections that -ffunction-sections may give the function NAME.
   Clang ends the name of a hot one with a dot.  */
static void
print_sections (FILE *stream, const char *name)
{
  fprintf (stream,
           "    *(\".text.%s\" \".text.hot.%s\" \".text.hot.%s.\" "
           "\".text.startup.%s\")\n",
           name, name, name, name);
}

/* Print FUNCTION, one of SYMBOLS, in FORM, but no name that PRINTED has.  A
   section is named after just one alias of its function, so all are listed. */
static void
print_function (FILE *stream, enum form form, const struct symbols *symbols,
                const struct symbol *function, struct string_table *printed)
{
  size_t end
      = count_up_to (VEC_KEYS (&symbols->all, link_addr), function->link_addr);
  for (size_t i = end;
       i-- > 0 && symbols->all.items[i].link_addr == function->link_addr;)
    {
      const struct symbol *alias = &symbols->all.items[i];
      size_t number;
      if (!alias->is_function || !is_plain_name (alias->name)
          || string_table_find (printed, alias->name, &number))
        continue;
      string_table_add (printed, alias->name);
      if (form == FORM_SYMBOLS)
        {
          fprintf (stream, "%s\n", alias->name);
          return;
        }
      print_sections (stream, alias->name);
    }
}

static void
print_order (FILE *stream, enum form form, const struct symbols *symbols,
             const function_order *order)
{
  struct string_table printed = { 0 };
  if (form == FORM_SCRIPT)
    fputs ("SECTIONS\n{\n  .text.ordered :\n  {\n", stream);
  for (size_t i = 0; i < order->n; i++)
    print_function (stream, form, symbols, order->items[i], &printed);
  if (form == FORM_SCRIPT)
    fputs ("  }\n}\nINSERT BEFORE .text;\n", stream);
  string_table_fini (&printed);
}

static bool
write_order (struct output *out, const struct image_profile *part,
             const char *path, enum form form, struct diag *diag)
{
  static const char *const uses[]
      = { [FORM_SYMBOLS]
          = "link with: -fuse-ld=lld -Wl,--symbol-ordering-file=",
          [FORM_SCRIPT] = "link with: -Wl,-T,",
          [FORM_SECTIONS]
          = "put this before *(.text*) in the linker script: INCLUDE " };
  function_order order = { 0 };
  order_functions (&order, part);
  FILE *stream = NULL;
  if (order.n == 0)
    diag_error_in (diag, part->path,
                   "--order needs the symbols of the code that ran; give the "
                   "ELF file, not stripped, with --elf");
  else
    stream = staging_open (out->staging, path, diag);
  if (stream)
    {
      print_order (stream, form, image_symbols (part->image), &order);
      diag_note (diag,
                 "--order: %s ran; compile with -ffunction-sections, and %s%s",
                 counted (order.n, "function").text, uses[form], path);
    }
  VEC_FINI (&order);
  return stream != NULL;
}

static bool
write_symbols (struct output *out, const struct image_profile *part,
               const char *path, struct diag *diag)
{
  return write_order (out, part, path, FORM_SYMBOLS, diag);
}

static bool
write_script (struct output *out, const struct image_profile *part,
              const char *path, struct diag *diag)
{
  return write_order (out, part, path, FORM_SCRIPT, diag);
}

static bool
write_sections (struct output *out, const struct image_profile *part,
                const char *path, struct diag *diag)
{
  return write_order (out, part, path, FORM_SECTIONS, diag);
}

bool
output_order (struct output *out, const char *path, struct diag *diag)
{
  struct per_image_format format
      = { .option = "--order", .write = write_symbols };
  const char *suffix = strrchr (path, '.');
  if (suffix && (strcmp (suffix, ".ld") == 0 || strcmp (suffix, ".lds") == 0))
    format.write = write_script;
  else if (suffix && strcmp (suffix, ".inc") == 0)
    format.write = write_sections;
  return per_image_write (out, &format, path, diag);
}
