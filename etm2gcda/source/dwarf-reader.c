/* Debugging entries and line programs, through libdwarf 20210528 or 0.x to
   2.x.

   We hand libdwarf its sections through the object access interface, so it
   never meets compression or relocations.  It finds an entry's unit by
   walking a list, and keeps every unit's abbreviations for good.  So each of
   its handles sees only a window of .debug_info, a few units long, and is
   closed when too many are open.  */

#include "config.h"

#include "etm2gcda/source/dwarf-reader.h"

#include <elf.h>
#include <string.h>

#ifdef HAVE_LIBDWARF_LIBDWARF_H
#include <libdwarf/dwarf.h>
#include <libdwarf/libdwarf.h>
#else
#include <dwarf.h>
#include <libdwarf.h>
#endif

enum
{
  /* These trade time for memory on programs of thousands of units.  Neither
     changes a result.  */
  WINDOW_UNITS = 32,
  MAX_OPEN_WINDOWS = 16,
  /* libdwarf sees the sections before this one.  */
  N_SHOWN_SECTIONS = DEBUG_RANGES
};

#ifdef DW_LIBDWARF_VERSION_MAJOR
typedef Dwarf_Obj_Access_Interface_a access_interface;
typedef Dwarf_Obj_Access_Section_a access_section;
typedef Dwarf_Unsigned section_number;
typedef Dwarf_Small byte_order;
#else
typedef Dwarf_Obj_Access_Interface access_interface;
typedef Dwarf_Obj_Access_Section access_section;
typedef Dwarf_Half section_number;
typedef Dwarf_Endianness byte_order;
#endif

struct window
{
  const struct dwarf_reader *reader;
  uint64_t start, end; /* These are offsets in .debug_info.  */
  access_interface access;
  Dwarf_Debug handle; /* NULL while closed.  */
};

struct dwarf_reader
{
  const struct debug_sections *sections, *supplement;
  const unit_headers *headers;
  struct window *windows;
  size_t n_windows, n_open;
};

/* The object access interface.  Section 0 is ELF's null section.  */

static struct section_bytes
shown_bytes (const struct window *window, section_number number)
{
  struct section_bytes bytes = { 0 };
  if (number > 0)
    bytes = window->reader->sections->of[number - 1];
  if (number == DEBUG_INFO + 1)
    bytes = (struct section_bytes){ bytes.data + window->start,
                                    window->end - window->start };
  return bytes;
}

static int
get_section_info (void *data, section_number number, access_section *section,
                  int *error)
{
  const struct window *window = data;
  size_t size = shown_bytes (window, number).size;
  const char *name = size ? debug_section_name (
                         number - 1, window->reader->sections->is_split)
                          : "";
  unsigned type = size ? SHT_PROGBITS : SHT_NULL;
  (void)error;
#ifdef DW_LIBDWARF_VERSION_MAJOR
  *section
      = (access_section){ .as_name = name, .as_type = type, .as_size = size };
#else
  *section = (access_section){ .name = name, .type = type, .size = size };
#endif
  return DW_DLV_OK;
}

static int
load_section (void *data, section_number number, Dwarf_Small **bytes,
              int *error)
{
  (void)error;
  *bytes = (Dwarf_Small *)shown_bytes (data, number).data;
  return *bytes ? DW_DLV_OK : DW_DLV_NO_ENTRY;
}

static byte_order
get_byte_order (void *data)
{
  const struct window *window = data;
#ifdef DW_LIBDWARF_VERSION_MAJOR
  return window->reader->sections->big_endian ? DW_END_big : DW_END_little;
#else
  return window->reader->sections->big_endian ? DW_OBJECT_MSB : DW_OBJECT_LSB;
#endif
}

static Dwarf_Small
get_word_size (void *data)
{
  const struct window *window = data;
  return window->reader->sections->is_64_bit ? 8 : 4;
}

static Dwarf_Unsigned
get_section_count (void *data)
{
  (void)data;
  return N_SHOWN_SECTIONS + 1;
}

#ifdef DW_LIBDWARF_VERSION_MAJOR
/* libdwarf refuses sizes and offsets that are not below this.  */
static Dwarf_Unsigned
get_file_size (void *data)
{
  const struct window *window = data;
  Dwarf_Unsigned size = sizeof (Elf64_Shdr) * get_section_count (data);
  for (int i = 0; i < N_DEBUG_SECTIONS; i++)
    size += window->reader->sections->of[i].size;
  return size;
}

