/* Rewrite each JSON file as block-style YAML with LibYAML, then rewrite that.
 */

#include "driver.h"
#include <yaml.h>

enum
{
  ROOM = 1 << 20
};

/* Emit the document in SIZE bytes of TEXT to OUT, and return its new size.  */
static size_t
rewrite (const unsigned char *text, size_t size, unsigned char *out)
{
  yaml_parser_t parser;
  yaml_emitter_t emitter;
  size_t written;
  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, text, size);
  yaml_emitter_initialize (&emitter);
  yaml_emitter_set_output_string (&emitter, out, ROOM, &written);
  for (int is_last = 0; !is_last;)
    {
      yaml_event_t event;
      if (!yaml_parser_parse (&parser, &event))
        exit (1);
      is_last = event.type == YAML_STREAM_END_EVENT;
      if (event.type == YAML_SCALAR_EVENT)
        {
          event.data.scalar.style = YAML_ANY_SCALAR_STYLE;
          event.data.scalar.plain_implicit = 1;
        }
      else if (event.type == YAML_MAPPING_START_EVENT)
        event.data.mapping_start.style = YAML_BLOCK_MAPPING_STYLE;
      else if (event.type == YAML_SEQUENCE_START_EVENT)
        event.data.sequence_start.style = YAML_BLOCK_SEQUENCE_STYLE;
      if (!yaml_emitter_emit (&emitter, &event))
        exit (1);
    }
  yaml_parser_delete (&parser);
  yaml_emitter_delete (&emitter);
  return written;
}

int
main (int argc, char **argv)
{
  static unsigned char first[ROOM], second[ROOM];
  for (int i = 1; i < argc; i++)
    {
      int size;
      unsigned char *text = read_file (argv[i], &size);
      size_t n = rewrite (first, rewrite (text, size, first), second);
      fwrite (second, 1, n, stdout);
    }
  return 0;
}
