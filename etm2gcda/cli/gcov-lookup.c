/* Find out which gcov the user has.  Its banner reads "gcov (VENDOR) 12.2.0".
 */

#include "config.h"

#include "etm2gcda/cli/gcov-lookup.h"

enum
{
  BANNER_SIZE = 512
};

bool
gcov_lookup (unsigned major, struct gcc_version *version)
{
  char *command = major ? xasprintf ("gcov-%u --version 2>/dev/null", major)
                        : xstrdup ("gcov --version 2>/dev/null");
  FILE *stream = popen (command, "r");
  free (command);
  if (!stream)
    return false;

  char banner[BANNER_SIZE];
  const char *vendor_end
      = fgets (banner, sizeof banner, stream) ? strrchr (banner, ')') : NULL;
  pclose (stream);
  return vendor_end && strncmp (banner, "gcov", strlen ("gcov")) == 0
         && sscanf (vendor_end, ") %3u.%3u", &version->major, &version->minor)
                == 2;
}