static const Dwarf_Obj_Access_Methods_a access_methods = {
  .om_get_section_info = get_section_info,
  .om_get_byte_order = get_byte_order,
  .om_get_length_size = get_word_size,
  .om_get_pointer_size = get_word_size,
  .om_get_filesize = get_file_size,
  .om_get_section_count = get_section_count,
  .om_load_section = load_section,
};
#else
static const Dwarf_Obj_Access_Methods access_methods = {
  .get_section_info = get_section_info,
  .get_byte_order = get_byte_order,
  .get_length_size = get_word_size,
  .get_pointer_size = get_word_size,
  .get_section_count = get_section_count,
  .load_section = load_section,
};
#endif

struct dwarf_reader *
dwarf_reader_new (const struct debug_sections *sections,
                  const unit_headers *headers,
                  const struct debug_sections *supplement)
{
  struct dwarf_reader *reader = xmalloc (sizeof *reader);
  size_t n_windows = (headers->n + WINDOW_UNITS - 1) / WINDOW_UNITS;
  struct window *windows = xcalloc (n_windows, sizeof *windows);
  *reader = (struct dwarf_reader){ sections, supplement, headers,
                                   windows,  n_windows,  0 };
  for (size_t i = 0; i < n_windows; i++)
    {
      size_t last = MIN ((i + 1) * WINDOW_UNITS, headers->n) - 1;
      windows[i] = (struct window){ reader,
                                    headers->items[i * WINDOW_UNITS].start,
                                    headers->items[last].end,
                                    { &windows[i], &access_methods },
                                    NULL };
    }
  return reader;
}

void
dwarf_reader_trim (struct dwarf_reader *reader, bool wholly)
{
  if (!wholly && reader->n_open <= MAX_OPEN_WINDOWS)
    return;
  for (size_t i = 0; i < reader->n_windows; i++)
    if (reader->windows[i].handle)
      {
#ifdef DW_LIBDWARF_VERSION_MAJOR
        dwarf_object_finish (reader->windows[i].handle);
#else
        Dwarf_Error error;
        dwarf_object_finish (reader->windows[i].handle, &error);
#endif
        reader->windows[i].handle = NULL;
      }
  reader->n_open = 0;
}

void
dwarf_reader_free (struct dwarf_reader *reader)
{
  if (!reader)
    return;
  dwarf_reader_trim (reader, true);
  free (reader->windows);
  free (reader);
}

/* One request to libdwarf.  */
struct request
{
  struct window *window;
  const struct unit_header *header;
  Dwarf_Die entry; /* The entry that is being read.  */
  uint64_t offset; /* The offset of ENTRY in .debug_info.  */
  Dwarf_Error error;
  struct diag *diag;
};

static bool
fail (const struct request *request, const char *problem)
{
  return debug_section_fail (request->window->reader->sections, DEBUG_INFO,
                             request->offset, problem, request->diag);
}

/* Return whether STATUS is success; else fail REQUEST.  */
static bool
succeeded (struct request *request, int status)
{
  if (status == DW_DLV_OK)
    return true;
  if (status == DW_DLV_NO_ENTRY || !request->error)
    return fail (request, "something that the entry refers to is missing");
  fail (request, dwarf_errmsg (request->error));
  dwarf_dealloc_error (request->window->handle, request->error);
  request->error = NULL;
  return false;
}

/* Begin *REQUEST at OFFSET in UNIT, and set *ENTRY to what lies there.  */
static bool
begin (struct request *request, struct dwarf_reader *reader, size_t unit,
       uint64_t offset, Dwarf_Die *entry, struct diag *diag)
{
  struct window *window = &reader->windows[unit / WINDOW_UNITS];
  *request = (struct request){ .window = window,
                               .header = &reader->headers->items[unit],
                               .offset = offset,
                               .diag = diag };
  if (!window->handle)
    {
      /* We free all that we are given.  Tracking it would double the time. */
      dwarf_set_de_alloc_flag (0);
      Dwarf_Debug handle;
      if (!succeeded (request, dwarf_object_init_b (&window->access, NULL,
                                                    NULL, DW_GROUPNUMBER_ANY,
                                                    &handle, &request->error)))
        return false;
      window->handle = handle;
      reader->n_open++;
    }
  return succeeded (request,
                    dwarf_offdie_b (window->handle, offset - window->start,
                                    true, entry, &request->error));
}

/* Read ATTRIBUTE, whose FORM points into the supplement.  libdwarf 20210528
   can only pass over the standard forms, so take them from the section.  */
