/* RapidJSON: parsing, editing by pointer, printing, and errors.  */

#include <cstdio>

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/pointer.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

using namespace rapidjson;

int
main ()
{
  Document document;
  document.Parse (R"({"name": "caf\u00e9\n", "pi": 3.14159, "big": 1e100,
    "list": [1, -2, 5000000000, null, true, {"deep": [[], {}]}]})");
  Document::AllocatorType &pool = document.GetAllocator ();
  document["list"].PushBack (Value ("seven", pool), pool).PushBack (0.5, pool);
  document["list"].Erase (document["list"].Begin ());
  document.RemoveMember ("big");
  Pointer ("/new/0/x~1y").Set (document, 42);
  if (const Value *found = Pointer ("/list/1").Get (document))
    std::printf ("%d\n", found->IsInt64 ());
  Value copy (document["list"], pool);
  std::printf ("%d\n", copy == document["list"]);

  StringBuffer buffer;
  PrettyWriter<StringBuffer> writer (buffer);
  document.Accept (writer);
  std::puts (buffer.GetString ());

  static const char *const bad[]
      = { "[1, 2", "{\"a\" 1}", "\"\\ud800\"", "tru", "[1e]" };
  for (const char *text : bad)
    std::puts (GetParseError_En (document.Parse (text).GetParseError ()));
  return 0;
}
