/* The checker's own idea of where control is.  Each move counts what ran, and
   compares the trace with the code.  Only checker.c uses this.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_POSITION_H
#define ETM2GCDA_DECODE_OPENCSD_POSITION_H

#include "etm2gcda/decode/opencsd/path-events.h"

/* What is known of where control is.  */
enum position
{
  POSITION_UNKNOWN,
  POSITION_KNOWN,       /* Control is at NEXT_ADDR.  */
  POSITION_INDIRECT,    /* It took an indirect branch, whose target is due.  */
  POSITION_UNMAPPED,    /* It is where there is no code to follow.  */
  POSITION_CONTRADICTED /* The code is wrong, so the next address is due.  */
};

struct checker
{
  struct block_cache *blocks;
  struct path_counter *paths; /* This is NULL unless paths are counted.  */
  struct trace_unit unit;
  bool is_late; /* The unit speculates, so its ranges lag behind packets.  */

  struct open_segment segment;
  bool overflowed;   /* OpenCSD skips all up to the next sync.  */
  bool sync_pending; /* A sync lies at SYNC_OFFSET; its address is to come.  */
  uint64_t sync_offset;
  /* If this is an EVENT_ADDRESS, it is the address of that sync, and waits for
     the next event.  */
  struct element restatement;

  enum position position;
  /* An exception or Trace On of ETMv4 has come, and no address since.  */
  bool is_address_due;
  enum element_type cause; /* The coming ranges are due to this event.  */
  uint64_t next_addr;
  const struct address_space *space;
  uint64_t atoms_due; /* These were announced, and not yet seen as ranges.  */
  /* In POSITION_UNMAPPED, control is in this image, whose file is missing.  It
     may be NULL.  */
  const struct image *missing_image;
  /* In POSITION_CONTRADICTED, this image has taken the blame.  It may be
     NULL.  */
  struct blamed_image *blamed;
  /* This block has ended in a taken branch whose target is not counted yet.
     It may be NULL.  */
  const struct cached_block *branch_block;

  /* Code that cannot be followed leaves OpenCSD's return stack wrong, below
     the SURE_RETURNS entries that were pushed since.  */
  bool stack_is_unsure;
  uint64_t sure_returns;
  /* How many returns came with an address, and how many took it from the
     return stack.  */
  uint64_t returns_stated, returns_implied;

  /* ETMv3's instructions in [ROW_START, ROW_END) are not counted yet.  */
  uint64_t row_start, row_end;
  enum isa isa;   /* The latest range had this instruction set.  */
  bool at_vector; /* The next instruction is one of the vector table.  */
};

/* Count the instructions that ETMv3 has traced in a row.  */
void position_end_row (struct checker *checker);

/* The trace at OFFSET contradicts the code of IMAGE, which may be NULL, for
   CAUSE.  Where ranges come late, nothing tells when OpenCSD is back on track,
   so no other image can keep its counts.  */
void position_contradict (struct checker *checker, uint64_t offset,
                          enum contradiction cause, const struct image *image);

/* Account for the atoms that gave no range.  If CHECK, they may contradict. */
void position_settle_atoms (struct checker *checker, uint64_t offset,
                            bool check);

/* What comes next does not continue what came before.  */
void position_break_flow (struct checker *checker, uint64_t offset);

/* End the segment at OFFSET.  */
void position_end_segment (struct checker *checker, uint64_t offset);

/* If a sync has been passed, begin its segment.  */
void position_cross_sync (struct checker *checker);

/* The trace at OFFSET says that control is at ADDR.  If the code led
   elsewhere, that is a contradiction for CAUSE.  */
void position_arrive (struct checker *checker, uint64_t addr, uint64_t offset,
                      enum contradiction cause);

/* ELEMENT says that control has come to an address without code.  */
void position_take_unmapped (struct checker *checker,
                             const struct element *element);

/* Count RANGE, check it against the code, and move on past it.  */
void position_take_range (struct checker *checker,
                          const struct element *range);

/* Check the return address of EXCEPTION, which breaks the flow.  */
void position_take_exception (struct checker *checker,
                              const struct element *exception);

#endif
