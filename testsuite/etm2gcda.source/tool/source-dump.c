/* Print what etm2gcda/source makes of an ELF file.

     source-dump [-d DEBUG-DIR] [-m OLD=NEW] [-s SYSROOT] MODE FILE

   The modes "lines" and "stacks" read hexadecimal addresses from standard
   input, and answer as "addr2line -a" and "addr2line -afi" do.  The mode
   "units" prints everything but the rows.  The mode "discarded" prints the
   functions and rows that the linker left out, and "folded" the functions that
   share their code.  The mode "checksums" says of each source with code
   whether it is the file that was compiled.  The mode "code" names each
   section of code, and says whether the image has its bytes.  */

#include "config.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "etm2gcda/image/elf-section.h"
#include "etm2gcda/source/source.h"

static const char *
or_unknown (const char *text)
{
  return text && *text ? text : "??";
}

static void
print_place (const char *file, uint32_t line, uint32_t discriminator)
{
  printf ("%s:%" PRIu32, or_unknown (file), line);
  if (discriminator)
    printf (" (discriminator %" PRIu32 ")", discriminator);
  putchar ('\n');
}

static const char *
scope_name (const struct source_scope *scope)
{
  if (!scope)
    return "??";
  return or_unknown (scope->linkage_name ? scope->linkage_name
                                         : scope->function->name);
}

static bool
print_address (struct source_image *source, uint64_t addr, bool with_stack,
               struct diag *diag)
{
  const struct source_row *row;
  const struct source_scope *scope = NULL;
  if (!source_find_row (source, addr, &row, diag)
      || (with_stack && !source_find_scope (source, addr, &scope, diag)))
    return false;
  printf ("0x%" PRIx64 "\n", addr);
  if (with_stack)
    puts (scope_name (scope));
  print_place (row ? row->file : NULL, row ? row->line : 0,
               row ? row->discriminator : 0);
  for (; scope && scope->parent; scope = scope->parent)
    {
      puts (scope_name (scope->parent));
      print_place (scope->call_file, scope->call_line,
                   scope->call_discriminator);
    }
  return true;
}

static void
print_function (const char *kind, const struct source_function *function,
                int indent)
{
  printf ("%*s%s %s %s:%" PRIu32 ":%" PRIu32 "%s%s%s%s\n", indent, "", kind,
          function->name, or_unknown (function->decl_file),
          function->decl_line, function->decl_column,
          function->is_external ? " external" : "",
          function->is_artificial ? " artificial" : "",
          function->returns_void ? " void" : "",
          function->is_noreturn ? " noreturn" : "");
}

static void
print_scope (const struct source_scope *scope, int indent)
{
  print_function (scope->parent ? "inlined" : "function", scope->function,
                  indent);
  indent += 2;
  printf ("%*sentry 0x%" PRIx64 "\n", indent, "", scope->entry_pc);
  if (scope->lists_all_calls)
    printf ("%*sall calls are listed\n", indent, "");
  for (size_t i = 0; i < scope->labels.n; i++)
    printf ("%*slabel %s %" PRIu32 "\n", indent, "",
            or_unknown (scope->labels.items[i].name),
            scope->labels.items[i].line);
  for (size_t i = 0; i < scope->calls.n; i++)
    {
      const struct source_call *call = &scope->calls.items[i];
      printf ("%*s%s %s 0x%" PRIx64 "\n", indent, "",
              call->is_tail_call ? "tail-call" : "call",
              call->callee ? call->callee->name : "??", call->return_addr);
    }
  for (size_t i = 0; i < scope->children.n; i++)
    print_scope (scope->children.items[i], indent);
}

static bool
print_units (struct source_image *source, struct diag *diag)
{
  static const char *const languages[] = { "other", "C", "C++", "assembly" };
  for (size_t i = 0; i < source->units.n; i++)
    {
      const struct source_unit *unit = source->units.items[i];
      unsigned major, minor;
      if (!source_load_rows (source, unit, diag)
          || !source_load_scopes (source, unit, diag))
        return false;
      printf ("unit %s in %s, %s, DWARF %u", unit->path, unit->comp_dir,
              languages[unit->language], unit->dwarf_version);
      if (source_unit_gcc_version (unit, &major, &minor))
        printf (", GCC %u.%u", major, minor);
      puts (source_unit_is_optimised (unit) ? ", optimised" : "");
      for (size_t s = 0; s < unit->scopes.n; s++)
        print_scope (unit->scopes.items[s], 2);
      for (size_t f = 0; f < unit->abstract_functions.n; f++)
        print_function ("abstract", unit->abstract_functions.items[f], 2);
    }
  return true;
}

