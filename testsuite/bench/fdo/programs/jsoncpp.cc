/* Parse each document with JsonCpp, and print it.  */

#include "driver.h"
#include <json/json.h>

int
main (int argc, char **argv)
{
  std::unique_ptr<Json::CharReader> reader (
      Json::CharReaderBuilder ().newCharReader ());
  for (int i = 1; i < argc; i++)
    {
      int size;
      char *text = (char *)read_file (argv[i], &size);
      Json::Value root;
      if (!reader->parse (text, text + size, &root, nullptr))
        return 1;
      puts (Json::writeString (Json::StreamWriterBuilder (), root).c_str ());
    }
  return 0;
}
