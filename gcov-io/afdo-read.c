/* The reader of AutoFDO profiles.  It goes by the structure, as GCC does,
   because writers put anything in the sections' lengths.  A count never sizes
   an allocation, so a cut file gives all that precedes the cut.  */

#include "config.h"

#include "gcov-io/afdo.h"

#include <inttypes.h>

#include "gcov-io/record.h"
#include "gcov-io/tags.h"

struct afdo_reader
{
  struct gcov_reader in;
  struct afdo *profile;
  struct diag *diag;
};

static uint64_t
offset_of (const struct afdo_reader *r)
{
  return cursor_offset (&r->in.in);
}

static bool
read_u32 (struct afdo_reader *r, uint32_t *value)
{
  return gcov_read_u32 (&r->in, value, r->diag);
}

static bool
read_u64 (struct afdo_reader *r, uint64_t *value)
{
  return gcov_read_u64 (&r->in, value, r->diag);
}

static bool
read_text (struct afdo_reader *r, const char **text)
{
  if (!gcov_read_string (&r->in, text, r->diag))
    return false;
  *text = string_table_intern (&r->profile->strings, *text ? *text : "");
  return true;
}

/* Check INDEX, found at OFFSET, against a table of N WHAT.  */
static bool
check_index (struct afdo_reader *r, uint64_t offset, uint64_t index, size_t n,
             const char *what)
{
  return index < n
         || diag_error_at (r->diag, offset,
                           "index %" PRIu64
                           " is not among the %zu %s; the file "
                           "is corrupt",
                           index, n, what);
}

static bool
read_name_index (struct afdo_reader *r, uint32_t *name)
{
  uint64_t offset = offset_of (r);
  return read_u32 (r, name)
         && check_index (r, offset, *name, r->profile->names.n, "names");
}

static bool
begin_section (struct afdo_reader *r, enum afdo_section section, uint32_t tag)
{
  struct afdo_place place = { .found = true, .offset = offset_of (r) };
  if (!read_u32 (r, &place.tag))
    return false;
  if (place.tag != tag)
    return diag_error_at (r->diag, place.offset,
                          "tag 0x%08" PRIx32 " stands where 0x%08" PRIx32
                          " is due; the file is corrupt or not of its version",
                          place.tag, tag);
  if (section != AFDO_SUMMARY && !read_u32 (r, &place.length))
    return false;
  r->profile->sections[section] = place;
  return true;
}

static bool
read_summary (struct afdo_reader *r)
{
  struct afdo_summary *summary = &r->profile->summary;
  uint64_t n_rows;
  if (!begin_section (r, AFDO_SUMMARY, AFDO_TAG_SUMMARY))
    return false;
  if (!read_u64 (r, &summary->total_count)
      || !read_u64 (r, &summary->max_count)
      || !read_u64 (r, &summary->max_head_count)
      || !read_u64 (r, &summary->n_counts)
      || !read_u64 (r, &summary->n_functions) || !read_u64 (r, &n_rows))
    return r->profile->sections[AFDO_SUMMARY].found = false;

  while (n_rows--)
    {
      struct afdo_cutoff row;
      if (!read_u32 (r, &row.cutoff) || !read_u64 (r, &row.min_count)
          || !read_u64 (r, &row.n_counts))
        return false;
      VEC_PUSH (&summary->cutoffs, row);
    }
  return true;
}

static bool
read_files (struct afdo_reader *r)
{
  uint32_t n;
  if (!read_u32 (r, &n))
    return false;
  while (n--)
    {
      const char *file;
      if (!read_text (r, &file))
        return false;
      VEC_PUSH (&r->profile->files, file);
    }
  return true;
}

static bool
read_names (struct afdo_reader *r)
{
  struct afdo *profile = r->profile;
  bool has_files = afdo_has_files (profile);
  uint32_t n;
  if (!begin_section (r, AFDO_NAMES, AFDO_TAG_NAMES)
      || (has_files && !read_files (r)) || !read_u32 (r, &n))
    return false;
  while (n--)
    {
      struct afdo_name name = { .file = AFDO_NO_FILE };
      if (!read_text (r, &name.text))
        return false;
      uint64_t offset = offset_of (r);
      if ((has_files && !read_u32 (r, &name.file))
          || (name.file != AFDO_NO_FILE
              && !check_index (r, offset, name.file, profile->files.n,
                               "files")))
        return false;
      VEC_PUSH (&profile->names, name);
    }
  return true;
}

static bool
read_position (struct afdo_reader *r, struct afdo_body *body)
{
  uint32_t location, n_targets;
  uint64_t count;
  if (!read_u32 (r, &location) || !read_u32 (r, &n_targets)
      || !read_u64 (r, &count))
    return false;

  struct afdo_position *position = afdo_add_position (body, location, count);
  while (n_targets--)
    {
      uint32_t kind;
      uint64_t name, offset = offset_of (r) + sizeof kind;
      if (!read_u32 (r, &kind) || !read_u64 (r, &name)
          || !check_index (r, offset, name, r->profile->names.n, "names")
          || !read_u64 (r, &count))
        return false;
      VEC_PUSH (&position->targets,
                (struct afdo_target){ (uint32_t)name, count });
    }
  return true;
}

