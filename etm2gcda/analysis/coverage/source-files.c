/* The source files of an image.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/source-files.h"

#include <string.h>

#include "etm2gcda/source/syntax/definitions.h"
#include "gcov-io/support/whole-file.h"

enum
{
  NAME_SIZE = 128,    /* Longer names are cut to fit this.  */
  NAME_LINES_MAX = 4, /* A name with its class takes at most so many lines.  */
  /* An empty macro has markers too, and now and then a jump takes its place.
     A macro with more markers than this for each row of code is empty.  Set by
     an empty assertion macro that had 2 rows of code to 300 markers.  */
  MARKERS_PER_CODE_MAX = 16
};

/* Return the file of PATH, which UNIT names, reading it if it is new.  The
   pointer lasts until the next call.  */
static struct source_file *
file_at (struct source_files *files, const struct source_unit *unit,
         const char *path)
{
  size_t index
      = index_map_intern (&files->file_of, pointer_key (path), files->files.n);
  if (index < files->files.n)
    return &files->files.items[index];

  struct source_file file = { .path = path,
                              .unit = unit,
                              .text = source_texts_get (&files->texts, path) };
  struct diag dropped = { 0 };
  struct whole_file bytes = { 0 };
  if (file.text && whole_file_map (&bytes, path, &dropped))
    {
      enum source_match match
          = source_unit_file_matches (unit, path, bytes.data, bytes.size);
      file.has_checksum = match != SOURCE_MATCH_UNKNOWN;
      file.is_changed = match == SOURCE_MATCH_CHANGED;
    }
  whole_file_fini (&bytes);
  VEC_PUSH (&files->files, file);
  return &files->files.items[index];
}

/* Copy into NAME the identifier that CODE starts with, up to LENGTH bytes.  */
static const char *
copy_name (char name[NAME_SIZE], const char *code, size_t length)
{
  size_t n = 0;
  for (; n < MIN (length, NAME_SIZE - 1)
         && source_text_is_word_character (code[n]);
       n++)
    name[n] = code[n];
  name[n] = '\0';
  return name;
}

/* If ROW is at the name in a call, count it for that name.  The code of a
   macro is all at its name, and so are its markers.  */
static void
note_called_name (struct source_files *files, const struct source_text *text,
                  const struct source_row *row, bool is_marker)
{
  char name[NAME_SIZE];
  const char *code = source_text_at (text, row->line, row->column);
  code += strlen (copy_name (name, code, SIZE_MAX));
  if (!*name || code[strspn (code, " \t")] != '(')
    return;
  size_t number = string_table_add (&files->called_names, name);
  if (number == files->name_rows.n)
    VEC_PUSH (&files->name_rows, (struct name_rows){ 0 });
  files->name_rows.items[number].n_markers += is_marker;
  files->name_rows.items[number].n_code += !is_marker;
}

/* Take in the ROWS of UNIT.  Where a file has no checksum, one row that is not
   at a token shows that it has changed:

       x = 1;             a comment added here moves the next line down,
       if (ready)         so that the row of "if" points into the comment.

   Test: etm2gcda.gcov/changed-sources.sh.  */
static void
add_rows (struct source_files *files, const struct source_unit *unit,
          const source_rows *rows)
{
  struct source_file *file = NULL;
  bool has_markers = unit->compiler.family == COMPILER_GCC
                     && source_unit_is_optimised (unit);
  for (size_t i = 0; i < rows->n; i++)
    {
      const struct source_row *row = &rows->items[i];
      if (row->end_sequence || row->line == 0)
        continue;
      if (!file || file->path != row->file)
        file = file_at (files, unit, row->file);
      if (!file->text || unit->language == SOURCE_ASSEMBLY)
        continue;
      *pair_map_at (&files->code_lines, pointer_key (row->file), row->line)
          = 1;
      if (!file->has_checksum
          && !source_text_has_token (file->text, row->line, row->column))
        file->is_changed = true;
      if (row->column > 0)
        note_called_name (files, file->text, row, has_markers && row->is_stmt);
    }
}

/* Return the number of NAME among the names of functions, adding it if it is
   new.  */
static size_t
add_function_name (struct source_files *files, const char *name, size_t length)
{
  char copy[NAME_SIZE];
  size_t number = string_table_add (&files->function_names,
                                    copy_name (copy, name, length));
  if (number == files->name_uses.n)
    VEC_PUSH (&files->name_uses, (struct name_uses){ 0 });
  return number;
}

