/* Split C source into tokens with stb_c_lexer.  */

#define STB_C_LEXER_IMPLEMENTATION
#include "driver.h"
#include <stb/stb_c_lexer.h>

int
main (int argc, char **argv)
{
  static char store[1 << 16];
  int size;
  char *text = (char *)read_file (argv[argc - 1], &size);
  stb_lexer lexer;
  stb_c_lexer_init (&lexer, text, text + size, store, sizeof store);
  unsigned long hash = 0;
  while (stb_c_lexer_get_token (&lexer))
    hash = hash * 31 + lexer.token;
  printf ("%lx\n", hash);
  return 0;
}
