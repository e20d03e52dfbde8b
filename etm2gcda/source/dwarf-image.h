/* The state behind a source_image, which the modules of this folder share. */

#ifndef ETM2GCDA_SOURCE_DWARF_IMAGE_H
#define ETM2GCDA_SOURCE_DWARF_IMAGE_H

#include "etm2gcda/source/address-map.h"
#include "etm2gcda/source/debug-file.h"
#include "etm2gcda/source/die-address.h"
#include "etm2gcda/source/live-code.h"
#include "etm2gcda/source/options.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

/* The paths of a line table's files, by number.  Some may be NULL.  */
struct file_table
{
  VEC (const char *) paths;
  bool is_loaded;
  /* The MD5 sums that the table gives, and their indices by path.  */
  VEC (struct md5_sum) sums;
  struct index_map sum_of_path;
};

/* A unit of a .debug_info section: whole, partial, a skeleton, or split.  */
struct dwarf_unit
{
  /* Only whole units and skeletons are shown, and have this filled in.  */
  struct source_unit shown;

  struct dwarf_file *file;
  size_t number; /* In FILE.  */
  const struct unit_header *header;
  bool is_open; /* Whether the root has been read into the next fields.  */
  enum die_tag tag;
  struct address_bases bases;
  const char *comp_dir; /* As stored, or NULL.  */
  bool has_lines;
  uint64_t line_offset;

  /* Of a skeleton.  SPLIT is NULL until it has been found.  */
  const char *dwo_name;
  uint64_t dwo_id, split_ranges_base;
  struct dwarf_unit *split;

  /* The unit whose FILES this one's entries refer to; often itself.  */
  struct dwarf_unit *file_owner;
  struct file_table files;

  /* Which of the unit's claims to address 0 are true: the line sequence that
     is this many into the table, from 1, and the function whose entry has
     this offset.  0 for none.  */
  size_t sequence_at_zero;
  uint64_t function_at_zero;

  bool has_rows, has_scopes;
  address_map scope_map;
  VEC (struct source_scope *) all_scopes; /* Owned.  */
};

/* One .debug_info section, or one unit's part of a package.  */
struct dwarf_file
{
  struct debug_file *container; /* Owned; NULL for part of a package.  */
  struct debug_sections sections;
  unit_headers headers;
  struct dwarf_unit *units; /* One for each header.  */
  struct dwarf_reader *reader;
  /* Offset of a line table and 0 -> 1 + the number of its first unit.  */
  struct pair_map line_owners;
  /* Offset of an entry and 0 -> 1 + an index into the image's functions.  */
  struct pair_map functions;
};

struct dwarf_image
{
  struct source_image shown;
  const struct source_options *options;
  struct dwarf_file *main, *supplement; /* The second may be NULL.  */
  struct debug_file *package;           /* Owned, or NULL.  */
  bool sought_package;
  VEC (struct dwarf_file *) files; /* Owned: all of them.  */

  struct live_code live;
  address_map unit_map;
  size_t n_rows; /* That its units have loaded.  */
  struct string_table paths;
  VEC (struct source_function *) functions; /* Owned.  */
};

/* An entry, and the unit that it lies in.  */
struct located_die
{
  struct dwarf_unit *unit;
  struct die die;
};

/* Read the list of IMAGE's units, or fail as source_set_open does.  */
struct dwarf_image *dwarf_image_open (const struct source_options *options,
                                      const struct image *image, bool *absent,
                                      struct diag *diag);
void dwarf_image_free (struct dwarf_image *dwarf);

/* Let libdwarf release memory.  Not for use during a walk.  */
void dwarf_image_trim (struct dwarf_image *dwarf);

/* Return NAME in DIR as a path that lasts as long as DWARF.  */
const char *dwarf_image_path (struct dwarf_image *dwarf, const char *dir,
                              const char *name);

/* Return the unit that holds the entries of the shown UNIT: itself, or its
   split unit.  Fail with NULL.  */
struct dwarf_unit *dwarf_image_entries (struct dwarf_image *dwarf,
                                        struct dwarf_unit *unit,
                                        struct diag *diag);

/* Read into *TO the entry that REFERENCE, a value in FROM, refers to.  It may
   be a value of *TO itself.  */
bool dwarf_image_follow (struct dwarf_image *dwarf,
                         const struct dwarf_unit *from,
                         struct die_value reference, struct located_die *to,
                         struct diag *diag);

static inline bool
is_reference (struct die_value value)
{
  return value.kind == VALUE_REFERENCE
         || value.kind == VALUE_SUPPLEMENT_REFERENCE;
}

#endif
