/* --counts, how often each instruction ran, and --branches, how often each
   conditional branch went each way.  */

#include "config.h"

#include "etm2gcda/output/output.h"

#include <inttypes.h>

#include "etm2gcda/output/object-model.h"

/* Print PATH so that it stays on its line.  */
static void
print_heading (FILE *file, const char *path)
{
  fputs ("# ", file);
  for (; *path; path++)
    fputc (*path == '\n' || *path == '\r' ? '?' : *path, file);
  fputc ('\n', file);
}

static bool
print_span (FILE *file, const struct image_profile *part,
            const struct profile_range *span, struct diag *diag)
{
  struct insn insn = { .size = 4 };
  for (uint64_t addr = span->start; addr < span->end; addr += insn.size)
    {
      /* Only Thumb needs the code to find its instructions.  */
      if (span->isa == ISA_T32
          && !image_insn (part->image, addr, span->isa, &insn))
        return diag_error_in (diag, part->path,
                              "--counts needs the code at 0x%" PRIx64
                              "; give this image with --elf",
                              addr);
      fprintf (file, "0x%" PRIx64 " %" PRIu64 "\n", addr, span->count);
    }
  return true;
}

bool
output_counts (struct output *out, const char *path, struct diag *diag)
{
  if (profile_instructions (out->profile) == 0)
    diag_warn (diag, "--counts is empty, since exact counts need instruction "
                     "trace; --ranges and --html show samples");
  FILE *file = staging_open (out->staging, path, diag);
  for (size_t i = 0; file && i < out->profile->images.n; i++)
    {
      const struct image_profile *part = out->profile->images.items[i];
      if (part->spans.n)
        print_heading (file, part->path);
      for (size_t j = 0; j < part->spans.n; j++)
        if (!print_span (file, part, &part->spans.items[j], diag))
          return false;
    }
  return file != NULL;
}

bool
output_branches (struct output *out, const char *path, struct diag *diag)
{
  const struct object_code *code = output_object_code (out, diag);
  FILE *file = code ? staging_open (out->staging, path, diag) : NULL;
  for (size_t i = 0; file && i < code->images.n; i++)
    {
      const struct object_image *image = &code->images.items[i];
      print_heading (file, image->part->path);
      for (size_t j = 0; j < image->insns.n; j++)
        {
          const struct object_insn *insn = &image->insns.items[j];
          if (insn->kind == OBJECT_INSN_BRANCH)
            fprintf (file, "0x%" PRIx64 " %" PRIu64 " %" PRIu64 "\n",
                     insn->link_addr, insn->passed,
                     insn->count - insn->passed);
        }
    }
  return file != NULL;
}
