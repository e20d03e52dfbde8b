/* The debug information of images: units, lines, functions and inline trees.

   Each part is read when it is first asked for.  Everything returned is
   borrowed and lasts as long as the set, unless it is released.  Addresses
   are link addresses without the Thumb bit.  Code that the linker discarded
   has no range, row or scope; a unit lists it apart.  The types are
   in unit.h.

   Paths have no "." or ".." inside, and have been through the prefix maps.
   They are absolute unless the unit's folder is relative.  Within one image,
   equal paths are equal pointers.

   A set belongs to one thread at a time.  */

#ifndef ETM2GCDA_SOURCE_SOURCE_H
#define ETM2GCDA_SOURCE_SOURCE_H

#include "etm2gcda/source/optimisation.h"
#include "etm2gcda/source/options.h"
#include "etm2gcda/source/unit.h"

/* A set holds the debug information of any number of images.  */
struct source_set;

/* OPTIONS is borrowed, and may be NULL.  */
struct source_set *source_set_new (const struct source_options *options);
void source_set_free (struct source_set *set);

/* Return IMAGE's debug information.  If it has none, or it cannot be read,
   fail with NULL and a message that names the remedy.  ABSENT may be NULL;
   else set *ABSENT to whether the cause is that there is none.  */
struct source_image *source_set_open (struct source_set *set,
                                      const struct image *image, bool *absent,
                                      struct diag *diag);

/* Open IMAGE and read line tables, and scopes if WITH_SCOPES, ahead of
   need, until all are read, a bound on memory is met, or
   source_set_stop_preload is called.  It uses nothing of IMAGE that changes,
   so it may run beside a decode.  Failures and warnings are kept for the calls
   that would have met them.  */
void source_set_preload (struct source_set *set, const struct image *image,
                         bool with_scopes);

/* Make every preload of SET return soon.  Any thread may call this.  */
void source_set_stop_preload (struct source_set *set);

/* Fill in the rows, or the scopes, of UNIT, which is one of SOURCE's.  */
bool source_load_rows (struct source_image *source,
                       const struct source_unit *unit, struct diag *diag);
bool source_load_scopes (struct source_image *source,
                         const struct source_unit *unit, struct diag *diag);

/* Say that nothing points into UNIT's rows any more.  If SOURCE holds many
   rows, these are dropped until they are loaded again.  */
void source_release_rows (struct source_image *source,
                          const struct source_unit *unit);

/* Return the unit that covers LINK_ADDR, or NULL.  Where several claim the
   same code, as with a C++ inline function, it is the first of them.  */
const struct source_unit *source_find_unit (const struct source_image *source,
                                            uint64_t link_addr);

/* Set *ROW to the row that covers LINK_ADDR, or to NULL.  It lies in the rows
   of source_find_unit's unit, so (*ROW)[1].link_addr is where it ends.  */
bool source_find_row (struct source_image *source, uint64_t link_addr,
                      const struct source_row **row, struct diag *diag);

/* Set *SCOPE to the innermost scope that covers LINK_ADDR, or to NULL.  Its
   chain of parents is the inline stack.  */
bool source_find_scope (struct source_image *source, uint64_t link_addr,
                        const struct source_scope **scope, struct diag *diag);

/* Return the next address after LINK_ADDR at which the unit, or its row if the
   rows are loaded, may change; UINT64_MAX if there is none.  */
uint64_t source_next_boundary (const struct source_image *source,
                               uint64_t link_addr);

/* Load the scopes of all SOURCE's units, and set IS_FOLDED in the scopes and
   functions that share their code with another.  A unit whose scopes cannot be
   read is passed over; source_load_scopes says why.  */
void source_mark_folded (struct source_image *source);

enum source_match
{
  SOURCE_MATCH_UNKNOWN, /* The line table has no checksum of the file.  */
  SOURCE_MATCH_SAME,
  SOURCE_MATCH_CHANGED
};

/* Return whether the SIZE BYTES are the source file PATH as the compiler of
   UNIT read it, apart from the kind of its line ends.  PATH is one of the
   image's paths, such as a row's file, and UNIT's rows have been loaded.  Any
   thread may call this.  */
enum source_match source_unit_file_matches (const struct source_unit *unit,
                                            const char *path,
                                            const void *bytes, size_t size);

/* If GCC compiled UNIT, set *MAJOR and *MINOR to its release and return
   true.  */
bool source_unit_gcc_version (const struct source_unit *unit, unsigned *major,
                              unsigned *minor);

/* If GCC compiled any of SOURCE's code, set *MAJOR and *MINOR to the release
   that compiled the most, and return true.  */
bool source_gcc_version (const struct source_image *source, unsigned *major,
                         unsigned *minor);

/* Return whether GCC made UNIT at link time, from the code of many sources. */
bool source_unit_is_link_time (const struct source_unit *unit);

/* Return NAME, taken from the folder DIR if it is relative, as a path in the
   sense above.  DIR may be NULL.  The caller owns the result.  */
char *source_set_path (const struct source_set *set, const char *dir,
                       const char *name);

#endif
