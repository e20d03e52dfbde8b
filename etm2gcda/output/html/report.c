/* What the pages of the report share.  */

#include "config.h"

#include "etm2gcda/output/html/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <sha2.h>
#include <unistd.h>

#include "etm2gcda/arch/mnemonic.h"

enum
{
  MAX_STEM = 80, /* Characters of a file's name in the names of its pages.  */
  HASH_DIGITS = 16 /* Hexadecimal digits that tell equal names apart.  */
};

/* Return the deepest folder that holds all of COVERAGE's main sources.  */
static char *
find_root (const struct coverage *coverage)
{
  const char *first = coverage->units.n ? coverage->units.items[0].path : "";
  size_t length = strlen (first);
  for (size_t i = 0; i < coverage->units.n; i++)
    {
      const char *path = coverage->units.items[i].path;
      size_t same = 0;
      while (same < length && path[same] == first[same])
        same++;
      length = same;
    }
  while (length > 0 && first[length - 1] != '/')
    length--;
  return xstrndup (first, length > 1 ? length : 0);
}

/* Return the name of the file PATH in characters that are safe in any file
   system and in a URL.  Case is dropped, since some file systems ignore it. */
static char *
plain_name (const char *path)
{
  char *name = xstrndup (paths_base_name (path), MAX_STEM);
  for (unsigned char *c = (unsigned char *)name; *c; c++)
    *c = *c < 0x80 && (isalnum (*c) || *c == '.' || *c == '-') ? tolower (*c)
                                                               : '_';
  return name;
}

/* Name the pages of each file after it alone, so that links last from one
   report to the next.  Where names clash, add a hash of the path.  */
static void
name_files (struct report *report)
{
  size_t n = report->coverage->files.n, n_root = strlen (report->root);
  struct string_table names = { 0 };
  struct u64_map n_named = { 0 };
  for (size_t i = 0; i < n; i++)
    {
      struct report_file *file = &report->files[i];
      file->file = &report->coverage->files.items[i];
      file->shown = file->file->path;
      if (strncmp (file->shown, report->root, n_root) == 0)
        file->shown += n_root;
      file->stem = plain_name (file->shown);
      ++*u64_map_at (&n_named, string_table_add (&names, file->stem));
    }
  for (struct report_file *file = report->files; file < report->files + n;
       file++)
    if (u64_map_get (&n_named, string_table_add (&names, file->stem)) > 1)
      {
        char hash[SHA256_DIGEST_STRING_LENGTH], *name = file->stem;
        SHA256Data ((const uint8_t *)file->shown, strlen (file->shown), hash);
        file->stem = xasprintf ("%s~%.*s", name, HASH_DIGITS, hash);
        free (name);
      }
  string_table_fini (&names);
  u64_map_fini (&n_named);
}

/* Return the index of the file PATH, as rows spell it, in REPORT's files; or
   their number.  */
static size_t
find_file (struct report *report, const char *path)
{
  const struct coverage *coverage = report->coverage;
  size_t index = index_map_get (&report->file_of, pointer_key (path));
  if (index != NO_INDEX)
    return index;
  char *here = getcwd (NULL, 0), *absolute = paths_join (here, path);
  const struct coverage_file *file = coverage_find_file (coverage, absolute);
  index = file ? (size_t)(file - coverage->files.items) : coverage->files.n;
  index_map_set (&report->file_of, pointer_key (path), index);
  free (absolute);
  free (here);
  return index;
}

/* Disassemble the image NUMBER, and list each instruction under its file.  */
static void
add_image (struct report *report, size_t number)
{
  const struct object_image *image = &report->code->images.items[number];
  const struct image *binary = image->part->image;
  struct mnemonics *mnemonics = mnemonics_new (binary->core_profile == CORE_M);
  report->texts[number] = xcalloc (image->insns.n, sizeof (char *));
  for (size_t i = 0; i < image->insns.n; i++)
    {
      const struct object_insn *insn = &image->insns.items[i];
      size_t size;
      report->texts[number][i] = mnemonics_text (
          mnemonics, insn->isa, insn->link_addr,
          image_bytes (binary, insn->link_addr, &size), insn->size);
      size_t file = insn->file ? find_file (report, insn->file) : NO_INDEX;
      if (file >= report->coverage->files.n)
        continue;
      object_total_count (&report->files[file].total, insn);
      if (insn->line)
        VEC_PUSH (&report->files[file].insns,
                  (struct insn_place){ insn->line, number, i });
    }
  mnemonics_free (mnemonics);
}

