/* Instructions that GNU as has encoded get the classes that their source
   gives, and the targets that their labels have.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/image/image.h"
#include "testsuite/lib/check.h"

/* Return whether INSN, at a line of the source, is what LINE says.  */
static bool
is_as_said (const struct insn *insn, const char *line,
            const struct symbols *symbols)
{
  static const char *const kinds[]
      = { "plain", "direct", "indirect", "barrier", "wait" };
  char class[64];
  snprintf (class, sizeof class, "// %s%s%s%s\n", kinds[insn->kind],
            insn->is_call ? " call" : "", insn->is_return ? " return" : "",
            insn->is_conditional ? " conditional" : "");
  const char *label = strstr (line, "ahead") ? "ahead" : "back";
  return strcmp (strstr (line, "// "), class) == 0
         && (insn->kind != INSN_DIRECT
             || insn->target == symbols_named (symbols, label)->link_addr);
}

static void
check_isa (enum isa isa, const char *compiler)
{
  char command[512], line[256];
  struct diag diag = { 0 };
  snprintf (command, sizeof command,
            "%s -E -P -C \"$HERE/programs/branches.S\" > source.txt && "
            "%s -nostdlib -Wl,-e0 \"$HERE/programs/branches.S\" -o program",
            compiler, compiler);
  int status = system (command);
  if (WEXITSTATUS (status) == 127)
    {
      printf ("UNSUPPORTED: %s needs a cross compiler\n", isa_name (isa));
      return;
    }
  struct image *image = status ? NULL : image_open_elf ("program", &diag);
  FILE *source = image ? fopen ("source.txt", "r") : NULL;
  if (!source)
    {
      check (isa_name (isa), false);
      image_free (image);
      return;
    }

  struct symbols symbols;
  struct insn insn;
  symbols_init (&symbols, image);
  uint64_t addr = symbols_named (&symbols, "back")->link_addr, last = 0;
  bool ok = true;
  while (fgets (line, sizeof line, source))
    if (strstr (line, " // ") && image_insn (image, addr, isa, &insn))
      {
        if (!is_as_said (&insn, line, &symbols))
          {
            printf ("misread: %s", line);
            ok = false;
          }
        last = addr;
        addr += insn.size;
      }
  check (isa_name (isa),
         ok && last == symbols_named (&symbols, "ahead")->link_addr);
  fclose (source);
  symbols_fini (&symbols);
  image_free (image);
}

int
main (void)
{
  check_isa (ISA_A64, "aarch64-linux-gnu-gcc");
  check_isa (ISA_A32, "arm-none-eabi-gcc -marm -march=armv7ve");
  check_isa (ISA_T32, "arm-none-eabi-gcc -mthumb -march=armv8.1-m.main+mve");
  return 0;
}
