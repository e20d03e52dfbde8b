/* Debugging entries and line programs, through libdwarf.  */

#include "config.h"

#include "etm2gcda/source/dwarf-reader.h"

#include <string.h>

#include "etm2gcda/source/libdwarf-request.h"

/* Read ATTRIBUTE, whose FORM points into the supplement.  libdwarf 20210528
   can only pass over the standard forms, so take them from the section.  */
static bool
read_supplement_value (struct request *request, Dwarf_Attribute attribute,
                       Dwarf_Half form, struct die_value *value)
{
  const struct dwarf_reader *reader = request->window->reader;
  Dwarf_Off offset;
  if (!request_ok (request, dwarf_attr_offset (request->entry, attribute,
                                               &offset, &request->error)))
    return false;
  struct cursor in = debug_section_cursor (reader->sections, DEBUG_INFO,
                                           request->window->start + offset);
  unsigned size = form == DW_FORM_ref_sup4   ? 4
                  : form == DW_FORM_ref_sup8 ? 8
                                             : request->header->offset_size;
  value->kind = VALUE_SUPPLEMENT_REFERENCE;
  if (!debug_read_number (&in, size, &value->number) || !reader->supplement)
    return request_fail (request,
                         "the entry needs a supplement that is not named");
  if (form != DW_FORM_strp_sup && form != DW_FORM_GNU_strp_alt)
    return true;

  in = debug_section_cursor (reader->supplement, DEBUG_STR, value->number);
  value->kind = VALUE_STRING;
  value->text = (const char *)in.data + in.position;
  return memchr (value->text, 0, cursor_left (&in))
         || request_fail (request, "a string lies outside the supplement");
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
  return request_ok (request, status);
}

/* Read ATTRIBUTE, a location of FORM.  */
static bool
read_location (struct request *request, Dwarf_Attribute attribute,
               Dwarf_Half form, struct die_value *value)
{
  *value = (struct die_value){ VALUE_NUMBER, HOME_OTHER, NULL };
  if (form == DW_FORM_exprloc)
    {
      Dwarf_Unsigned size;
      Dwarf_Ptr bytes;
      if (!request_ok (request, dwarf_formexprloc (attribute, &size, &bytes,
                                                   &request->error)))
        return false;
      if (size)
        value->number = die_home_of (*(const uint8_t *)bytes);
    }
  else if (form == DW_FORM_block1 || form == DW_FORM_block)
    {
      Dwarf_Block *block;
      if (!request_ok (request,
                       dwarf_formblock (attribute, &block, &request->error)))
        return false;
      if (block->bl_len)
        value->number = die_home_of (*(const uint8_t *)block->bl_data);
      dwarf_dealloc (request->window->handle, block, DW_DLA_BLOCK);
    }
  else if (form != DW_FORM_block2 && form != DW_FORM_block4)
    value->number = HOME_REGISTERS; /* The attribute names a list.  */
  return true;
}

static bool
read_attribute (struct request *request, Dwarf_Attribute attribute,
                struct die *die)
{
  Dwarf_Half code, form;
  if (!request_ok (request,
                   dwarf_whatattr (attribute, &code, &request->error)))
    return false;
  enum die_attribute which = die_attribute_of (code);
  if (which == N_DIE_ATTRIBUTES)
    return true;
  if (!request_ok (request,
                   dwarf_whatform (attribute, &form, &request->error)))
    return false;
  if (which == AT_LOCATION)
    return read_location (request, attribute, form, &die->at[which]);
  if (!read_value (request, attribute, form, &die->at[which]))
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
  if (!request_ok (request, dwarf_dieoffset (entry, &offset, &request->error))
      || !request_ok (request, dwarf_tag (entry, &code, &request->error)))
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
    return status == DW_DLV_NO_ENTRY || request_ok (request, status);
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
  if (!request_begin (&request, reader, unit, offset, &entry, diag))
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
  const struct die_walker *walker;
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
         || (tag == TAG_VARIABLE && !walk->walker->wants_variables)
         || (read_die (request, tag, &walk->die)
             && walk->walker->visit (walk->walker->data, &walk->die, ++*depth,
                                     request->diag));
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
        return status == DW_DLV_NO_ENTRY || request_ok (request, status);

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
                   const struct die_walker *walker, struct diag *diag)
{
  struct walk walk = { .walker = walker };
  Dwarf_Die root;
  if (!request_begin (&walk.request, reader, unit,
                      reader->headers->items[unit].root, &root, diag))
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
  if (!request_ok (request, dwarf_srclines_files_indexes (
                                table, &first, &count, &end, error)))
    return false;
  for (Dwarf_Signed number = 0; number < end; number++)
    {
      struct line_file file = { 0 };
      Dwarf_Unsigned dir = 0, time, size;
      Dwarf_Form_Data16 *md5 = NULL;
      if (number >= first
          && !request_ok (request, dwarf_srclines_files_data_b (
                                       table, number, &file.name, &dir, &time,
                                       &size, &md5, error)))
        return false;
      /* DWARF 5 lists the unit's own folder as number 0.  */
      if ((dir || first == 0)
          && !request_ok (request, dwarf_srclines_include_dir_data (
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
  if (!request_ok (request, dwarf_lineaddr (line, &addr, error))
      || !request_ok (request, dwarf_line_srcfileno (line, &file, error))
      || !request_ok (request, dwarf_lineno (line, &number, error))
      || !request_ok (request, dwarf_lineoff_b (line, &column, error))
      || !request_ok (request,
                      dwarf_linebeginstatement (line, &is_stmt, error))
      || !request_ok (request, dwarf_lineendsequence (line, &ends, error))
      || !request_ok (request, dwarf_prologue_end_etc (line, &prologue_end,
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
  if (!request_ok (request, dwarf_srclines_from_linecontext (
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
  if (!request_begin (&request, reader, unit,
                      reader->headers->items[unit].root, &root, diag))
    return false;
  Dwarf_Unsigned version;
  Dwarf_Small n_tables;
  Dwarf_Line_Context table;
  int status
      = dwarf_srclines_b (root, &version, &n_tables, &table, &request.error);
  bool ok = status == DW_DLV_NO_ENTRY || request_ok (&request, status);
  if (status == DW_DLV_OK)
    {
      ok = visit_files (&request, table, visitor)
           && (!visitor->row || visit_rows (&request, table, visitor));
      dwarf_srclines_dealloc_b (table);
    }
  dwarf_dealloc_die (root);
  return ok;
}
