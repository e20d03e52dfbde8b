/* A debugging entry as plain data.  */

#include "config.h"

#include "etm2gcda/source/die.h"

#ifdef HAVE_LIBDWARF_LIBDWARF_H
#include <libdwarf/dwarf.h>
#else
#include <dwarf.h>
#endif

enum die_attribute
die_attribute_of (unsigned code)
{
  static const uint8_t plus_one[DW_AT_GNU_discriminator + 1] = {
    [DW_AT_name] = 1 + AT_NAME,
    [DW_AT_linkage_name] = 1 + AT_LINKAGE_NAME,
    [DW_AT_MIPS_linkage_name] = 1 + AT_LINKAGE_NAME,
    [DW_AT_decl_file] = 1 + AT_DECL_FILE,
    [DW_AT_decl_line] = 1 + AT_DECL_LINE,
    [DW_AT_decl_column] = 1 + AT_DECL_COLUMN,
    [DW_AT_external] = 1 + AT_EXTERNAL,
    [DW_AT_artificial] = 1 + AT_ARTIFICIAL,
    [DW_AT_noreturn] = 1 + AT_NORETURN,
    [DW_AT_inline] = 1 + AT_INLINE,
    [DW_AT_declaration] = 1 + AT_DECLARATION,
    [DW_AT_type] = 1 + AT_TYPE,
    [DW_AT_object_pointer] = 1 + AT_OBJECT_POINTER,
    [DW_AT_abstract_origin] = 1 + AT_ABSTRACT_ORIGIN,
    [DW_AT_specification] = 1 + AT_SPECIFICATION,
    [DW_AT_import] = 1 + AT_IMPORT,
    [DW_AT_low_pc] = 1 + AT_LOW_PC,
    [DW_AT_high_pc] = 1 + AT_HIGH_PC,
    [DW_AT_entry_pc] = 1 + AT_ENTRY_PC,
    [DW_AT_ranges] = 1 + AT_RANGES,
    [DW_AT_call_file] = 1 + AT_CALL_FILE,
    [DW_AT_call_line] = 1 + AT_CALL_LINE,
    [DW_AT_call_column] = 1 + AT_CALL_COLUMN,
    [DW_AT_GNU_discriminator] = 1 + AT_DISCRIMINATOR,
    [DW_AT_call_origin] = 1 + AT_CALL_ORIGIN,
    [DW_AT_call_pc] = 1 + AT_CALL_PC,
    [DW_AT_call_return_pc] = 1 + AT_CALL_RETURN_PC,
    [DW_AT_call_tail_call] = 1 + AT_TAIL_CALL,
    [DW_AT_GNU_tail_call] = 1 + AT_TAIL_CALL,
    [DW_AT_call_all_calls] = 1 + AT_ALL_CALLS,
    [DW_AT_GNU_all_call_sites] = 1 + AT_ALL_CALLS,
    [DW_AT_location] = 1 + AT_LOCATION,
    [DW_AT_comp_dir] = 1 + AT_COMP_DIR,
    [DW_AT_producer] = 1 + AT_PRODUCER,
    [DW_AT_language] = 1 + AT_LANGUAGE,
    [DW_AT_stmt_list] = 1 + AT_STMT_LIST,
    [DW_AT_addr_base] = 1 + AT_ADDR_BASE,
    [DW_AT_GNU_addr_base] = 1 + AT_ADDR_BASE,
    [DW_AT_rnglists_base] = 1 + AT_RNGLISTS_BASE,
    [DW_AT_GNU_ranges_base] = 1 + AT_GNU_RANGES_BASE,
    [DW_AT_dwo_name] = 1 + AT_DWO_NAME,
    [DW_AT_GNU_dwo_name] = 1 + AT_DWO_NAME,
    [DW_AT_GNU_dwo_id] = 1 + AT_DWO_ID,
  };
  return code < sizeof plus_one && plus_one[code] ? plus_one[code] - 1
                                                  : N_DIE_ATTRIBUTES;
}

enum variable_home
die_home_of (unsigned opcode)
{
  if ((opcode >= DW_OP_reg0 && opcode <= DW_OP_reg31) || opcode == DW_OP_regx)
    return HOME_REGISTERS;
  return (opcode >= DW_OP_breg0 && opcode <= DW_OP_breg31)
                 || opcode == DW_OP_fbreg
             ? HOME_STACK
             : HOME_OTHER;
}

enum source_language
die_language_of (uint64_t code)
{
  /* Older headers lack these.  */
  enum
  {
    LANG_CXX_17 = 0x2a,
    LANG_CXX_20 = 0x2b,
    LANG_C17 = 0x2c,
    LANG_ASSEMBLY = 0x31,
    LANG_CXX_23 = 0x3a,
    LANG_C23 = 0x3e
  };
  switch (code)
    {
    case DW_LANG_C89:
    case DW_LANG_C:
    case DW_LANG_C99:
    case DW_LANG_C11:
    case LANG_C17:
    case LANG_C23:
      return SOURCE_C;
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case LANG_CXX_17:
    case LANG_CXX_20:
    case LANG_CXX_23:
      return SOURCE_CXX;
    case DW_LANG_Mips_Assembler:
    case LANG_ASSEMBLY:
      return SOURCE_ASSEMBLY;
    default:
      return SOURCE_OTHER;
    }
}

enum die_tag
die_tag_of (unsigned code, bool *may_hold_code)
{
  *may_hold_code = true;
  switch (code)
    {
    case DW_TAG_compile_unit:
    case DW_TAG_skeleton_unit:
      return TAG_UNIT;
    case DW_TAG_partial_unit:
      return TAG_PARTIAL_UNIT;
    case DW_TAG_subprogram:
      return TAG_SUBPROGRAM;
    case DW_TAG_inlined_subroutine:
      return TAG_INLINED;
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
      return TAG_OTHER;
    default:
      break;
    }
  *may_hold_code = false;
  switch (code)
    {
    case DW_TAG_imported_unit:
      return TAG_IMPORTED_UNIT;
    case DW_TAG_label:
      return TAG_LABEL;
    case DW_TAG_call_site:
    case DW_TAG_GNU_call_site:
      return TAG_CALL_SITE;
    case DW_TAG_variable:
    case DW_TAG_formal_parameter:
      return TAG_VARIABLE;
    case DW_TAG_unspecified_type:
      return TAG_UNSPECIFIED_TYPE;
    default:
      return TAG_OTHER;
    }
}
