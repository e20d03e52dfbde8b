/* newlib's regular expressions and wildcards.  */

#include <stdio.h>
#include <stdlib.h>

#include <fnmatch.h>
#include <regex.h>

/* The sources ask these of the locale.  */
int __collate_load_error = 1;

int
__collate_range_cmp (int a, int b)
{
  return a - b;
}

/* glibc lacks this.  */
void *
reallocf (void *block, size_t size)
{
  return realloc (block, size);
}

static void
try_pattern (const char *pattern, int flags, const char *text)
{
  regex_t compiled;
  regmatch_t found[3];
  char message[80];
  int status = regcomp (&compiled, pattern, flags);
  if (status != 0)
    {
      regerror (status, &compiled, message, sizeof message);
      puts (message);
      return;
    }
  if (regexec (&compiled, text, 3, found, 0) == 0)
    printf ("%d %d\n", (int) found[0].rm_so, (int) found[1].rm_eo);
  regfree (&compiled);
}

int
main (void)
{
  try_pattern ("^([a-z]+)@(mail|post)\\.org$", REG_EXTENDED, "ann@post.org");
  try_pattern ("[[:digit:]]{2,4}-x?", REG_EXTENDED | REG_ICASE, "a 123-X");
  try_pattern ("\\(ab*\\)c\\1", 0, "xabbcabb");
  try_pattern ("needle.*", REG_NEWLINE, "hay\nneedle in\nhay");
  try_pattern ("[^x]y", REG_EXTENDED, "xy");
  try_pattern ("(open", REG_EXTENDED, "");
  try_pattern ("a{3,1}", REG_EXTENDED, "");
  printf ("%d %d %d\n", fnmatch ("*.[ch]", "main.c", 0),
          fnmatch ("src/*/?.o", "src/a/b/c.o", FNM_PATHNAME),
          fnmatch ("[!a-m]*", ".x", FNM_PERIOD));
  return 0;
}
