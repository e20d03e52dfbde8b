/* The instructions of a function, told from the data among them, and the
   targets of its jump tables.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_DISASSEMBLE_H
#define ETM2GCDA_ANALYSIS_CFG_DISASSEMBLE_H

#include "etm2gcda/analysis/cfg/cfg-image.h"
#include "etm2gcda/source/source.h"

struct cfg_insn
{
  uint64_t link_addr;
  uint64_t count;   /* How often it ran, whatever its condition gave.  */
  struct insn insn; /* Here IS_CONDITIONAL includes what an IT imposes.  */
  enum isa isa;
};

typedef VEC (struct cfg_insn) cfg_insns;

/* The addresses of a function's code.  */
struct cfg_extent
{
  const struct source_range *ranges; /* They ascend.  */
  size_t n_ranges;
  uint64_t entry_addr; /* Where calls of the function arrive.  */
};

/* Return whether one of EXTENT's ranges holds LINK_ADDR.  */
bool cfg_extent_covers (const struct cfg_extent *extent, uint64_t link_addr);

/* Append the instructions in EXTENT of IMAGE to INSNS, by ascending address.
   For each target of each jump table, put 1 in TABLE_TARGETS under the address
   of the branch and that of the target.  */
void disassemble (const struct cfg_image *image,
                  const struct cfg_extent *extent, cfg_insns *insns,
                  struct pair_map *table_targets);

#endif