static bool
read_supplement_value (struct request *request, Dwarf_Attribute attribute,
                       Dwarf_Half form, struct die_value *value)
{
  const struct dwarf_reader *reader = request->window->reader;
  Dwarf_Off offset;
  if (!succeeded (request, dwarf_attr_offset (request->entry, attribute,
                                              &offset, &request->error)))
    return false;
  struct cursor in = debug_section_cursor (reader->sections, DEBUG_INFO,
                                           request->window->start + offset);
  unsigned size = form == DW_FORM_ref_sup4   ? 4
                  : form == DW_FORM_ref_sup8 ? 8
                                             : request->header->offset_size;
  value->kind = VALUE_SUPPLEMENT_REFERENCE;
  if (!debug_read_number (&in, size, &value->number) || !reader->supplement)
    return fail (request, "the entry needs a supplement that is not named");
  if (form != DW_FORM_strp_sup && form != DW_FORM_GNU_strp_alt)
    return true;

  in = debug_section_cursor (reader->supplement, DEBUG_STR, value->number);
  value->kind = VALUE_STRING;
  value->text = (const char *)in.data + in.position;
  return memchr (value->text, 0, cursor_left (&in))
         || fail (request, "a string lies outside the supplement");
}

/* Read ATTRIBUTE, of FORM.  A form that we have no use for reads as the
   number 0.  */
static bool
read_value (struct request *request, Dwarf_Attribute attribute,
            Dwarf_Half form, struct die_value *value)
{
  Dwarf_Error *error = &request->error;
  Dwarf_Unsigned number = 0;
  Dwarf_Signed signed_number = 0;
  Dwarf_Bool flag = 0;
  char *text = NULL;
  int status = DW_DLV_OK;
  enum value_kind kind = VALUE_NUMBER;
  switch (form)
    {
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_data4:
    case DW_FORM_data8:
    case DW_FORM_udata:
      status = dwarf_formudata (attribute, &number, error);
      break;
    case DW_FORM_sdata:
    case DW_FORM_implicit_const:
      status = dwarf_formsdata (attribute, &signed_number, error);
      number = signed_number;
      break;
    case DW_FORM_flag:
    case DW_FORM_flag_present:
      status = dwarf_formflag (attribute, &flag, error);
      number = flag != 0;
      break;
    case DW_FORM_sec_offset:
      status = dwarf_global_formref (attribute, &number, error);
      break;
    case DW_FORM_string:
    case DW_FORM_strp:
    case DW_FORM_line_strp:
    case DW_FORM_strx:
    case DW_FORM_strx1:
    case DW_FORM_strx2:
    case DW_FORM_strx3:
    case DW_FORM_strx4:
    case DW_FORM_GNU_str_index:
      kind = VALUE_STRING;
      status = dwarf_formstring (attribute, &text, error);
      break;
    case DW_FORM_strp_sup:
    case DW_FORM_GNU_strp_alt:
    case DW_FORM_ref_sup4:
    case DW_FORM_ref_sup8:
    case DW_FORM_GNU_ref_alt:
      return read_supplement_value (request, attribute, form, value);
    case DW_FORM_addr:
      kind = VALUE_ADDRESS;
      status = dwarf_formaddr (attribute, &number, error);
      break;
    case DW_FORM_addrx:
    case DW_FORM_addrx1:
    case DW_FORM_addrx2:
    case DW_FORM_addrx3:
    case DW_FORM_addrx4:
    case DW_FORM_GNU_addr_index:
      kind = VALUE_ADDRESS_INDEX;
      status = dwarf_get_debug_addr_index (attribute, &number, error);
      break;
    case DW_FORM_rnglistx:
      kind = VALUE_LIST_INDEX;
      status = dwarf_formudata (attribute, &number, error);
      break;
    case DW_FORM_ref1:
    case DW_FORM_ref2:
    case DW_FORM_ref4:
    case DW_FORM_ref8:
    case DW_FORM_ref_udata:
    case DW_FORM_ref_addr:
      kind = VALUE_REFERENCE;
      status = dwarf_global_formref (attribute, &number, error);
      if (form != DW_FORM_ref_addr)
        number += request->window->start;
      break;
    default:
      break;
    }
  *value = (struct die_value){ kind, number, text };
  return succeeded (request, status);
}

static bool
read_attribute (struct request *request, Dwarf_Attribute attribute,
                struct die *die)
{
  Dwarf_Half code, form;
  if (!succeeded (request, dwarf_whatattr (attribute, &code, &request->error)))
    return false;
  enum die_attribute which = die_attribute_of (code);
  if (which == N_DIE_ATTRIBUTES)
    return true;
  if (!succeeded (request, dwarf_whatform (attribute, &form, &request->error))
      || !read_value (request, attribute, form, &die->at[which]))
    return false;
  if (which == AT_LANGUAGE)
    die->at[which].number = die_language_of (die->at[which].number);
  return true;
}

