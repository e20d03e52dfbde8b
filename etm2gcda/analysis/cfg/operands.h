/* Evaluation of the few instructions with which compilers and linkers work
   out where a branch goes: address arithmetic, and loads from tables.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_OPERANDS_H
#define ETM2GCDA_ANALYSIS_CFG_OPERANDS_H

#include "etm2gcda/analysis/cfg/cfg.h"

enum
{
  REGISTER_PC = 32, /* Of every instruction set.  */
  REGISTER_NONE,
  N_REGISTERS = REGISTER_NONE
};

/* What one instruction does.  With SUM = BASE + (INDEX << SHIFT) + OFFSET,
   DEST becomes SUM, or (the LOAD_SIZE bytes at SUM << SCALE) + ADDEND.  */
struct operation
{
  enum
  {
    OPERATION_IGNORED,
    OPERATION_CLOBBER, /* DEST becomes unknown.  */
    OPERATION_SUM,
    OPERATION_MOVE_TOP, /* OFFSET replaces all but DEST's low 16 bits.  */
    OPERATION_LIMIT     /* DEST is compared with OFFSET, or masked by it.  */
  } kind;
  uint8_t dest, base, index, shift, load_size, scale;
  uint8_t index_size; /* How many of INDEX's bytes count; 0 for all.  */
  bool is_signed;     /* Whether a narrow index or load is sign-extended.  */
  uint64_t offset, addend;
};

struct operation operation_of (const struct cfg_insn *insn);

/* All zeros, but for IMAGE, is a machine of which nothing is known.  */
struct machine
{
  const struct image *image;
  /* What an unknown register is taken to hold: the index of a table.  */
  uint64_t unknown;
  struct
  {
    uint64_t number;
    bool is_set;
    bool is_anchored; /* An address in the code went into it.  */
    bool varies;      /* UNKNOWN went into it.  */
  } registers[N_REGISTERS];
  /* The latest load from the image, and whether UNKNOWN chose its place.  */
  uint64_t load_addr;
  uint8_t load_size;
  bool load_varies;
};

void machine_apply (struct machine *machine, const struct operation *op);

#endif
