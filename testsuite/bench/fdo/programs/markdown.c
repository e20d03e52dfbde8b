/* Parse each file with cmark, and render it in three formats.  */

#include "driver.h"
#include <cmark.h>

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      int size;
      char *text = (char *)read_file (argv[i], &size);
      cmark_node *document = cmark_parse_document (text, size, 0);
      fputs (cmark_render_html (document, 0), stdout);
      fputs (cmark_render_xml (document, 0), stdout);
      fputs (cmark_render_commonmark (document, 0, 72), stdout);
      cmark_node_free (document);
    }
  return 0;
}