/* Read ENTRY's tag and offset, and make it the subject of REQUEST.  */
static bool
identify (struct request *request, Dwarf_Die entry, enum die_tag *tag,
          bool *may_hold_code)
{
  Dwarf_Half code;
  Dwarf_Off offset;
  if (!succeeded (request, dwarf_dieoffset (entry, &offset, &request->error))
      || !succeeded (request, dwarf_tag (entry, &code, &request->error)))
    return false;
  request->entry = entry;
  request->offset = request->window->start + offset;
  *tag = die_tag_of (code, may_hold_code);
  return true;
}

/* Read the entry that has just been identified.  */
static bool
read_die (struct request *request, enum die_tag tag, struct die *die)
{
  *die = (struct die){ .offset = request->offset, .tag = tag };
  Dwarf_Attribute *attributes;
  Dwarf_Signed count;
  int status
      = dwarf_attrlist (request->entry, &attributes, &count, &request->error);
  if (status != DW_DLV_OK)
    return status == DW_DLV_NO_ENTRY || succeeded (request, status);
  bool ok = true;
  for (Dwarf_Signed i = 0; i < count; i++)
    {
      ok = ok && read_attribute (request, attributes[i], die);
      dwarf_dealloc_attribute (attributes[i]);
    }
  dwarf_dealloc (request->window->handle, attributes, DW_DLA_LIST);
  return ok;
}

bool
dwarf_reader_die (struct dwarf_reader *reader, size_t unit, uint64_t offset,
                  struct die *die, struct diag *diag)
{
  struct request request;
  Dwarf_Die entry;
  enum die_tag tag;
  bool may_hold_code;
  if (!begin (&request, reader, unit, offset, &entry, diag))
    return false;
  bool ok = identify (&request, entry, &tag, &may_hold_code)
            && read_die (&request, tag, die);
  dwarf_dealloc_die (entry);
  return ok;
}

/* An entry whose children are being walked.  */
struct ancestor
{
  Dwarf_Die entry;
  size_t depth; /* How many of it and its own ancestors were visited.  */
};

struct walk
{
  struct request request;
  die_visitor *visit;
  void *data;
  struct die die;
  /* The path from the root.  It is not on the stack, since nothing bounds the
     depth of inlining.  */
  VEC (struct ancestor) ancestors;
};

/* Move *ENTRY to its next sibling, and return libdwarf's status.  */
static int
step_to_sibling (struct request *request, Dwarf_Die *entry)
{
  Dwarf_Die done = *entry;
  int status = dwarf_siblingof_b (request->window->handle, done, true, entry,
                                  &request->error);
  dwarf_dealloc_die (done);
  return status;
}

/* Visit ENTRY if its tag is one that is visited.  Set *DEPTH to that of ENTRY
   as an ancestor.  */
static bool
visit_entry (struct walk *walk, Dwarf_Die entry, size_t *depth,
             bool *may_hold_code)
{
  struct request *request = &walk->request;
  enum die_tag tag;
  *depth = walk->ancestors.items[walk->ancestors.n - 1].depth;
  if (!identify (request, entry, &tag, may_hold_code))
    return false;
  return tag == TAG_OTHER || tag == TAG_UNSPECIFIED_TYPE
         || (read_die (request, tag, &walk->die)
             && walk->visit (walk->data, &walk->die, ++*depth, request->diag));
}

/* Walk below the root, which is WALK's only ancestor.  */
static bool
walk_entries (struct walk *walk)
{
  struct request *request = &walk->request;
  Dwarf_Die entry;
  int status
      = dwarf_child (walk->ancestors.items[0].entry, &entry, &request->error);
  for (;;)
    {
      while (status == DW_DLV_NO_ENTRY && walk->ancestors.n > 1)
        {
          entry = walk->ancestors.items[--walk->ancestors.n].entry;
          status = step_to_sibling (request, &entry);
        }
      if (status != DW_DLV_OK)
        return status == DW_DLV_NO_ENTRY || succeeded (request, status);

      size_t depth;
      bool may_hold_code;
      if (!visit_entry (walk, entry, &depth, &may_hold_code))
        {
          dwarf_dealloc_die (entry);
          return false;
        }
      if (may_hold_code)
        {
          VEC_PUSH (&walk->ancestors, (struct ancestor){ entry, depth });
          status = dwarf_child (entry, &entry, &request->error);
        }
      else
        status = step_to_sibling (request, &entry);
    }
}

