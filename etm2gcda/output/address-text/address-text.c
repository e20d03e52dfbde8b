/* --ranges and --bolt: ranges and branches by address, in the two text forms
   of "simpleperf inject".  Neither needs debug information.  */

#include "config.h"

#include <inttypes.h>
#include <string.h>

#include "etm2gcda/analysis/address-pairs.h"
#include "etm2gcda/output/per-image.h"

enum
{
  /* simpleperf pads every build ID to the size of a SHA-1.  */
  PADDED_BUILD_ID_SIZE = 20
};

/* Return LINK_ADDR as BOLT has it: 0 stands for outside the image.  */
static uint64_t
bolt_addr (uint64_t link_addr)
{
  return link_addr == PROFILE_OUTSIDE ? 0 : link_addr;
}

/* Return LINK_ADDR of IMAGE as simpleperf has it: a file offset, or 0 for
   outside the image.  */
static uint64_t
simpleperf_addr (const struct image *image, uint64_t link_addr)
{
  uint64_t file_offset;
  if (link_addr != PROFILE_OUTSIDE
      && image_file_offset (image, link_addr, &file_offset))
    return file_offset;
  return bolt_addr (link_addr);
}

/* Print the number of PAIRS, which are of IMAGE, and then a line for each.
   BETWEEN parts its two addresses; if that is NULL, only the first is printed.
 */
static void
print_list (FILE *stream, const struct image *image,
            const struct pair_map *pairs, const char *between)
{
  struct pair_map list = { 0 };
  for (size_t i = 0; i < pairs->n; i++)
    {
      const struct pair_entry *pair = &pairs->entries[i];
      *pair_map_at (&list, simpleperf_addr (image, pair->first),
                    simpleperf_addr (image, pair->second))
          += pair->value;
    }
  pair_map_sort (&list);
  fprintf (stream, "%zu\n", list.n);
  for (size_t i = 0; i < list.n; i++)
    {
      fprintf (stream, "%" PRIx64, list.entries[i].first);
      if (between)
        fprintf (stream, "%s%" PRIx64, between, list.entries[i].second);
      fprintf (stream, ":%" PRIu64 "\n", list.entries[i].value);
    }
  pair_map_fini (&list);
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
write_ranges (struct output *out, const struct image_profile *part,
              const char *path, struct diag *diag)
{
  FILE *stream = staging_open (out->staging, path, diag);
  if (!stream)
    return false;
  struct address_pairs pairs;
  address_pairs_init (&pairs, part, RANGES_BY_BLOCK);
  print_list (stream, part->image, &pairs.ranges, "-");
  print_list (stream, part->image, &pairs.hits, NULL);
  print_list (stream, part->image, &pairs.branches, "->");
  print_trailer (stream, part);
  address_pairs_fini (&pairs);
  return true;
}

/* Print a record of KIND for each of PAIRS, with TAIL after its count.  */
static void
print_records (FILE *stream, char kind, const struct pair_map *pairs,
               const char *tail)
{
  for (size_t i = 0; i < pairs->n; i++)
    fprintf (stream, "%c %" PRIx64 " %" PRIx64 " %" PRIu64 "%s\n", kind,
             bolt_addr (pairs->entries[i].first),
             bolt_addr (pairs->entries[i].second), pairs->entries[i].value,
             tail);
}

static bool
write_bolt (struct output *out, const struct image_profile *part,
            const char *path, struct diag *diag)
{
  FILE *stream = staging_open (out->staging, path, diag);
  if (!stream)
    return false;
  struct address_pairs pairs;
  address_pairs_init (&pairs, part, RANGES_JOINED);
  /* BOLT takes either branches or sampled addresses, but not both.  */
  if (pairs.hits.n == 0)
    {
      print_records (stream, 'F', &pairs.ranges, "");
      /* The last field counts mispredictions, which trace does not show.  */
      print_records (stream, 'B', &pairs.branches, " 0");
    }
  for (size_t i = 0; i < pairs.hits.n; i++)
    fprintf (stream, "S %" PRIx64 " %" PRIu64 "\n",
             pairs.hits.entries[i].first, pairs.hits.entries[i].value);
  diag_note (
      diag,
      "--bolt: convert it with%s: perf2bolt --pa%s -p %s -o app.fdata %s",
      pairs.hits.n > 0 ? " BOLT 22, as it has no branches" : "",
      pairs.hits.n > 0 ? " --ba" : "", path, part->image->path);
  address_pairs_fini (&pairs);
  return true;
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
