/* What a unit's DW_AT_producer says about the compiler that made it.  */

#include "config.h"

#include "etm2gcda/source/compiler.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* If GCC wrote PRODUCER, set COMPILER's release and return true.  GCC writes
   "GNU LANGUAGE MAJOR.MINOR.PATCH SWITCH...".  The language "AS" means the
   assembler of binutils.  */
static bool
parse_gcc_release (struct compiler *compiler, const char *producer)
{
  const char *word = producer;
  if (strncmp (word, "GNU ", strlen ("GNU ")) != 0
      || !strncmp (word, "GNU AS ", strlen ("GNU AS ")))
    return false;
  while ((word = strchr (word, ' ')) && *++word != '-')
    {
      char *end;
      unsigned long number = strtoul (word, &end, 10);
      if (isdigit ((unsigned char)*word) && *end == '.')
        {
          compiler->major = number;
          compiler->minor = strtoul (end + 1, NULL, 10);
          return true;
        }
    }
  return false;
}

static char
parse_level (const char *producer)
{
  const char *level = NULL;
  for (const char *at = producer; (at = strstr (at, " -O")); at++)
    level = at + strlen (" -O");
  if (!level)
    return 0;
  if (!*level || *level == ' ')
    return '1';
  return *level;
}

struct compiler
compiler_parse (const char *producer)
{
  struct compiler compiler = {
    .family = *producer ? COMPILER_OTHER : COMPILER_UNNAMED,
    .is_link_time = strstr (producer, "GNU GIMPLE") != NULL,
    .level = parse_level (producer),
    .writes_notes = strstr (producer, " -ftest-coverage") != NULL,
    .filters_notes = strstr (producer, " -fprofile-exclude-files")
                     || strstr (producer, " -fprofile-filter-files"),
  };
  compiler.lists_switches = compiler.level || strstr (producer, " -g");
  if (parse_gcc_release (&compiler, producer))
    compiler.family = COMPILER_GCC;
  /* armclang says "Component: ARM Compiler 6.16 Tool: armclang".  */
  else if (strcasestr (producer, "clang") || strstr (producer, "LLVM"))
    compiler.family = COMPILER_LLVM;
  return compiler;
}
