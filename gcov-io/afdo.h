/* A profile for gcc -fauto-profile, in versions 1 to 3.  This is the layout
   alone; what the locations and counts must be is the caller's matter.  */

#ifndef GCOV_IO_AFDO_H
#define GCOV_IO_AFDO_H

#include "gcov-io/support/diag.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/string-table.h"

#define AFDO_NO_FILE UINT32_MAX

enum
{
  AFDO_NEWEST_VERSION = 3,
  /* What create_gcov 0.19 writes by default.  The layout is version 1's.  */
  AFDO_GOOGLE_VERSION = 0x3430372a,
  AFDO_WORKING_SET_SIZE = 128
};

struct afdo_name
{
  const char *text;
  uint32_t file; /* An index into the files, or AFDO_NO_FILE.  */
};

/* An indirect call went COUNT times to the function NAME.  */
struct afdo_target
{
  uint32_t name;
  uint64_t count;
};

struct afdo_position
{
  uint32_t location; /* See afdo_location.  */
  uint64_t count;
  VEC (struct afdo_target) targets;
};

struct afdo_callsite
{
  uint32_t location;
  struct afdo_body *callee; /* The call site owns it.  */
};

/* A function, or an inlined copy of one.  Its positions and call sites are
   written in the order in which they stand here.  */
struct afdo_body
{
  uint32_t name; /* An index into the names.  */
  VEC (struct afdo_position) positions;
  VEC (struct afdo_callsite) callsites;
};

struct afdo_function
{
  uint64_t head_count;
  uint64_t timestamp; /* Version 3: the order of first runs, or 0.  */
  struct afdo_body body;
};

/* The N_COUNTS largest counts, down to MIN_COUNT, make up CUTOFF millionths
   of the total.  */
struct afdo_cutoff
{
  uint32_t cutoff;
  uint64_t min_count, n_counts;
};

struct afdo_summary
{
  uint64_t total_count, max_count, max_head_count, n_counts, n_functions;
  VEC (struct afdo_cutoff) cutoffs;
};

/* An entry of the working set, which no GCC reads.  */
struct afdo_working_set
{
  uint32_t n_counts;
  uint64_t min_count;
};

/* The parts of a file, in their order.  */
enum afdo_section
{
  AFDO_HEADER,
  AFDO_SUMMARY,
  AFDO_NAMES,
  AFDO_FUNCTIONS,
  AFDO_MODULES,
  AFDO_WORKING_SET,
  AFDO_N_SECTIONS
};

/* Where the reader found a section.  LENGTH is as written; GCC ignores it.  */
struct afdo_place
{
  bool found;
  uint64_t offset;
  uint32_t tag, length;
};

struct afdo
{
  uint32_t version;
  bool big_endian;
  struct afdo_summary summary; /* Only version 3 has it.  */
  VEC (const char *) files;    /* Only version 3 has them.  */
  VEC (struct afdo_name) names;
  VEC (struct afdo_function *) functions;
  struct afdo_working_set working_set[AFDO_WORKING_SET_SIZE];

  /* Set by the reader, and ignored by the writer.  */
  struct afdo_place sections[AFDO_N_SECTIONS];
  VEC (struct afdo_place) unknown_records; /* They follow the sections.  */

  /* These are private.  */
  struct string_table strings;
  struct index_map name_index, file_index;
};

/* Return the version that GCC MAJOR, 9 or later, reads.  */
uint32_t afdo_version_for_gcc (unsigned major);

/* Return whether PROFILE's version has a summary, files and timestamps.  */
static inline bool
afdo_has_files (const struct afdo *profile)
{
  return profile->version == 3;
}

/* Return whether PROFILE's version counts lengths in bytes.  */
static inline bool
afdo_counts_bytes (const struct afdo *profile)
{
  return profile->version == 2 || profile->version == 3;
}

/* Return the location that has LINE_OFFSET and DISCRIMINATOR.  LINE_OFFSET
   counts from the function's declaration; it wraps, as in GCC.  */
static inline uint32_t
afdo_location (int64_t line_offset, uint32_t discriminator)
{
  return (uint32_t)line_offset << 16 | (discriminator & 0xffff);
}

/* Each of these returns its half of LOCATION.  */
static inline int
afdo_line_offset (uint32_t location)
{
  return (int16_t)(location >> 16);
}

static inline unsigned
afdo_discriminator (uint32_t location)
{
  return location & 0xffff;
}

/* Make *PROFILE an empty one of VERSION.  Name 0 is "", as GCC requires.  */
void afdo_init (struct afdo *profile, uint32_t version);
void afdo_fini (struct afdo *profile);

/* Return the index of the name TEXT, defined in FILE, adding a copy if the
   pair is new.  FILE may be NULL, and is ignored before version 3.  */
uint32_t afdo_add_name (struct afdo *profile, const char *text,
                        const char *file);

/* Append an empty function, or an empty callee inlined at LOCATION, of the
   name NAME.  The result lasts as long as the profile.  */
struct afdo_function *afdo_add_function (struct afdo *profile, uint32_t name);
struct afdo_body *afdo_add_callsite (struct afdo_body *body, uint32_t location,
                                     uint32_t name);

/* Append a position.  The result lasts until BODY gets another.  */
struct afdo_position *afdo_add_position (struct afdo_body *body,
                                         uint32_t location, uint64_t count);

/* A body that a walk has entered and not left.  */
struct afdo_visit
{
  const struct afdo_body *body;
  size_t n_entered; /* How many of its callees have been entered.  */
};

/* A walk over a body and all that is inlined into it, in the order of the
   file.  It uses no recursion, since nothing bounds the depth of inlining.  */
struct afdo_walk
{
  const struct afdo_body *body; /* The body that is being entered or left.  */
  bool is_leaving;
  size_t depth;      /* This is 0 for the outermost body.  */
  uint32_t location; /* Where an inlined BODY that is entered is called.  */
  VEC (struct afdo_visit) path; /* This is private.  */
};

/* Return a walk that is about to enter BODY.  */
static inline struct afdo_walk
afdo_walk_from (const struct afdo_body *body)
{
  return (struct afdo_walk){ .body = body };
}

/* Enter the next body of WALK, or leave one whose callees have been left.  At
   the end release WALK and return false.  A body that has been left is not
   looked at again, so the caller may free it.  */
bool afdo_walk_next (struct afdo_walk *walk);

/* Make PROFILE's summary from its functions, with create_gcov's cutoffs.
   Version 3 needs this before afdo_write.  */
void afdo_summarize (struct afdo *profile);

/* Set *PROFILE from the SIZE bytes of DATA.  Every index in it is then valid.
   On failure it holds what came before the fault.  Call afdo_fini either
   way.  */
bool afdo_read (struct afdo *profile, const void *data, size_t size,
                struct diag *diag);

/* Return PROFILE as a file, which the caller frees, and set *SIZE.  */
uint8_t *afdo_write (const struct afdo *profile, size_t *size);

#endif
