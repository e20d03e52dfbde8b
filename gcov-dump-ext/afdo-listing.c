/* The listing of an AutoFDO profile: its sections, and its functions as
   trees.  A content line has the position of its section.  */

#include "config.h"

#include <inttypes.h>

#include "gcov-dump-ext/listing.h"

enum
{
  /* Beyond this the depth is a number, or the listing would grow with its
     square.  No real inline stack comes near it.  */
  DEEPEST_INDENTED = 100
};

struct afdo_listing
{
  struct listing list;
  const struct afdo *profile;
  uint64_t offset; /* Where the current section lies in the file.  */
};

/* Begin the line of SECTION, if the file has it.  */
static bool
begin_section (struct afdo_listing *l, enum afdo_section section,
               const char *name)
{
  const struct afdo_place *place = &l->profile->sections[section];
  if (!place->found)
    return false;
  l->offset = place->offset;
  listing_record (&l->list, place->offset, place->tag, place->length, name);
  return true;
}

/* Begin a content line, DEPTH levels into a tree.  */
static void
begin_line (struct afdo_listing *l, size_t depth)
{
  listing_content (&l->list, l->offset);
  if (depth <= DEEPEST_INDENTED)
    listing_add (&l->list, "%*s", 2 * (int)depth, "");
  else
    listing_add (&l->list, "[depth %zu] ", depth);
}

static void
add_function_name (struct afdo_listing *l, uint32_t index)
{
  const struct afdo_name *name = &l->profile->names.items[index];
  listing_add_name (&l->list, name->text);
  if (name->file != AFDO_NO_FILE)
    {
      listing_add (&l->list, " in ");
      listing_add_name (&l->list, l->profile->files.items[name->file]);
    }
}

static void
list_summary (struct afdo_listing *l)
{
  const struct afdo_summary *summary = &l->profile->summary;
  listing_add (&l->list,
               " total=%" PRIu64 ", max=%" PRIu64 ", max_head=%" PRIu64
               ", counts=%" PRIu64 ", functions=%" PRIu64,
               summary->total_count, summary->max_count,
               summary->max_head_count, summary->n_counts,
               summary->n_functions);
  for (size_t i = 0; l->list.dump->options->contents && i < summary->cutoffs.n;
       i++)
    {
      const struct afdo_cutoff *row = &summary->cutoffs.items[i];
      begin_line (l, 0);
      listing_add (&l->list,
                   "cutoff=%" PRIu32 ", min_count=%" PRIu64
                   ", counts=%" PRIu64,
                   row->cutoff, row->min_count, row->n_counts);
    }
}

static void
list_names (struct afdo_listing *l)
{
  const struct afdo *profile = l->profile;
  listing_add (&l->list, " %zu names", profile->names.n);
  if (afdo_has_files (profile))
    listing_add (&l->list, ", %zu files", profile->files.n);
  if (!l->list.dump->options->contents)
    return;

  for (size_t i = 0; i < profile->files.n; i++)
    {
      begin_line (l, 0);
      listing_add (&l->list, "file %zu: ", i);
      listing_add_name (&l->list, profile->files.items[i]);
    }
  for (size_t i = 0; i < profile->names.n; i++)
    {
      begin_line (l, 0);
      listing_add (&l->list, "name %zu: ", i);
      add_function_name (l, (uint32_t)i);
    }
}

static void
begin_location (struct afdo_listing *l, size_t depth, uint32_t location)
{
  begin_line (l, depth);
  listing_add (&l->list, "%d", afdo_line_offset (location));
  if (afdo_discriminator (location))
    listing_add (&l->list, ".%u", afdo_discriminator (location));
  listing_add (&l->list, ": ");
}

static void
list_positions (struct afdo_listing *l, const struct afdo_body *body,
                size_t depth)
{
  for (size_t i = 0; i < body->positions.n; i++)
    {
      const struct afdo_position *position = &body->positions.items[i];
      begin_location (l, depth, position->location);
      listing_add (&l->list, "%" PRIu64, position->count);
      for (size_t j = 0; j < position->targets.n; j++)
        {
          begin_line (l, depth + 1);
          listing_add (&l->list, "calls ");
          add_function_name (l, position->targets.items[j].name);
          listing_add (&l->list, ": %" PRIu64,
                       position->targets.items[j].count);
        }
    }
}

static void
list_body (struct afdo_listing *l, const struct afdo_body *outermost)
{
  for (struct afdo_walk at = afdo_walk_from (outermost); afdo_walk_next (&at);)
    {
      if (at.is_leaving)
        continue;
      if (at.depth > 0)
        {
          begin_location (l, at.depth, at.location);
          listing_add (&l->list, "inlined ");
          add_function_name (l, at.body->name);
        }
      list_positions (l, at.body, at.depth + 1);
    }
}

static void
list_functions (struct afdo_listing *l)
{
  listing_add (&l->list, " %zu functions", l->profile->functions.n);
  for (size_t i = 0; i < l->profile->functions.n; i++)
    {
      const struct afdo_function *function = l->profile->functions.items[i];
      begin_line (l, 0);
      add_function_name (l, function->body.name);
      listing_add (&l->list, " head=%" PRIu64, function->head_count);
      if (afdo_has_files (l->profile))
        listing_add (&l->list, ", timestamp=%" PRIu64, function->timestamp);
      list_body (l, &function->body);
    }
}

static void
list_working_set (struct afdo_listing *l)
{
  for (size_t i = 0; i < AFDO_WORKING_SET_SIZE; i++)
    {
      const struct afdo_working_set *entry = &l->profile->working_set[i];
      if (entry->n_counts || entry->min_count)
        {
          begin_line (l, 0);
          listing_add (&l->list, "%zu: counts=%" PRIu32 ", min_count=%" PRIu64,
                       i, entry->n_counts, entry->min_count);
        }
    }
}

void
list_afdo (const struct dump *dump, const struct afdo *profile)
{
  struct afdo_listing l
      = { .list
          = { .dump = dump, .counts_bytes = afdo_counts_bytes (profile) },
          .profile = profile };
  char version[GCOV_WORD_TEXT_SIZE] = { (char)('0' + profile->version % 10) };
  if (profile->version == AFDO_GOOGLE_VERSION)
    gcov_word_text (profile->version, version);
  listing_header (&l.list, "autofdo", GCOV_DATA_MAGIC, version,
                  profile->big_endian);

  if (begin_section (&l, AFDO_SUMMARY, "AFDO_SUMMARY"))
    list_summary (&l);
  if (begin_section (&l, AFDO_NAMES, "AFDO_FILE_NAMES"))
    list_names (&l);
  if (begin_section (&l, AFDO_FUNCTIONS, "AFDO_FUNCTION"))
    list_functions (&l);
  begin_section (&l, AFDO_MODULES, "AFDO_MODULE_GROUPING");
  if (begin_section (&l, AFDO_WORKING_SET, "AFDO_WORKING_SET")
      && dump->options->contents)
    list_working_set (&l);
  for (size_t i = 0; i < profile->unknown_records.n; i++)
    {
      const struct afdo_place *place = &profile->unknown_records.items[i];
      listing_record (&l.list, place->offset, place->tag, place->length,
                      "UNKNOWN");
    }
  listing_end_line (&l.list);
}
