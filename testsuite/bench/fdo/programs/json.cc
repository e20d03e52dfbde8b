/* Parse a document with RapidJSON, and write it out again.  */

#include "driver.h"
#include <rapidjson/document.h>
#include <rapidjson/writer.h>

int
main (int argc, char **argv)
{
  int size;
  rapidjson::Document document;
  if (document.Parse ((char *)read_file (argv[argc - 1], &size))
          .HasParseError ())
    return 1;
  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer (text);
  document.Accept (writer);
  fwrite (text.GetString (), 1, text.GetSize (), stdout);
  return 0;
}
