/* The names of sampled events.  */

#include "config.h"

#include "etm2gcda/capture/code-sample.h"

size_t
sample_event_name_length (const char *name)
{
  static const char modifiers[] = "ukhIGHpPSDWeb";
  size_t length = strlen (name), stem = length;
  while (stem > 0 && strchr (modifiers, name[stem - 1]))
    stem--;
  if (stem > 1 && name[stem - 1] == ':')
    return stem - 1;
  return stem > 0 && name[stem - 1] == '/' ? stem : length;
}
