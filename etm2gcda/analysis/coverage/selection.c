/* Which source files a coverage report has.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/selection.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "etm2gcda/analysis/path-filter.h"
#include "etm2gcda/source/source.h"

enum
{
  /* So many changed files get a warning each.  */
  CHANGED_NAMED_MAX = 10
};

/* What is known of a file is a set of these.  */
enum state
{
  STATE_KEPT = 1,
  STATE_PRESENT = 2,
  STATE_HAS_LINES = 4,
  STATE_CHANGED = 8
};

void
selection_init (struct selection *selection, const struct path_filter *filter,
                struct string_table *paths)
{
  *selection = (struct selection){ .filter = filter, .paths = paths };
}

void
selection_fini (struct selection *selection)
{
  index_map_fini (&selection->number_of);
  VEC_FINI (&selection->states);
  VEC_FINI (&selection->given);
}

/* Return the number of PATH.  A relative one, as -fdebug-prefix-map leaves, is
   taken from the current folder.  */
static size_t
number_of (struct selection *selection, const char *path)
{
  size_t number = index_map_get (&selection->number_of, pointer_key (path));
  if (number != NO_INDEX)
    return number;

  char *folder = path[0] == '/' ? NULL : getcwd (NULL, 0);
  char *absolute = folder ? xasprintf ("%s/%s", folder, path) : xstrdup (path);
  number = string_table_add (selection->paths, absolute);
  if (number == selection->states.n)
    {
      struct stat status;
      bool present = stat (absolute, &status) == 0 && S_ISREG (status.st_mode);
      bool kept = path_filter_keeps (selection->filter, absolute);
      VEC_PUSH (&selection->given, path);
      VEC_PUSH (&selection->states,
                (kept ? STATE_KEPT : 0) | (present ? STATE_PRESENT : 0));
    }
  free (absolute);
  free (folder);
  index_map_set (&selection->number_of, pointer_key (path), number);
  return number;
}

const char *
selection_absolute (struct selection *selection, const char *path)
{
  size_t number = number_of (selection, path);
  return selection->paths->strings.items[number];
}

bool
selection_keeps (struct selection *selection, const char *path)
{
  size_t number = number_of (selection, path);
  return selection->states.items[number] & STATE_KEPT;
}

bool
selection_is_present (struct selection *selection, const char *path)
{
  size_t number = number_of (selection, path);
  return selection->states.items[number] & STATE_PRESENT;
}

/* Make *PATH absolute, and return whether the report is to have it.  */
static bool
admit (struct selection *selection, const char **path)
{
  size_t number = number_of (selection, *path);
  uint8_t state = selection->states.items[number] |= STATE_HAS_LINES;
  *path = selection->paths->strings.items[number];
  return (state & STATE_KEPT)
         && ((state & STATE_PRESENT) || !selection->drops_absent);
}

bool
selection_wants (struct selection *selection, const char *path)
{
  return admit (selection, &path);
}

void
selection_note_changed (struct selection *selection, const char *path)
{
  size_t number = number_of (selection, path);
  selection->states.items[number] |= STATE_CHANGED;
}

bool
selection_is_changed (struct selection *selection, const char *path)
{
  size_t number = number_of (selection, path);
  return selection->states.items[number] & STATE_CHANGED;
}

bool
selection_apply (struct selection *selection,
                 struct coverage_function *function)
{
  size_t n = 0;
  for (size_t i = 0; i < function->lines.n; i++)
    if (admit (selection, &function->lines.items[i].file))
      function->lines.items[n++] = function->lines.items[i];
  function->lines.n = n;
  if (n == 0)
    return false;

  n = 0;
  for (size_t i = 0; i < function->arcs.n; i++)
    if (admit (selection, &function->arcs.items[i].file))
      function->arcs.items[n++] = function->arcs.items[i];
  function->arcs.n = n;

  /* What remains was brought into the function by an #include.  */
  if (!admit (selection, &function->file))
    {
      function->file = function->lines.items[0].file;
      function->line = function->end_line = function->lines.items[0].line;
    }
  return true;
}

static void
warn_changed (const struct selection *selection, struct diag *diag)
{
  size_t n = 0;
  for (size_t i = 0; i < selection->states.n; i++)
    if (selection->states.items[i]
            == (STATE_KEPT | STATE_PRESENT | STATE_HAS_LINES | STATE_CHANGED)
        && n++ < CHANGED_NAMED_MAX)
      diag_warn (
          diag,
          "%s is not the text that was compiled, so its coverage is "
          "worked out without it and has fewer lines; restore the file, "
          "or find the right one with --prefix-map",
          selection->paths->strings.items[i]);
  if (n > CHANGED_NAMED_MAX)
    diag_warn (diag,
               "%zu source files have changed in all; --stats lists them", n);
}

/* Return whether PATH is a source of a toolchain's C or C++ library, by the
   folders in which those are built.  Few users have them, or want them.  */
static bool
is_toolchain_source (const char *path)
{
  static const char *const folders[]
      = { "/compiler-rt/", "/csu/",      "/glibc",     "/libcxx",
          "/libgcc/",      "/libgloss/", "/libstdc++", "/newlib/",
          "/picolibc",     "/sysdeps/",  "/musl/",     "/libunwind/",
          "/gcc/include/" };
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
    if (strstr (path, folders[i]))
      return true;
  return false;
}

bool
selection_drops_library (struct selection *selection, const char *path)
{
  return selection->drops_absent && is_toolchain_source (path)
         && !selection_is_present (selection, path);
}

size_t
selection_warn (const struct selection *selection, struct diag *diag)
{
  warn_changed (selection, diag);

  /* A linker takes the user's objects before any library, so the first file is
     most likely the user's own.  */
  const char *first = NULL;
  size_t n = 0;
  for (size_t i = 0; i < selection->states.n; i++)
    if (selection->states.items[i] == (STATE_KEPT | STATE_HAS_LINES)
        && !(selection->drops_absent
             && is_toolchain_source (selection->paths->strings.items[i])))
      {
        const char *path = selection->given.items[i];
        if (n++ == 0
            || (is_toolchain_source (first) && !is_toolchain_source (path)))
          first = path;
      }
  if (n == 0)
    return 0;

  const char *are = n == 1 ? " is" : "s are";
  if (selection->drops_absent)
    diag_warn (diag,
               "%zu source file%s absent and left out of the coverage, such "
               "as %s; find them with --prefix-map, or choose the files with "
               "--include",
               n, are, first);
  else
    diag_warn (diag,
               "%zu source file%s absent, such as %s; an HTML report needs "
               "them, so find them with --prefix-map or drop them with "
               "--exclude",
               n, are, first);
  return n;
}