static void
add_decisions (struct report *report, const struct coverage_unit *unit)
{
  for (size_t i = 0; i < unit->functions.n; i++)
    for (size_t j = 0; j < unit->functions.items[i].decisions.n; j++)
      {
        const struct coverage_decision *decision
            = &unit->functions.items[i].decisions.items[j];
        size_t file = find_file (report, decision->file);
        if (file < report->coverage->files.n)
          VEC_PUSH (&report->files[file].decisions, decision);
      }
}

static int
compare_places (const void *left, const void *right)
{
  const struct insn_place *a = left, *b = right;
  return a->line != b->line     ? COMPARE (a->line, b->line)
         : a->image != b->image ? COMPARE (a->image, b->image)
                                : COMPARE (a->index, b->index);
}

/* Decisions that are equal in all these fields are printed alike.  */
static int
compare_decisions (const void *left, const void *right)
{
  const struct coverage_decision *a
      = *(const struct coverage_decision *const *)left,
      *b = *(const struct coverage_decision *const *)right;
  const uint64_t keys[][2] = { { a->line, b->line },
                               { a->n_terms, b->n_terms },
                               { a->covered_true, b->covered_true },
                               { a->covered_false, b->covered_false },
                               { a->undecided_true, b->undecided_true },
                               { a->undecided_false, b->undecided_false } };
  for (size_t i = 0; i < ARRAY_SIZE (keys); i++)
    if (keys[i][0] != keys[i][1])
      return COMPARE (keys[i][0], keys[i][1]);
  return 0;
}

void
report_init (struct report *report)
{
  const struct coverage *coverage = report->coverage;
  report->root = find_root (coverage);
  report->files = xcalloc (coverage->files.n, sizeof *report->files);
  report->texts = xcalloc (report->code->images.n, sizeof *report->texts);
  name_files (report);
  for (size_t i = 0; i < report->code->images.n; i++)
    add_image (report, i);
  for (size_t i = 0; i < coverage->units.n; i++)
    add_decisions (report, &coverage->units.items[i]);
  for (size_t i = 0; i < coverage->files.n; i++)
    {
      VEC_SORT (&report->files[i].insns, compare_places);
      VEC_SORT (&report->files[i].decisions, compare_decisions);
    }
}

void
report_fini (struct report *report)
{
  for (size_t i = 0; i < report->coverage->files.n; i++)
    {
      free (report->files[i].stem);
      VEC_FINI (&report->files[i].insns);
      VEC_FINI (&report->files[i].decisions);
    }
  for (size_t i = 0; i < report->code->images.n; i++)
    {
      for (size_t j = 0; j < report->code->images.items[i].insns.n; j++)
        free (report->texts[i][j]);
      free (report->texts[i]);
    }
  free (report->texts);
  free (report->files);
  free (report->root);
  index_map_fini (&report->file_of);
}

const struct report_file *
report_file_of (const struct report *report, const struct object_insn *insn)
{
  size_t index = index_map_get (&report->file_of, pointer_key (insn->file));
  return index < report->coverage->files.n ? &report->files[index] : NULL;
}

struct phrase
report_source_page (const struct report_file *file, size_t number)
{
  return number ? phrase_of ("source%zu-%s.html", number + 1, file->stem)
                : phrase_of ("source-%s.html", file->stem);
}

struct phrase
report_code_page (size_t image, size_t number)
{
  return phrase_of ("code-%zu-%zu.html", image + 1, number + 1);
}

struct phrase
report_line_link (const struct report_file *file, uint32_t line)
{
  return phrase_of ("%s#L%" PRIu32, report_source_page (file, 0).text, line);
}

struct phrase
report_insn_link (const struct report *report, size_t image, size_t index)
{
  return phrase_of (
      "%s#a%" PRIx64, report_code_page (image, index / INSNS_PER_PAGE).text,
      report->code->images.items[image].insns.items[index].link_addr);
}

size_t
report_find_insn (const struct object_image *image, uint64_t link_addr)
{
  size_t n = count_up_to (VEC_KEYS (&image->insns, link_addr), link_addr);
  return n && image->insns.items[n - 1].link_addr == link_addr ? n - 1
                                                               : NO_INDEX;
}

static int
compare_routine_ends (const void *item, const void *key)
{
  const struct object_routine *routine = item;
  return routine->first_insn + routine->n_insns <= *(const size_t *)key ? -1
                                                                        : 0;
}

const struct object_routine *
report_routine_of (const struct object_image *image, size_t index)
{
  return &image->routines.items[VEC_LOWER_BOUND (&image->routines, &index,
                                                 compare_routine_ends)];
}

bool
report_stage (const struct report *report, struct page *page, const char *name,
              struct diag *diag)
{
  return page_end (page, report->out->staging, report->folder, name, diag);
}
