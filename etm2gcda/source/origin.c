/* What an entry is in the source.  */

#include "config.h"

#include "etm2gcda/source/origin.h"

#include <string.h>

#include "etm2gcda/source/line-table.h"
#include "etm2gcda/source/names.h"

enum
{
  /* Compilers make chains of three or four; a longer one is a loop.  */
  MAX_CHAIN = 32,

  /* The four values of DW_AT_inline are made of these bits.  */
  INLINE_DONE = 1,
  INLINE_DECLARED = 2
};

/* Move AT along its reference LINK, which is the STEP'th of a chain.  */
static bool
follow (struct dwarf_image *dwarf, struct located_die *at,
        struct die_value link, int step, struct diag *diag)
{
  if (step >= MAX_CHAIN)
    return debug_section_fail (&at->unit->file->sections, DEBUG_INFO,
                               at->die.offset, "the entry is its own origin",
                               diag);
  return dwarf_image_follow (dwarf, at->unit, link, at, diag);
}

/* Set *IS_PLACEHOLDER to whether AT's type is "auto", which a definition
   replaces unless it returns nothing.  */
static bool
has_placeholder_type (struct dwarf_image *dwarf, const struct located_die *at,
                      bool *is_placeholder, struct diag *diag)
{
  struct located_die type;
  *is_placeholder = false;
  if (!is_reference (at->die.at[AT_TYPE]))
    return true;
  if (!dwarf_image_follow (dwarf, at->unit, at->die.at[AT_TYPE], &type, diag))
    return false;
  const char *name = type.die.at[AT_NAME].text;
  *is_placeholder
      = type.die.tag == TAG_UNSPECIFIED_TYPE && name && strstr (name, "auto");
  return true;
}

/* GCC gives the body of a lambda no place in the source.  Give FUNCTION, if it
   is one, that of its class, which AT's object pointer leads to.  */
static bool
place_lambda (struct dwarf_image *dwarf, struct source_function *function,
              const struct located_die *at, struct diag *diag)
{
  if (function->decl_line || !names_is_call_operator (function))
    return true;
  struct located_die type = *at;
  const struct die_value *values = type.die.at;
  struct die_value link = values[AT_OBJECT_POINTER];
  for (int step = 0; is_reference (link) && !values[AT_DECL_LINE].kind; step++)
    {
      if (!follow (dwarf, &type, link, step, diag))
        return false;
      link = values[values[AT_TYPE].kind ? AT_TYPE : AT_ABSTRACT_ORIGIN];
    }
  function->decl_line = values[AT_DECL_LINE].number;
  function->decl_column = values[AT_DECL_COLUMN].number;
  return line_table_file (dwarf, type.unit, values[AT_DECL_FILE],
                          &function->decl_file, diag);
}

/* Add to FUNCTION what AT, the STEP'th of its chain, says and the entries
   before it have not.  */
static bool
inherit (struct dwarf_image *dwarf, struct source_function *function,
         const struct located_die *at, int step, struct diag *diag)
{
  const struct die_value *values = at->die.at;
  if (!function->name)
    function->name = values[AT_NAME].text;
  if (!function->linkage_name)
    function->linkage_name = values[AT_LINKAGE_NAME].text;
  if (!function->decl_line)
    function->decl_line = values[AT_DECL_LINE].number;
  if (!function->decl_column)
    function->decl_column = values[AT_DECL_COLUMN].number;
  function->is_external |= values[AT_EXTERNAL].number != 0;
  function->is_artificial |= values[AT_ARTIFICIAL].number != 0;
  function->is_noreturn |= values[AT_NORETURN].number != 0;
  function->was_inlined |= (values[AT_INLINE].number & INLINE_DONE) != 0;
  function->is_declared_inline
      |= (values[AT_INLINE].number & INLINE_DECLARED) != 0;
  if (function->returns_void && values[AT_TYPE].kind)
    {
      function->returns_void = false;
      if (step > 0
          && !has_placeholder_type (dwarf, at, &function->returns_void, diag))
        return false;
    }
  return function->decl_file
         || line_table_file (dwarf, at->unit, values[AT_DECL_FILE],
                             &function->decl_file, diag);
}

/* Describe AT in *FUNCTION.  AT is left at the end of its chain.  */
static bool
describe (struct dwarf_image *dwarf, struct located_die *at,
          struct source_function *function, struct diag *diag)
{
  *function = (struct source_function){ .returns_void = true };
  for (int step = 0; inherit (dwarf, function, at, step, diag); step++)
    {
      struct die_value link = at->die.at[AT_ABSTRACT_ORIGIN];
      if (!is_reference (link))
        link = at->die.at[AT_SPECIFICATION];
      if (!is_reference (link))
        return place_lambda (dwarf, function, at, diag);
      if (!follow (dwarf, at, link, step, diag))
        break;
    }
  return false;
}

/* Return the function that REFERENCE in UNIT has been seen to be, or NULL.  */
static const struct source_function *
known_function (const struct dwarf_image *dwarf, const struct dwarf_unit *unit,
                struct die_value reference)
{
  const struct dwarf_file *file
      = reference.kind == VALUE_REFERENCE ? unit->file : dwarf->supplement;
  return file ? ptr_map_get (&file->functions, reference.number) : NULL;
}

/* Set *FOUND to the function that AT stands for.  This overwrites AT.  */
static bool
find_function (struct dwarf_image *dwarf, struct located_die *at,
               const struct source_function **found, struct diag *diag)
{
  for (int step = 0; is_reference (at->die.at[AT_ABSTRACT_ORIGIN]); step++)
    {
      struct die_value origin = at->die.at[AT_ABSTRACT_ORIGIN];
      *found = known_function (dwarf, at->unit, origin);
      if (*found)
        return true;
      if (!follow (dwarf, at, origin, step, diag))
        return false;
    }

  struct ptr_map *known = &at->unit->file->functions;
  uint64_t offset = at->die.offset;
  *found = ptr_map_get (known, offset);
  if (*found)
    return true;
  struct source_function function;
  if (!describe (dwarf, at, &function, diag))
    return false;
  if (!function.name)
    function.name = "";
  struct source_function *kept = xmalloc (sizeof *kept);
  *kept = function;
  VEC_PUSH (&dwarf->functions, kept);
  ptr_map_set (known, offset, kept);
  *found = kept;
  return true;
}

bool
origin_function (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                 const struct die *die,
                 const struct source_function **function, struct diag *diag)
{
  struct located_die at = { unit, *die };
  return find_function (dwarf, &at, function, diag);
}

bool
origin_callee (struct dwarf_image *dwarf, struct dwarf_unit *unit,
               struct die_value reference,
               const struct source_function **function, struct diag *diag)
{
  *function = NULL;
  if (!is_reference (reference))
    return true;
  *function = known_function (dwarf, unit, reference);
  struct located_die at;
  return *function
         || (dwarf_image_follow (dwarf, unit, reference, &at, diag)
             && (at.die.tag != TAG_SUBPROGRAM
                 || find_function (dwarf, &at, function, diag)));
}

bool
origin_label (struct dwarf_image *dwarf, struct dwarf_unit *unit,
              const struct die *die, struct source_label *label,
              struct diag *diag)
{
  struct located_die at = { unit, *die };
  struct source_function declared;
  if (!describe (dwarf, &at, &declared, diag))
    return false;
  label->name = declared.name;
  label->file = declared.decl_file;
  label->line = declared.decl_line;
  label->column = declared.decl_column;
  return true;
}
