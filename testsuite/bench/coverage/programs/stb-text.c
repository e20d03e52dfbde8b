/* Splits C text into tokens with stb_c_lexer, counts them with stb_ds, and
   prints with stb_sprintf.  */

#include <stdio.h>
#include <string.h>

#define STB_C_LEXER_IMPLEMENTATION
#define STB_DS_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#include <stb/stb_c_lexer.h>
#include <stb/stb_ds.h>
#include <stb/stb_sprintf.h>

/* stb_sprintf takes other paths at other alignments, so every build must
   place its text alike.  */
static _Alignas (8) char line[512], format[128], word[64];

static const char text[]
    = "#include <x.h>\n/* a */ int f (int a, char *b) { // c\n"
      "  if (a >= 0x1f && b[0] != '\\n') return a << 2 | 017;\n"
      "  a += 1.5e3; b->c--; a %= 3; a ^= ~a; g (\"s\\t\", a == 2 || !b); }";

#define SHOW(pattern, ...)                                                    \
  (stbsp_snprintf (line, sizeof line, strcpy (format, pattern), __VA_ARGS__), \
   puts (line))

static void
count_words (void)
{
  struct { char *key; int value; } *words = NULL;
  stb_lexer lexer;
  char store[64];

  sh_new_arena (words);
  stb_c_lexer_init (&lexer, text, text + strlen (text), store, sizeof store);
  while (stb_c_lexer_get_token (&lexer))
    if (lexer.token == CLEX_id)
      {
        int seen = shget (words, lexer.string);
        shput (words, lexer.string, seen + 1);
      }
  for (int i = 0; i < shlen (words); i++)
    SHOW ("%-8s|%3d", strcpy (word, words[i].key), words[i].value);
  shfree (words);
}

static void
churn_table (void)
{
  struct { int key, value; } *table = NULL;
  int *list = NULL;

  for (int i = 0; i < 150; i++)
    {
      int key = i * 7919 % 211;
      hmput (table, key, i);
      arrput (list, key);
    }
  for (int i = 0; i < 140; i++)
    (void) hmdel (table, list[i]);
  SHOW ("%d left", (int) hmlen (table));
  hmfree (table);
  arrfree (list);
}

int
main (void)
{
  count_words ();
  churn_table ();
  double x = 1.0 / 8192;
  for (int i = -3; i < 9; i++, x *= -37.5)
    {
      SHOW ("%f %10.3e %g %#.0f %a %$.1f", x, x, x, x, x, x);
      SHOW ("%+d %05u %#x %o %'lld %b %c %*d%%", i, i * i, i, i & 63,
            i * 123456789LL, i & 15, 'k' + i, i, i);
    }
  return 0;
}