/* Where the debug information names a function.  */
enum mention
{
  MENTION_CODELESS,
  MENTION_OUT_OF_LINE,
  MENTION_INLINED,
  MENTION_CALLED
};

/* Take in the MENTION of FUNCTION in UNIT, unless SEEN has it already.
   FUNCTION may be NULL.  */
static void
add_function (struct source_files *files, struct pair_map *seen,
              const struct source_unit *unit,
              const struct source_function *function, enum mention mention)
{
  if (!function
      || (*pair_map_at (seen, pointer_key (function), mention))++ > 0)
    return;
  size_t number = add_function_name (files, function->name, SIZE_MAX);
  struct name_uses *uses = &files->name_uses.items[number];
  uses->is_out_of_line
      |= mention == MENTION_OUT_OF_LINE || mention == MENTION_CALLED;
  uses->is_inlined |= mention == MENTION_INLINED || function->was_inlined;

  if (mention != MENTION_CALLED && function->decl_file
      && file_at (files, unit, function->decl_file)->text)
    *pair_map_at (&files->code_lines, pointer_key (function->decl_file),
                  function->decl_line)
        = 1;
}

static void
add_functions (struct source_files *files, const struct source_unit *unit)
{
  struct pair_map seen = { 0 };
  VEC (const struct source_scope *) pending = { 0 };
  for (size_t i = 0; i < unit->abstract_functions.n; i++)
    add_function (files, &seen, unit, unit->abstract_functions.items[i],
                  MENTION_CODELESS);
  for (size_t i = 0; i < unit->scopes.n; i++)
    VEC_PUSH (&pending, unit->scopes.items[i]);
  while (pending.n > 0)
    {
      const struct source_scope *scope = pending.items[--pending.n];
      for (size_t i = 0; i < scope->children.n; i++)
        VEC_PUSH (&pending, scope->children.items[i]);
      add_function (files, &seen, unit, scope->function,
                    scope->parent ? MENTION_INLINED : MENTION_OUT_OF_LINE);
      for (size_t i = 0; i < scope->calls.n; i++)
        add_function (files, &seen, unit, scope->calls.items[i].callee,
                      MENTION_CALLED);
    }
  VEC_FINI (&pending);
  pair_map_fini (&seen);
}

/* Learn that each condition of FILE with code under it was true.  */
static void
learn_conditions (struct source_files *files, const struct source_file *file)
{
  VEC (const char *) open = { 0 };
  size_t n_learnt = 0; /* So many of OPEN have been learnt.  */
  for (uint32_t line = 1; line <= source_text_lines (file->text); line++)
    {
      const char *code = source_text_at (file->text, line, 0);
      if (*code == '#')
        {
          if (open.n > 0 && strcmp (code, SOURCE_TEXT_IF) != 0)
            open.n--;
          n_learnt = MIN (n_learnt, open.n);
          if (source_text_condition (file->text, line))
            VEC_PUSH (&open, source_text_condition (file->text, line));
        }
      else if (n_learnt < open.n
               && pair_map_get (&files->code_lines, pointer_key (file->path),
                                line))
        while (n_learnt < open.n)
          string_table_add (&files->true_conditions, open.items[n_learnt++]);
    }
  VEC_FINI (&open);
}

/* Return whether the debug information has a line of FOUND, a definition in
   FILE.  */
static bool
is_described (const struct source_files *files, const struct source_file *file,
              const struct text_definition *found)
{
  for (uint32_t line = found->name.line; line <= found->end_line; line++)
    if (pair_map_get (&files->code_lines, pointer_key (file->path), line))
      return true;
  return false;
}

/* Add the functions of FILE that the debug information lacks.  Of a header,
   take only those that are static or inline.  GCC describes an inline one if
   it is used.  */
static void
find_undescribed (struct source_files *files, const struct source_file *file)
{
  const struct source_unit *unit = file->unit;
  bool is_main = file->path == unit->path;
  bool takes_inline = unit->compiler.family != COMPILER_GCC;
  text_definitions all = { 0 };
  if (unit->language == SOURCE_C
      || (unit->language == SOURCE_CXX && (is_main || takes_inline)))
    definitions_find (
        &all, source_files_scan (files, &files->code_lines, file->path, 1, 0));
  for (size_t i = 0; i < all.n; i++)
    {
      const struct text_definition *found = &all.items[i];
      if (!(found->is_inline ? takes_inline : is_main || found->is_static)
          || is_described (files, file, found))
        continue;
      size_t name
          = add_function_name (files, found->name.text, found->name.length);
      VEC_PUSH (&files->undescribed,
                (struct text_function){
                    unit,
                    { .name = files->function_names.strings.items[name],
                      .decl_file = file->path,
                      .decl_line = found->name.line,
                      .decl_column = found->name.column,
                      .returns_void = found->returns_void,
                      .is_declared_inline = found->is_inline } });
    }
  VEC_FINI (&all);
}

