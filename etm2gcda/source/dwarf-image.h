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
  VEC (struct checksum) sums;
  struct index_map sum_of_path;
};

/* A unit of a .debug_info section: whole, partial, a skeleton, or split.  */
struct dwarf_unit
{
  /* What source.h shows of the unit.  Only whole units and skeletons are
     listed there, and have this filled in.  */
  struct source_unit shown;

  struct dwarf_file *file;
  size_t number; /* The unit's index in FILE.  */
  const struct unit_header *header;
  bool is_open; /* True once the root has been read into the next fields.  */
  enum die_tag tag;
  struct address_bases bases;
  const char *comp_dir; /* The folder as it is stored, or NULL.  */
  bool has_lines;
  uint64_t line_offset; /* Where its table lies in .debug_line.  */

  /* Only a skeleton has these.  SPLIT is NULL until it has been found.  */
  const char *dwo_name;
  uint64_t dwo_id, split_ranges_base;
  struct dwarf_unit *split;

  /* The unit whose FILES this one's entries refer to; often itself.  */
  struct dwarf_unit *file_owner;
  struct file_table files;

  /* If the code at address 0 is this unit's, these are the number of its line
     sequence and the offset of its function's entry.  Else they are 0.  */
  size_t sequence_at_zero;
  uint64_t function_at_zero;

  bool has_rows, has_scopes;
  address_map scope_map; /* It gives the innermost scope at each address.  */
  VEC (struct source_scope *) all_scopes; /* The unit owns these.  */
};

/* One .debug_info section, or one unit's part of a package.  */
struct dwarf_file
{
  /* The ELF file, which this owns; or NULL for part of a package.  */
  struct debug_file *container;
  struct debug_sections sections;
  unit_headers headers;
  struct dwarf_unit *units; /* There is one for each header.  */
  struct dwarf_reader *reader;
  /* The whole dwarf_unit that uses the line table at each offset.  */
  struct ptr_map line_owners;
  /* The source_function that the entry at each offset describes.  */
  struct ptr_map functions;
};

struct dwarf_image
{
  struct source_image shown; /* What source.h shows of the image.  */
  const struct source_options *options;
  struct dwarf_file *main;
  struct dwarf_file *supplement; /* The file that dwz made, or NULL.  */
  struct debug_file *package;    /* The .dwp file, which this owns, or NULL. */
  /* True once PACKAGE has been looked for.  */
  bool sought_package;
  VEC (struct dwarf_file *) files; /* This owns every file, split ones too. */

  struct live_code live;
  address_map unit_map; /* It gives the source_unit at each address.  */
  size_t n_rows;        /* How many rows the units hold at present.  */
  struct string_table paths;
  /* The folders and names as the DWARF spells them, and the index in PATHS
     that each pair of their numbers has led to.  */
  struct string_table spellings;
  struct index_map resolved;
  VEC (struct source_function *) functions; /* This owns them.  */
};

/* An entry, and the unit that it lies in.  */
struct located_die
{
  struct dwarf_unit *unit;
  struct die die;
};

/* Open the files of IMAGE's debug information, or fail as source_set_open
   does.  No unit is listed yet.  */
struct dwarf_image *dwarf_image_open (const struct source_options *options,
                                      const struct image *image, bool *absent,
                                      struct diag *diag);
void dwarf_image_free (struct dwarf_image *dwarf);

/* Read into *ROOT the first entry of UNIT, which is not split, and note in
   UNIT what it says.  */
bool dwarf_unit_open (struct dwarf_unit *unit, struct die *root,
                      struct diag *diag);

/* Fill in UNIT's names, producer and language from ROOT, which is its own
   first entry or that of its split unit.  */
void dwarf_unit_describe (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                          const struct die *root);

/* Release UNIT's scopes, and its lists of functions.  */
void dwarf_unit_clear_scopes (struct dwarf_unit *unit);

/* Let libdwarf release memory.  Do not call this during a walk.  */
void dwarf_image_trim (struct dwarf_image *dwarf);

/* Return NAME in DIR as a path that lasts as long as DWARF.  */
const char *dwarf_image_path (struct dwarf_image *dwarf, const char *dir,
                              const char *name);

/* Return the unit that holds the entries of the listed UNIT: itself, or its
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
