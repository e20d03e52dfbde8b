/* The copies of one function in one body.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/function-copy.h"

#include <fnmatch.h>
#include <string.h>

#include "etm2gcda/source/names.h"

struct function_copy
function_copy_of (const struct source_files *files,
                  const struct source_function *function,
                  const struct function_syntax *syntax)
{
  const char *mangled = function->linkage_name;
  return (struct function_copy){
    .files = files,
    .syntax = syntax,
    /* In a mangled name, "I" opens template arguments and "E" closes them.  */
    .is_template
    = strchr (function->name, '<')
      || (mangled && fnmatch ("_ZN*I*E[0-9CD]*", mangled, 0) == 0),
    /* On 32-bit Arm, constructors and destructors return their object.  */
    .returns_void = function->returns_void || function->name[0] == '~'
                    || names_is_structor (mangled)
  };
}

bool
function_copy_is_macro (const struct function_copy *copy,
                        const struct statement_syntax *statement)
{
  return statement->may_be_macro
         && !source_files_is_function (copy->files, &statement->callee);
}