bool
dwarf_reader_walk (struct dwarf_reader *reader, size_t unit,
                   die_visitor *visit, void *data, struct diag *diag)
{
  struct walk walk = { .visit = visit, .data = data };
  Dwarf_Die root;
  if (!begin (&walk.request, reader, unit, reader->headers->items[unit].root,
              &root, diag))
    return false;
  VEC_PUSH (&walk.ancestors, (struct ancestor){ root, 0 });
  bool ok = walk_entries (&walk);
  for (size_t i = 0; i < walk.ancestors.n; i++)
    dwarf_dealloc_die (walk.ancestors.items[i].entry);
  VEC_FINI (&walk.ancestors);
  return ok;
}

static bool
visit_files (struct request *request, Dwarf_Line_Context table,
             const struct line_visitor *visitor)
{
  Dwarf_Error *error = &request->error;
  Dwarf_Signed first, count, end;
  if (!succeeded (request, dwarf_srclines_files_indexes (table, &first, &count,
                                                         &end, error)))
    return false;
  for (Dwarf_Signed number = 0; number < end; number++)
    {
      struct line_file file = { 0 };
      Dwarf_Unsigned dir = 0, time, size;
      Dwarf_Form_Data16 *md5 = NULL;
      if (number >= first
          && !succeeded (request, dwarf_srclines_files_data_b (
                                      table, number, &file.name, &dir, &time,
                                      &size, &md5, error)))
        return false;
      /* DWARF 5 lists the unit's own folder as number 0.  */
      if ((dir || first == 0)
          && !succeeded (request, dwarf_srclines_include_dir_data (
                                      table, dir, &file.dir, error)))
        return false;
      if (md5)
        memcpy (file.sum.md5, md5, sizeof file.sum.md5);
      file.is_in_first_dir = dir == 0;
      visitor->file (visitor->data, file);
    }
  return true;
}

static bool
visit_row (struct request *request, Dwarf_Line line,
           const struct line_visitor *visitor)
{
  Dwarf_Error *error = &request->error;
  Dwarf_Addr addr;
  Dwarf_Unsigned file, number, column, isa, discriminator;
  Dwarf_Bool is_stmt, ends, prologue_end, epilogue_begin;
  if (!succeeded (request, dwarf_lineaddr (line, &addr, error))
      || !succeeded (request, dwarf_line_srcfileno (line, &file, error))
      || !succeeded (request, dwarf_lineno (line, &number, error))
      || !succeeded (request, dwarf_lineoff_b (line, &column, error))
      || !succeeded (request, dwarf_linebeginstatement (line, &is_stmt, error))
      || !succeeded (request, dwarf_lineendsequence (line, &ends, error))
      || !succeeded (request, dwarf_prologue_end_etc (line, &prologue_end,
                                                      &epilogue_begin, &isa,
                                                      &discriminator, error)))
    return false;
  struct source_row row = { .link_addr = addr,
                            .line = number,
                            .column = column,
                            .discriminator = discriminator,
                            .is_stmt = is_stmt,
                            .prologue_end = prologue_end,
                            .epilogue_begin = epilogue_begin,
                            .end_sequence = ends };
  visitor->row (visitor->data, &row, file);
  return true;
}

static bool
visit_rows (struct request *request, Dwarf_Line_Context table,
            const struct line_visitor *visitor)
{
  Dwarf_Line *lines;
  Dwarf_Signed count;
  if (!succeeded (request, dwarf_srclines_from_linecontext (
                               table, &lines, &count, &request->error)))
    return false;
  for (Dwarf_Signed i = 0; i < count; i++)
    if (!visit_row (request, lines[i], visitor))
      return false;
  return true;
}

bool
dwarf_reader_lines (struct dwarf_reader *reader, size_t unit,
                    const struct line_visitor *visitor, struct diag *diag)
{
  struct request request;
  Dwarf_Die root;
  if (!begin (&request, reader, unit, reader->headers->items[unit].root, &root,
              diag))
    return false;
  Dwarf_Unsigned version;
  Dwarf_Small n_tables;
  Dwarf_Line_Context table;
  int status
      = dwarf_srclines_b (root, &version, &n_tables, &table, &request.error);
  bool ok = status == DW_DLV_NO_ENTRY || succeeded (&request, status);
  if (status == DW_DLV_OK)
    {
      ok = visit_files (&request, table, visitor)
           && (!visitor->row || visit_rows (&request, table, visitor));
      dwarf_srclines_dealloc_b (table);
    }
  dwarf_dealloc_die (root);
  return ok;
}