static void
print_discarded (const struct source_unit *unit)
{
  for (size_t i = 0; i < unit->discarded.n; i++)
    {
      const struct source_discarded *code = &unit->discarded.items[i];
      printf ("function %s", code->function->name);
      for (size_t f = 0; f < code->inlined.n; f++)
        printf (" %s", code->inlined.items[f]->name);
      putchar ('\n');
    }
  for (size_t i = 0; i < unit->discarded_rows.n; i++)
    {
      const struct source_row *row = &unit->discarded_rows.items[i];
      if (!row->end_sequence)
        printf ("row %s:%" PRIu32 "\n", row->file, row->line);
    }
}

static void
print_folded (const struct source_unit *unit)
{
  for (size_t i = 0; i < unit->scopes.n; i++)
    if (unit->scopes.items[i]->is_folded)
      printf ("scope %s\n", unit->scopes.items[i]->function->name);
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    if (unit->abstract_functions.items[i]->is_folded)
      printf ("function %s\n", unit->abstract_functions.items[i]->name);
}

static void
print_checksums (const struct source_unit *unit)
{
  static const char *const words[] = { "unknown", "same", "changed" };
  for (size_t i = 0; i < unit->rows.n; i++)
    {
      const char *path = unit->rows.items[i].file;
      struct diag unheard = { 0 };
      struct whole_file text;
      if ((i > 0 && path == unit->rows.items[i - 1].file)
          || !whole_file_map (&text, path, &unheard))
        continue;
      printf (
          "%s %s\n", paths_base_name (path),
          words[source_unit_file_matches (unit, path, text.data, text.size)]);
      whole_file_fini (&text);
    }
}

static bool
print_each (struct source_image *source,
            void (*print) (const struct source_unit *), struct diag *diag)
{
  source_mark_folded (source);
  for (size_t i = 0; i < source->units.n; i++)
    {
      if (!source_load_scopes (source, source->units.items[i], diag))
        return false;
      print (source->units.items[i]);
    }
  return true;
}

static bool
print_code (const struct image *image)
{
  for (struct elf_section at = { 0 }; elf_section_next (image->elf, &at);)
    if (at.header.sh_flags & SHF_EXECINSTR && at.header.sh_size
        && at.header.sh_type != SHT_NOBITS)
      {
        size_t size;
        uint64_t offset;
        bool is_there
            = image_bytes (image, at.header.sh_addr, &size)
              && size >= at.header.sh_size
              && image_file_offset (image, at.header.sh_addr, &offset)
              && offset == at.header.sh_offset;
        printf ("%s %s\n", at.name, is_there ? "present" : "absent");
      }
  return true;
}

static bool
run (struct source_image *source, const char *mode, struct diag *diag)
{
  if (!strcmp (mode, "units"))
    return print_units (source, diag);
  if (!strcmp (mode, "discarded"))
    return print_each (source, print_discarded, diag);
  if (!strcmp (mode, "folded"))
    return print_each (source, print_folded, diag);
  if (!strcmp (mode, "checksums"))
    return print_each (source, print_checksums, diag);
  if (!strcmp (mode, "code"))
    return print_code (source->image);
  char line[64];
  while (fgets (line, sizeof line, stdin))
    if (!print_address (source, strtoull (line, NULL, 16),
                        !strcmp (mode, "stacks"), diag))
      return false;
  return true;
}

static void
report (void *data, enum diag_level level, const char *message)
{
  (void)data;
  (void)level;
  fprintf (stderr, "warning: %s\n", message);
}

int
main (int argc, char **argv)
{
  struct source_options options = { 0 };
  for (int option; (option = getopt (argc, argv, "d:m:s:")) != -1;)
    if (option == 'd')
      VEC_PUSH (&options.debug_dirs, optarg);
    else if (option == 'm')
      VEC_PUSH (&options.prefix_maps, optarg);
    else
      options.sysroot = optarg;

  struct diag diag = { .report = report, .message = "bad arguments" };
  struct source_set *set = source_set_new (&options);
  struct image *image
      = argc - optind == 2 ? image_open_elf (argv[optind + 1], &diag) : NULL;
  bool absent = false;
  struct source_image *source
      = image ? source_set_open (set, image, &absent, &diag) : NULL;
  bool ok = source && run (source, argv[optind], &diag);
  if (!ok)
    fprintf (stderr, "%s: %s\n", absent ? "absent" : "error", diag.message);
  source_set_free (set);
  image_free (image);
  VEC_FINI (&options.debug_dirs);
  VEC_FINI (&options.prefix_maps);
  return !ok;
}
