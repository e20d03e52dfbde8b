/* A walk over the records of a notes or data file, for the views of them.  */

#ifndef GCOV_DUMP_EXT_UNIT_WALK_H
#define GCOV_DUMP_EXT_UNIT_WALK_H

#include "gcov-dump-ext/dump.h"

/* A record, with what it added to its file's model.  */
struct unit_record
{
  uint64_t offset, payload_offset;
  uint32_t tag, length;
  const char *name; /* NULL if the tag is unknown in this kind of file.  */
  /* In notes these give the block whose arcs or lines these are, and how many
     arcs, lines and conditions the function had before.  */
  uint32_t block;
  size_t first_arc, first_line, first_condition;
};

/* A walk over one file.  It fills NOTES if IS_NOTES, and else COUNTS; the
   other stays empty.  */
struct unit_walk
{
  const struct dump *dump;
  bool is_notes;
  struct gcno notes;
  struct gcda counts;
  bool failed;
  struct gcov_reader reader;
};

/* Start *WALK on DUMP's file, and read its header.  Call unit_walk_fini even
   on failure.  */
bool unit_walk_init (struct unit_walk *walk, const struct dump *dump,
                     bool is_notes);

/* Add the next record to WALK's model, and describe it in *RECORD.  Return
   false at the end of the file, or at a fault.  */
bool unit_walk_next (struct unit_walk *walk, struct unit_record *record);

/* Release WALK, and return whether all that it read was sound.  */
bool unit_walk_fini (struct unit_walk *walk);

#endif
