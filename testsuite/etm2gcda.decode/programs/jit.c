/* Call code that is in no file, 25 times.  */

#include <string.h>
#include <sys/mman.h>

/* Count the argument down to 0, and return.  */
static const unsigned code[] = { 0x71000400, 0x54ffffe1, 0xd65f03c0 };

int
main (void)
{
  char *page = mmap ((void *) 0x70000000, 4096,
                     PROT_READ | PROT_WRITE | PROT_EXEC,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  memcpy (page, code, sizeof code);
  __builtin___clear_cache (page, page + sizeof code);
  int sum = 0;
  for (int i = 1; i <= 25; i++)
    sum += ((int (*) (int)) page) (i);
  return sum;
}
