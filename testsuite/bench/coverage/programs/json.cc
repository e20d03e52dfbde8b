/* nlohmann/json: parsing, editing, printing, CBOR, and errors that throw.  */

#include <cstdio>

#define JSON_NO_IO
#include <nlohmann/json.hpp>

using nlohmann::json;

static const char text[] = R"({"name": "caf\u00e9\n", "pi": 3.14159, "big": 1e100,
  "list": [1, -2, 70000, null, true, false, {"deep": [[], {}]}], "empty": ""})";

template <typename Action>
static void
attempt (Action action)
{
  try
    {
      action ();
    }
  catch (const json::parse_error &error)
    {
      std::printf ("at byte %d\n", (int) error.byte);
    }
  catch (const json::exception &error)
    {
      std::puts (error.what ());
    }
}

int
main ()
{
  json value = json::parse (text);
  value["list"].push_back ({ { "k", 5 }, { "v", "six" } });
  value["list"].erase (1);
  value["copy"] = value["list"];
  for (const auto &item : value.items ())
    std::printf ("%s: %s\n", item.key ().c_str (), item.value ().type_name ());
  std::puts (value.dump (1).c_str ());
  std::printf ("%d\n", json::from_cbor (json::to_cbor (value)) == value);

  for (const char *bad : { "[1, 2", "{\"a\" 1}", "\"\\ud800\"", "tru", "[01]" })
    attempt ([&] { value = json::parse (bad); });
  attempt ([&] { value.at ("absent"); });
  attempt ([&] { value["name"].get<int> (); });
  attempt ([&] { value.at (json::json_pointer ("/list/99")); });
  return 0;
}
