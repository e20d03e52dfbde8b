/* TCLAP: parsing command lines, printing the usage, and errors that throw.  */

#include <cstdio>

#include <tclap/CmdLine.h>

using namespace TCLAP;

static void
parse (std::vector<std::string> words)
{
  try
    {
      CmdLine line ("Copies things.", ' ', "1.0");
      std::vector<int> levels = { 1, 2 };
      ValuesConstraint<int> allowed (levels);
      ValueArg<int> level ("l", "level", "How hard", false, 1, &allowed, line);
      SwitchArg force ("f", "force", "Do not ask", line);
      MultiSwitchArg verbose ("v", "verbose", "Say more", line);
      MultiArg<std::string> files ("i", "input", "What", true, "FILE", line);
      line.setExceptionHandling (false);
      line.parse (words);
      std::printf ("%d %d %d %d\n", level.getValue (), force.getValue (),
                   verbose.getValue (), (int) files.getValue ().size ());
      line.getOutput ()->usage (line);
    }
  catch (const ArgException &error)
    {
      std::puts (error.error ().c_str ());
    }
}

int
main ()
{
  parse ({ "copy", "-l", "3" });
  parse ({ "copy" });
  parse ({ "copy", "-fvv", "--level", "2", "-i", "a", "-i", "b" });
  return 0;
}
