/* RapidXML: parsing, editing, and errors that throw.  */

#include <cstdio>

#include <rapidxml/rapidxml.hpp>

using namespace rapidxml;

static void
show (const xml_node<> *node, int depth)
{
  std::printf ("%*s%s=%s\n", depth, "", node->name (), node->value ());
  for (auto *a = node->first_attribute (); a; a = a->next_attribute ())
    std::printf ("%*s@%s=%s\n", depth, "", a->name (), a->value ());
  for (auto *child = node->first_node (); child; child = child->next_sibling ())
    show (child, depth + 1);
}

static void
edit (char *text)
{
  xml_document<> document;
  try
    {
      document.parse<parse_full | parse_trim_whitespace> (text);
      xml_node<> *root = document.first_node ("shelf");
      root->append_node (document.clone_node (root->first_node ("book")));
      root->remove_node (root->first_node ());
      root->append_attribute (
          document.allocate_attribute (document.allocate_string ("n"), "2"));
      show (&document, 0);
    }
  catch (const parse_error &error)
    {
      std::puts (error.what ());
    }
}

int
main ()
{
  char good[] = "<?xml version='1.0'?><!-- c --><shelf><empty/>"
                "<book id=\"a&amp;b\"> x &lt; &#233; <![CDATA[<raw>]]></book>"
                "</shelf>";
  char unclosed[] = "<a><b></a>", unquoted[] = "<a b=c/>";
  edit (good);
  edit (unclosed);
  edit (unquoted);
  return 0;
}
