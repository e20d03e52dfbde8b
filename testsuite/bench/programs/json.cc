// Template-heavy C++: nlohmann's JSON library builds a document, and then
// prints, parses, packs, compares or patches it.

#include <nlohmann/json.hpp>

#include "workload.h"

using nlohmann::json;

static std::string
word ()
{
  static const char *const pieces[]
    = { "ka", "lo", "mi", "ne", "su", "ta", "\n", "\"", "\xc3\xa9", "_" };
  std::string text;
  for (unsigned n = 1 + roll (8); n > 0; n--)
    text += pieces[roll (10)];
  return text;
}

static json
value (int depth)
{
  json made;
  switch (depth > 2 ? 5 + roll (2) : roll (depth > 0 ? 7 : 5))
    {
    case 0:
      return static_cast<int> (roll (1u << roll (31))) - 100;
    case 1:
      return roll (1000000) / 997.0;
    case 2:
    case 3:
      return word ();
    case 4:
      return roll (3) ? json (roll (2) == 1) : json ();
    case 5:
      made = json::array ();
      for (unsigned n = roll (6); n > 0; n--)
        made.push_back (value (depth - 1));
      return made;
    default:
      made = json::object ();
      for (unsigned n = roll (6); n > 0; n--)
        {
          std::string key = word ();
          made[key] = value (depth - 1);
        }
      return made;
    }
}

static unsigned
transform ()
{
  json document = value (4);
  switch (roll (6))
    {
    case 0:
    case 1:
      return json::parse (document.dump (roll (3) - 1)) == document;
    case 2:
      return json::from_cbor (json::to_cbor (document)).size ();
    case 3:
      return json::from_msgpack (json::to_msgpack (document)).size ();
    case 4:
      return document.patch (json::diff (document, value (3))).size ();
    default:
      try
        {
          std::string text = document.flatten ().dump ();
          if (roll (8) == 0)
            text[roll (text.size ())] = '}';
          return json::parse (text).size ();
        }
      catch (const json::exception &error)
        {
          return error.id;
        }
    }
}

int
main (int argc, char **argv)
{
  return workload_main (argc, argv, transform);
}
