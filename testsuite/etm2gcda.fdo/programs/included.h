/* Statements of hot-twin.c's "twin", on lines before that of its name.  */
if (++calls % 4 == 0)
  in_included ();
