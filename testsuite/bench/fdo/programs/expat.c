/* Parse each document with Expat, and print a hash of what it reports.  */

#include "driver.h"
#include <expat.h>

static unsigned long hash;

static void
start (void *data, const char *name, const char **attributes)
{
  hash = hash * 31 + name[0];
  for (; *attributes; attributes++)
    hash = hash * 31 + **attributes;
}

static void
text (void *data, const char *characters, int n)
{
  hash = hash * 31 + n;
}

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      int size;
      char *document = (char *)read_file (argv[i], &size);
      XML_Parser parser = XML_ParserCreate (NULL);
      XML_SetHashSalt (parser, 1);
      XML_SetStartElementHandler (parser, start);
      XML_SetCharacterDataHandler (parser, text);
      if (XML_Parse (parser, document, size, 1) != XML_STATUS_OK)
        return 1;
      XML_ParserFree (parser);
    }
  printf ("%lx\n", hash);
  return 0;
}
