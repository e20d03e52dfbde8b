/* The map from addresses to lines that a trace profile keeps for an image. */

#include "config.h"

#include "etm2gcda/analysis/line-map.h"

struct mapper
{
  const struct image_profile *part;
  /* The first N_STORED came from profiles, and are sorted by their starts.
     The rest are from DWARF.  */
  VEC (struct stored_row) rows;
  size_t n_stored;
  struct source_set *sources;
  struct source_image *source; /* This is NULL until it is needed.  */
  bool *is_mapped; /* Whether each of SOURCE's units has been mapped.  */
  bool failed;     /* SOURCE could not be opened.  */
  struct diag *diag;
};

static int
compare_starts (const void *a, const void *b)
{
  const struct stored_row *x = a, *y = b;
  return COMPARE (x->start, y->start);
}

/* Return the count of PART's most executed instruction in [START, END).  */
static uint64_t
highest_count (const struct image_profile *part, uint64_t start, uint64_t end)
{
  uint64_t count = 0;
  for (size_t i = profile_span_from (part, start);
       i < part->spans.n && part->spans.items[i].start < end; i++)
    count = MAX (count, part->spans.items[i].count);
  return count;
}

static bool
was_sampled (const struct image_profile *part, uint64_t start, uint64_t end)
{
  const struct pair_map *samples = &part->samples;
  size_t after
      = count_up_to (samples->entries, samples->n, sizeof *samples->entries,
                     offsetof (struct pair_entry, first), end - 1);
  return after > 0 && samples->entries[after - 1].first >= start;
}

/* Set *JOINED to the next range of UNIT's code that has one place in the
   source, from row *INDEX on, and move *INDEX past it.  */
static bool
next_joined_row (const struct source_unit *unit, size_t *index,
                 struct stored_row *joined)
{
  bool found = false;
  for (; *index + 1 < unit->rows.n; ++*index)
    {
      const struct source_row *row = &unit->rows.items[*index];
      if (row->end_sequence || !row->line
          || row->link_addr == row[1].link_addr)
        continue;
      if (!found)
        *joined = (struct stored_row){
          .start = row->link_addr,
          .file = row->file,
          .line = row->line,
          .discriminator = row->discriminator,
          .flags = row->is_stmt ? TRACE_ROW_IS_STMT : 0,
        };
      else if (row->link_addr != joined->end || row->file != joined->file
               || row->line != joined->line
               || row->discriminator != joined->discriminator)
        break;
      joined->end = row[1].link_addr;
      found = true;
    }
  return found;
}

/* Return the last stored row that starts by LINK_ADDR, or NULL.  */
static const struct stored_row *
stored_row_from (const struct mapper *mapper, uint64_t link_addr)
{
  const struct stored_row *rows = mapper->rows.items;
  size_t after = count_up_to (rows, mapper->n_stored, sizeof *rows,
                              offsetof (struct stored_row, start), link_addr);
  return after ? &rows[after - 1] : NULL;
}

static void
map_unit (struct mapper *mapper, const struct source_unit *unit)
{
  const struct image_profile *part = mapper->part;
  struct pair_map lines = { 0 };
  struct stored_row row;
  for (size_t i = 0; next_joined_row (unit, &i, &row);)
    {
      if (source_find_unit (mapper->source, row.start) != unit)
        continue;
      bool is_first
          = !(*pair_map_at (&lines, pointer_key (row.file), row.line))++;
      const struct stored_row *stored = stored_row_from (mapper, row.start);
      if ((is_first || highest_count (part, row.start, row.end)
           || was_sampled (part, row.start, row.end))
          && (!stored || stored->start != row.start))
        VEC_PUSH (&mapper->rows, row);
    }
  pair_map_fini (&lines);
}

static void
warn_of_failure (const struct mapper *mapper)
{
  const char *subject = diag_set_file (mapper->diag, NULL);
  diag_warn (mapper->diag, "%s (the trace profile lacks these lines)",
             mapper->diag->message);
  diag_set_file (mapper->diag, subject);
}

/* Return whether there is DWARF to read.  */
static bool
open_source (struct mapper *mapper)
{
  if (mapper->source || mapper->failed)
    return !mapper->failed;
  bool absent;
  mapper->source = source_set_open (mapper->sources, mapper->part->image,
                                    &absent, mapper->diag);
  mapper->failed = !mapper->source;
  if (mapper->source)
    mapper->is_mapped = xcalloc (mapper->source->units.n, sizeof (bool));
  else if (!absent)
    warn_of_failure (mapper);
  return !mapper->failed;
}

/* Map the unit that has LINK_ADDR, if that is still to do.  */
static void
map_address (struct mapper *mapper, uint64_t link_addr)
{
  const struct source_unit *unit
      = source_find_unit (mapper->source, link_addr);
  if (!unit || mapper->is_mapped[unit->index])
    return;
  const struct source_row *row;
  if (!source_find_row (mapper->source, link_addr, &row, mapper->diag))
    warn_of_failure (mapper);
  /* Code without a line is in no map, so it must not bring its unit into one
     merge and not into another.  */
  else if (!row || !row->line)
    return;
  else
    map_unit (mapper, unit);
  mapper->is_mapped[unit->index] = true;
  source_release_rows (mapper->source, unit);
}

