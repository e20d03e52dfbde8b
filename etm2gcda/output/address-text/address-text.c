/* --ranges and --bolt: ranges and branches by address, in the two text forms
   of "simpleperf inject".  Neither needs debug information.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "etm2gcda/output/per-image.h"

enum
{
  /* simpleperf pads every build ID to the size of a SHA-1.  */
  PADDED_BUILD_ID_SIZE = 20,
  T32_SHORTEST = 2,
  INSN_LONGEST = 4
};

/* Return the address of the last instruction of RANGE.  Thumb code can only
   be read forwards.  */
static uint64_t
last_insn_addr (const struct image *image, const struct profile_range *range)
{
  if (range->isa != ISA_T32)
    return range->end - INSN_LONGEST;
  struct insn insn;
  for (uint64_t addr = range->start; image_insn (image, addr, ISA_T32, &insn);
       addr += insn.size)
    if (addr + insn.size >= range->end)
      return addr;
  return range->end - T32_SHORTEST;
}

/* Return whether the instruction at LINK_ADDR, which ran, is a return.  */
static bool
is_return (const struct image_profile *part, uint64_t link_addr)
{
  size_t span = profile_span_from (part, link_addr);
  struct insn insn;
  return span < part->spans.n
         && image_insn (part->image, link_addr, part->spans.items[span].isa,
                        &insn)
         && insn.is_return;
}

/* Return LINK_ADDR as the text has it; 0 stands for outside the image.  */
static uint64_t
text_addr (const struct image *image, uint64_t link_addr, bool as_file_offset)
{
  uint64_t file_offset;
  if (link_addr == PROFILE_OUTSIDE)
    return 0;
  if (as_file_offset && image_file_offset (image, link_addr, &file_offset))
    return file_offset;
  return link_addr;
}

/* Fill RANGES and BRANCHES, sorted, with PART's pairs of text addresses.  */
static void
gather (const struct image_profile *part, bool as_file_offset,
        struct pair_map *ranges, struct pair_map *branches)
{
  const struct image *image = part->image;
  for (size_t i = 0; i < part->ranges.n; i++)
    {
      const struct profile_range *range = &part->ranges.items[i];
      *pair_map_at (
          ranges, text_addr (image, range->start, as_file_offset),
          text_addr (image, last_insn_addr (image, range), as_file_offset))
          += range->count;
    }
  for (size_t i = 0; i < part->branches.n; i++)
    {
      const struct profile_branch *branch = &part->branches.items[i];
      /* simpleperf gives a return no target.  */
      uint64_t to
          = is_return (part, branch->from) ? PROFILE_OUTSIDE : branch->to;
      *pair_map_at (branches, text_addr (image, branch->from, as_file_offset),
                    text_addr (image, to, as_file_offset))
          += branch->count;
    }
  pair_map_sort (ranges);
  pair_map_sort (branches);
}

/* Print a line for each of PAIRS, in hexadecimal but for the count.  MARKS
   are what goes before, between and after the three numbers.  */
static void
print_pairs (FILE *stream, const struct pair_map *pairs,
             const char *const marks[4])
{
  for (size_t i = 0; i < pairs->n; i++)
    fprintf (stream, "%s%" PRIx64 "%s%" PRIx64 "%s%" PRIu64 "%s\n", marks[0],
             pairs->entries[i].first, marks[1], pairs->entries[i].second,
             marks[2], pairs->entries[i].value, marks[3]);
}

static void
print_trailer (FILE *stream, const struct image_profile *part)
{
  fputs ("// build_id: 0x", stream);
  for (size_t i = 0; i < MAX (part->id.build_id_size, PADDED_BUILD_ID_SIZE);
       i++)
    fprintf (stream, "%02x",
             i < part->id.build_id_size ? part->id.build_id[i] : 0);
  /* A newline in the path would start a record.  */
  fprintf (stream, "\n// %.*s\n\n", (int)strcspn (part->path, "\r\n"),
           part->path);
}

static bool
write_text (struct output *out, const struct image_profile *part,
            const char *path, bool for_bolt, struct diag *diag)
{
  FILE *stream = staging_open (out->staging, path, diag);
  if (!stream)
    return false;

  struct pair_map ranges = { 0 }, branches = { 0 };
  gather (part, !for_bolt, &ranges, &branches);
  if (for_bolt)
    {
      /* The last field counts mispredictions, which trace does not show.  */
      print_pairs (stream, &ranges, (const char *[]){ "F ", " ", " ", "" });
      print_pairs (stream, &branches,
                   (const char *[]){ "B ", " ", " ", " 0" });
    }
  else
    {
      fprintf (stream, "%zu\n", ranges.n);
      print_pairs (stream, &ranges, (const char *[]){ "", "-", ":", "" });
      /* Between the two comes a list of sampled addresses.  */
      fprintf (stream, "0\n%zu\n", branches.n);
      print_pairs (stream, &branches, (const char *[]){ "", "->", ":", "" });
      /* simpleperf ends both forms so, but BOLT refuses comments.  */
      print_trailer (stream, part);
    }
  pair_map_fini (&ranges);
  pair_map_fini (&branches);
  return true;
}

static bool
write_ranges (struct output *out, const struct image_profile *part,
              const char *path, struct diag *diag)
{
  return write_text (out, part, path, false, diag);
}

static bool
write_bolt (struct output *out, const struct image_profile *part,
            const char *path, struct diag *diag)
{
  return write_text (out, part, path, true, diag);
}

bool
output_ranges (struct output *out, const char *path, struct diag *diag)
{
  static const struct per_image_format format
      = { "--ranges", false, write_ranges };
  return per_image_write (out, &format, path, diag);
}

bool
output_bolt (struct output *out, const char *path, struct diag *diag)
{
  static const struct per_image_format format
      = { "--bolt", false, write_bolt };
  return per_image_write (out, &format, path, diag);
}
