/* A debugging entry as plain data, with the attributes that we use.  */

#ifndef ETM2GCDA_SOURCE_DIE_H
#define ETM2GCDA_SOURCE_DIE_H

#include "etm2gcda/source/unit.h"

/* The tags that matter to us.  */
enum die_tag
{
  TAG_OTHER,
  TAG_UNIT,
  TAG_PARTIAL_UNIT,
  TAG_IMPORTED_UNIT,
  TAG_SUBPROGRAM,
  TAG_INLINED,
  TAG_LABEL,
  TAG_CALL_SITE,
  TAG_VARIABLE, /* A variable or a parameter.  */
  TAG_UNSPECIFIED_TYPE
};

/* The attributes that matter to us.  A GNU forerunner of a standard one goes
   under the same name.  */
enum die_attribute
{
  AT_NAME,
  AT_LINKAGE_NAME,
  AT_DECL_FILE,
  AT_DECL_LINE,
  AT_DECL_COLUMN,
  AT_EXTERNAL,
  AT_ARTIFICIAL,
  AT_NORETURN,
  AT_INLINE,
  AT_DECLARATION,
  AT_TYPE,
  AT_OBJECT_POINTER,
  AT_ABSTRACT_ORIGIN,
  AT_SPECIFICATION,
  AT_IMPORT,
  AT_LOW_PC,
  AT_HIGH_PC,
  AT_ENTRY_PC,
  AT_RANGES,
  AT_CALL_FILE,
  AT_CALL_LINE,
  AT_CALL_COLUMN,
  AT_DISCRIMINATOR,
  AT_CALL_ORIGIN,
  AT_CALL_PC,
  AT_CALL_RETURN_PC,
  AT_TAIL_CALL,
  AT_ALL_CALLS,
  AT_LOCATION, /* Its value is an enum variable_home.  */
  AT_COMP_DIR,
  AT_PRODUCER,
  AT_LANGUAGE, /* Its value is an enum source_language.  */
  AT_STMT_LIST,
  AT_ADDR_BASE,
  AT_RNGLISTS_BASE,
  AT_GNU_RANGES_BASE,
  AT_DWO_NAME,
  AT_DWO_ID,
  N_DIE_ATTRIBUTES
};

/* Where a variable is kept.  */
enum variable_home
{
  HOME_OTHER, /* It is static, or is not kept at all.  */
  HOME_STACK,
  HOME_REGISTERS /* It is in one register, or moves from place to place.  */
};

enum value_kind
{
  VALUE_ABSENT,
  VALUE_NUMBER, /* A constant, a flag or a section offset.  */
  VALUE_STRING,
  VALUE_ADDRESS,
  VALUE_ADDRESS_INDEX,
  VALUE_LIST_INDEX,
  VALUE_REFERENCE,           /* An offset in .debug_info.  */
  VALUE_SUPPLEMENT_REFERENCE /* An offset in the file that dwz made.  */
};

struct die_value
{
  enum value_kind kind;
  uint64_t number;  /* This is 0 if the value is absent.  */
  const char *text; /* NULL unless the value is a string.  */
};

struct die
{
  uint64_t offset;
  enum die_tag tag;
  struct die_value at[N_DIE_ATTRIBUTES];
};

/* Return our name for DWARF's attribute CODE, or N_DIE_ATTRIBUTES.  */
enum die_attribute die_attribute_of (unsigned code);

/* Return our name for DWARF's tag CODE.  Set *MAY_HOLD_CODE to whether
   functions, labels or calls can lie below such an entry.  */
enum die_tag die_tag_of (unsigned code, bool *may_hold_code);

/* Return the home of a variable whose location is an expression that starts
   with OPCODE.  */
enum variable_home die_home_of (unsigned opcode);

/* Return our name for DWARF's language CODE.  */
enum source_language die_language_of (uint64_t code);

#endif
