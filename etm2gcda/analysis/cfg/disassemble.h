/* The instructions of a function, told from the data among them, and the
   targets of its jump tables.  Private to this folder.  */

#ifndef ETM2GCDA_ANALYSIS_CFG_DISASSEMBLE_H
#define ETM2GCDA_ANALYSIS_CFG_DISASSEMBLE_H

#include "etm2gcda/analysis/cfg/cfg-image.h"
#include "etm2gcda/analysis/cfg/operands.h"

struct sweep
{
  const struct cfg_image *image;
  struct cfg *graph;
  const struct source_scope *scope;
  /* The address of a table branch and a target -> 1.  */
  struct pair_map table_targets;
  /* The address of a halfword and 0 -> 1, if the code reads it as data.  This
     stands in for the mapping symbols of a stripped image.  */
  struct pair_map data;
  /* The target of a conditional branch and 0 -> 1 + the branch's index.  */
  struct pair_map guards;
  /* The constants that the first N_EVALUATED instructions leave.  */
  struct machine constants;
  size_t n_evaluated;
};

/* Fill in GRAPH's instructions from SCOPE of IMAGE.  */
void sweep_init (struct sweep *sweep, struct cfg *graph,
                 const struct cfg_image *image,
                 const struct source_scope *scope);
void sweep_fini (struct sweep *sweep);

/* Record that the SIZE bytes at LINK_ADDR are data.  */
void sweep_mark_data (struct sweep *sweep, uint64_t link_addr, unsigned size);

/* If the latest instruction of SWEEP branches through a table, record the
   table's targets.  */
void jump_table_read (struct sweep *sweep);

#endif