/* Map what the stored rows leave of [START, END).  */
static void
map_range (struct mapper *mapper, uint64_t start, uint64_t end)
{
  while (start < end)
    {
      const struct stored_row *stored = stored_row_from (mapper, start);
      if (stored && stored->end > start)
        start = stored->end;
      else if (!open_source (mapper))
        return;
      else
        {
          map_address (mapper, start);
          start = source_next_boundary (mapper->source, start);
        }
    }
}

/* Put the rows in IMAGE.  Prefix maps apply to the names that profiles
   brought; DWARF's have been through them.  */
static void
store_rows (struct mapper *mapper, struct trace_profile *file,
            struct trace_image *image)
{
  struct u64_map tags = { 0 }, is_stored = { 0 };
  for (size_t i = 0; i < mapper->n_stored; i++)
    *u64_map_at (&is_stored, pointer_key (mapper->rows.items[i].file)) = true;
  VEC_SORT (&mapper->rows, compare_starts);
  VEC_RESERVE (&image->rows, mapper->rows.n);
  for (size_t i = 0; i < mapper->rows.n; i++)
    {
      const struct stored_row *row = &mapper->rows.items[i];
      uint64_t *tag = u64_map_at (&tags, pointer_key (row->file));
      if (!*tag && u64_map_get (&is_stored, pointer_key (row->file)))
        {
          char *path = source_set_path (mapper->sources, NULL, row->file);
          *tag = trace_profile_add_file (file, path);
          free (path);
        }
      else if (!*tag)
        *tag = trace_profile_add_file (file, row->file);
      VEC_PUSH (&image->rows,
                (struct trace_row){ row->start,
                                    row->end,
                                    { *tag, row->line, row->discriminator },
                                    row->flags });
    }
  u64_map_fini (&tags);
  u64_map_fini (&is_stored);
}

void
line_map_make (struct trace_profile *file, struct trace_image *image,
               const struct image_profile *part, struct source_set *sources,
               struct diag *diag)
{
  struct mapper mapper = { .part = part,
                           .n_stored = part->stored.rows.n,
                           .sources = sources,
                           .diag = diag };
  VEC_RESERVE (&mapper.rows, mapper.n_stored);
  for (size_t i = 0; i < mapper.n_stored; i++)
    VEC_PUSH (&mapper.rows, part->stored.rows.items[i]);
  VEC_SORT (&mapper.rows, compare_starts);

  for (size_t i = 0; i < part->spans.n; i++)
    map_range (&mapper, part->spans.items[i].start, part->spans.items[i].end);
  for (size_t i = 0; i < part->samples.n; i++)
    map_range (&mapper, part->samples.entries[i].first,
               part->samples.entries[i].first + 1);
  store_rows (&mapper, file, image);
  VEC_FINI (&mapper.rows);
  free (mapper.is_mapped);
}

struct trace_source
line_map_find (const struct trace_image *image, uint64_t link_addr)
{
  size_t after = count_up_to (VEC_KEYS (&image->rows, start), link_addr);
  return after > 0 && image->rows.items[after - 1].end > link_addr
             ? image->rows.items[after - 1].source
             : (struct trace_source){ 0 };
}

/* Line counts are kept under the file tag, and these two as one number.  */
static uint64_t
line_key (uint32_t line, uint32_t discriminator)
{
  return (uint64_t)line << 32 | discriminator;
}

void
line_map_count (struct pair_map *sums, const struct trace_image *image,
                const struct image_profile *part)
{
  /* Samples alone do not show that a line never ran.  */
  if (!part->spans.n)
    return;
  struct pair_map highest = { 0 };
  for (size_t i = 0; i < image->rows.n; i++)
    {
      const struct trace_row *row = &image->rows.items[i];
      uint64_t count = highest_count (part, row->start, row->end);
      uint64_t *kept = pair_map_at (
          &highest, row->source.file_tag,
          line_key (row->source.line, row->source.discriminator));
      *kept = MAX (*kept, count);
    }
  for (size_t i = 0; i < highest.n; i++)
    *pair_map_at (sums, highest.entries[i].first, highest.entries[i].second)
        += highest.entries[i].value;
  pair_map_fini (&highest);
}

void
line_map_store_counts (struct trace_profile *file, struct pair_map *sums)
{
  /* Sorting would drop the zeros.  */
  for (size_t i = 0; i < sums->n; i++)
    sums->entries[i].value++;
  pair_map_sort (sums);
  for (size_t i = 0; i < sums->n; i++)
    {
      const struct pair_entry *sum = &sums->entries[i];
      VEC_PUSH (&file->line_counts,
                (struct trace_line_count){
                    { sum->first, sum->second >> 32, (uint32_t)sum->second },
                    sum->value - 1 });
    }
}
