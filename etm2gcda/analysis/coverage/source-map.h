/* Where the code and the markers of an optimised body lie among the statements
   of its source.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SOURCE_MAP_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SOURCE_MAP_H

#include "etm2gcda/analysis/coverage/body.h"

/* The syntax of the functions that some bodies of one unit have needed.  All
   zeros is an empty cache.  */
struct syntax_cache
{
  VEC (struct function_syntax *) all; /* One that cannot be read is NULL.  */
  /* The index in ALL for each definition.  The keys are a file's pointer, and
     a line with a column.  */
  struct index_map index_at;
};

void syntax_cache_fini (struct syntax_cache *cache);

/* A statement of one frame of a body.  */
struct site
{
  size_t frame; /* It is NO_INDEX if the code belongs to no function.  */
  /* It is NO_INDEX if the frame has no syntax, or the code lies outside it. */
  size_t statement;
};

struct mapped_frame
{
  const struct function_syntax *syntax; /* NULL without usable source.  */
  unsigned depth;                       /* Frame 0 has the depth 0.  */
  /* The statement of the parent frame that calls it, or NO_INDEX.  */
  size_t call_statement;
};

struct source_map
{
  const struct body *body;
  struct mapped_frame *frames; /* One for each of the body's frames.  */
  struct site *insn_sites;     /* One for each of its instructions.  */
};

/* Make the MAP of BODY.  It borrows the syntax from CACHE.  */
void source_map_init (struct source_map *map, const struct body *body,
                      struct syntax_cache *cache);
void source_map_fini (struct source_map *map);

/* Return the site of ROW, which seems to be a line of FRAME.  */
struct site source_map_find (const struct source_map *map, size_t frame,
                             const struct source_row *row);

/* Return the statement of SITE, which has one.  */
static inline const struct statement_syntax *
source_map_statement (const struct source_map *map, struct site site)
{
  return &map->frames[site.frame].syntax->statements.items[site.statement];
}

/* Return the site that calls FRAME, which is not frame 0.  */
static inline struct site
source_map_caller (const struct source_map *map, size_t frame)
{
  return (struct site){ map->body->view.frames.items[frame].parent,
                        map->frames[frame].call_statement };
}

#endif
