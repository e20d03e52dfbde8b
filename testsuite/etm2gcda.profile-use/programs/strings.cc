// Loops full of members of std::string, which GCC inlines and has no notes of.

#include <cstdio>
#include <string>

__attribute__ ((noipa)) static std::string
quote (const std::string &word)
{
  return word;
}

extern "C" __attribute__ ((noipa)) void
list (std::string &out, const std::string &indent, int n)
{
  for (int i = 0; i < n; i++)
    {
      std::string word (i * 7 % 23, 'a');
      out += '\n' + indent + quote (word);
      if (i % 3 == 0)
        out += "#";
      out += "key" + quote (word) + std::string (i % 18, 'b') + "=";
    }
}

int
main ()
{
  std::string out;
  for (int i = 0; i < 40; i++)
    list (out, std::string (i % 20, ' '), 9);
  printf ("%zu\n", out.size ());
}