/* A body of which some call sites are still to be read.  */
struct open_body
{
  struct afdo_body *body;
  uint32_t n_callsites_left;
};

/* Read what lies between the name of OPEN's body and its call sites.  */
static bool
read_positions (struct afdo_reader *r, struct open_body *open)
{
  uint32_t n_positions;
  if (!read_u32 (r, &n_positions) || !read_u32 (r, &open->n_callsites_left))
    return false;
  while (n_positions--)
    if (!read_position (r, open->body))
      return false;
  return true;
}

/* Read what follows the name of BODY, with all that is inlined into it.  */
static bool
read_body (struct afdo_reader *r, struct afdo_body *body)
{
  VEC (struct open_body) path = { 0 };
  VEC_PUSH (&path, (struct open_body){ body, 0 });
  bool ok = read_positions (r, path.items);
  while (ok && path.n)
    {
      struct open_body *caller = &path.items[path.n - 1];
      if (caller->n_callsites_left-- == 0)
        {
          path.n--;
          continue;
        }
      uint32_t location, name;
      ok = read_u32 (r, &location) && read_name_index (r, &name);
      if (!ok)
        break;
      body = afdo_add_callsite (caller->body, location, name);
      VEC_PUSH (&path, (struct open_body){ body, 0 });
      ok = read_positions (r, &path.items[path.n - 1]);
    }
  VEC_FINI (&path);
  return ok;
}

static bool
read_functions (struct afdo_reader *r)
{
  uint32_t n;
  if (!begin_section (r, AFDO_FUNCTIONS, AFDO_TAG_FUNCTIONS)
      || !read_u32 (r, &n))
    return false;
  while (n--)
    {
      struct afdo_function head = { 0 };
      if (!read_u64 (r, &head.head_count)
          || (afdo_has_files (r->profile) && !read_u64 (r, &head.timestamp))
          || !read_name_index (r, &head.body.name))
        return false;
      struct afdo_function *function = afdo_add_function (r->profile, 0);
      *function = head;
      if (!read_body (r, &function->body))
        return false;
    }
  return true;
}

static bool
read_modules (struct afdo_reader *r)
{
  uint32_t n;
  if (!begin_section (r, AFDO_MODULES, AFDO_TAG_MODULES) || !read_u32 (r, &n))
    return false;
  return n == 0
         || diag_error_at (
             r->diag, offset_of (r) - sizeof n,
             "the profile lists modules, which only Google's GCC "
             "4.x understands");
}

static bool
read_working_set (struct afdo_reader *r)
{
  struct afdo_working_set *set = r->profile->working_set;
  if (!begin_section (r, AFDO_WORKING_SET, AFDO_TAG_WORKING_SET))
    return false;
  for (size_t i = 0; i < AFDO_WORKING_SET_SIZE; i++)
    if (!read_u32 (r, &set[i].n_counts) || !read_u64 (r, &set[i].min_count))
      return r->profile->sections[AFDO_WORKING_SET].found = false;
  return true;
}

static bool
read_unknown_record (struct afdo_reader *r)
{
  struct gcov_record record;
  if (!gcov_read_record (&r->in, &record, r->diag))
    return false;
  if (record.tag != GCOV_TAG_END)
    VEC_PUSH (
        &r->profile->unknown_records,
        (struct afdo_place){ true, record.offset, record.tag, record.length });
  return true;
}

/* Read what follows the functions.  Only GCC 16 needs any of it.  */
static bool
read_trailer (struct afdo_reader *r)
{
  if (afdo_has_files (r->profile) && !read_modules (r))
    return false;
  while (gcov_reader_left (&r->in))
    {
      struct gcov_reader ahead = r->in;
      uint32_t tag;
      if (!gcov_read_u32 (&ahead, &tag, r->diag)
          || !(tag == AFDO_TAG_MODULES       ? read_modules (r)
               : tag == AFDO_TAG_WORKING_SET ? read_working_set (r)
                                             : read_unknown_record (r)))
        return false;
    }
  return true;
}

bool
afdo_read (struct afdo *profile, const void *data, size_t size,
           struct diag *diag)
{
  struct afdo_reader r = { .profile = profile, .diag = diag };
  uint32_t unused;
  *profile = (struct afdo){ 0 };
  if (!gcov_reader_init (&r.in, data, size, GCOV_DATA_MAGIC, diag)
      || !read_u32 (&r, &profile->version) || !read_u32 (&r, &unused))
    return false;
  if ((profile->version == 0 || profile->version > AFDO_NEWEST_VERSION)
      && profile->version != AFDO_GOOGLE_VERSION)
    return diag_error_at (diag, GCOV_WORD_SIZE,
                          "AutoFDO version %" PRIu32 " is not one of 1 to %d",
                          profile->version, AFDO_NEWEST_VERSION);

  profile->big_endian = r.in.in.big_endian;
  profile->sections[AFDO_HEADER].found = true;
  r.in.counts_bytes = afdo_counts_bytes (profile);
  return (!afdo_has_files (profile) || read_summary (&r)) && read_names (&r)
         && read_functions (&r) && read_trailer (&r);
}