void
source_files_init (struct source_files *files,
                   const struct source_unit *const *units, size_t n)
{
  *files = (struct source_files){ 0 };
  for (size_t i = 0; i < n; i++)
    {
      add_rows (files, units[i], &units[i]->rows);
      add_rows (files, units[i], &units[i]->discarded_rows);
      add_functions (files, units[i]);
      file_at (files, units[i], units[i]->path);
    }
  for (size_t i = 0; i < files->files.n; i++)
    if (source_files_text (files, files->files.items[i].path))
      learn_conditions (files, &files->files.items[i]);
  for (size_t i = 0; i < files->files.n; i++)
    find_undescribed (files, &files->files.items[i]);
}

void
source_files_fini (struct source_files *files)
{
  source_texts_fini (&files->texts);
  VEC_FINI (&files->files);
  index_map_fini (&files->file_of);
  pair_map_fini (&files->code_lines);
  string_table_fini (&files->true_conditions);
  string_table_fini (&files->function_names);
  string_table_fini (&files->called_names);
  VEC_FINI (&files->name_rows);
  VEC_FINI (&files->undescribed);
  VEC_FINI (&files->name_uses);
}

const struct source_text *
source_files_text (const struct source_files *files, const char *path)
{
  size_t index = index_map_get (&files->file_of, pointer_key (path));
  return index == NO_INDEX || files->files.items[index].is_changed
             ? NULL
             : files->files.items[index].text;
}

struct scanner
source_files_scan (const struct source_files *files,
                   const struct pair_map *code_lines, const char *path,
                   uint32_t line, uint32_t column)
{
  struct scanner scanner = { .text = source_files_text (files, path),
                             .code_lines = code_lines,
                             .file = path,
                             .true_conditions = &files->true_conditions };
  scanner_start (&scanner, line, column);
  return scanner;
}

/* Return the number of TOKEN in NAMES, or NO_INDEX.  */
static size_t
name_number (const struct string_table *names, const struct token *token)
{
  char name[NAME_SIZE];
  size_t number;
  copy_name (name, token->text, token->length);
  return *name && string_table_find (names, name, &number) ? number : NO_INDEX;
}

bool
source_files_is_function (const struct source_files *files,
                          const struct token *name)
{
  return name_number (&files->function_names, name) != NO_INDEX;
}

bool
source_files_is_out_of_line (const struct source_files *files,
                             const struct token *name)
{
  size_t number = name_number (&files->function_names, name);
  return number != NO_INDEX && files->name_uses.items[number].is_out_of_line
         && !files->name_uses.items[number].is_inlined;
}

bool
source_files_makes_code (const struct source_files *files,
                         const struct token *name)
{
  size_t number = name_number (&files->called_names, name);
  return source_files_is_function (files, name)
         || (number != NO_INDEX
             && files->name_rows.items[number].n_markers
                    < MARKERS_PER_CODE_MAX
                          * files->name_rows.items[number].n_code);
}

/* Return whether TEXT has FUNCTION's name, or a lambda, at its place.  */
static bool
has_name (const struct source_text *text,
          const struct source_function *function)
{
  /* GCC gives the place of the class that stands before a member's name.  */
  for (uint32_t i = 0; i < NAME_LINES_MAX; i++)
    {
      const char *code = source_text_at (text, function->decl_line + i, 0);
      if (memmem (code, strlen (code), function->name,
                  strcspn (function->name, "<( "))
          || (function->is_artificial && strchr (code, '[')))
        return true;
      if (strpbrk (code, "({;"))
        break;
    }
  return false;
}

bool
source_files_has_definition (const struct source_files *files,
                             const struct source_function *function)
{
  const struct source_text *text
      = source_files_text (files, function->decl_file);
  return text
         && (has_name (text, function)
             || expression_is_plain_head (source_files_scan (
                 files, &files->code_lines, function->decl_file,
                 function->decl_line, function->decl_column)));
}
