/* The side build: a build of the traced program's sources with
   -fprofile-generate -ftest-coverage, which never runs.  It supplies the flow
   graphs for which -fprofile-use wants counts.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_SIDE_BUILD_H
#define ETM2GCDA_ANALYSIS_ARCS_SIDE_BUILD_H

#include "etm2gcda/analysis/arcs/side-graph.h"
#include "etm2gcda/source/unit.h"

typedef VEC (struct side_graph *) side_graphs;

/* One object of the side build.  */
struct side_unit
{
  char *path;                        /* The path of its .gcno file.  */
  uint32_t version, stamp, checksum; /* These are as in the notes.  */
  bool big_endian;
  side_graphs graphs; /* They are borrowed, and in the order of the notes.  */
  /* The line checksum of each of GRAPHS.  It covers the spelling of a header's
     path, so the units that share a graph may differ in it.  */
  VEC (uint32_t) line_checksums;
};

/* Lists of graphs, each under a key.  */
struct graph_index
{
  struct index_map nth; /* From a key and a count N to the Nth graph.  */
  struct u64_map sizes; /* From a key to the length of its list.  */
};

/* All zeros is an empty build.  */
struct side_build
{
  VEC (struct side_unit) units;
  /* The graphs, which are owned here.  Units that define one inline function
     alike share its graph.  */
  side_graphs graphs;
  struct string_table files; /* The base names of sources.  */
  struct string_table strings;
  struct graph_index by_name; /* The key is the pointer_key of a name.  */
  struct graph_index by_line; /* The key is that of a definition's line.  */
  /* From an ident and a graph's checksum to the index of the first of GRAPHS
     that has both.  */
  struct index_map by_ident;
};

void side_build_fini (struct side_build *build);

/* Read into the empty BUILD each unit whose notes and dump are under
   FOLDER.  */
bool side_build_read (struct side_build *build, const char *folder,
                      struct diag *diag);

/* Return the key of LINE and COLUMN of the file PATH.  Return 0 if PATH is
   NULL, or if BUILD has no source of that base name.  */
uint64_t side_build_key (const struct side_build *build, const char *path,
                         uint32_t line, uint32_t column);

/* Append to FOUND the graphs of BUILD whose symbol is NAME.  */
void side_build_find_named (const struct side_build *build, const char *name,
                            side_graphs *found);

/* Append to FOUND the graphs of BUILD that have the name of SCOPE's function
   and are defined in a file of the same base name, at any line.  */
void side_build_find_scope (const struct side_build *build,
                            const struct source_scope *scope,
                            side_graphs *found);

/* Append to FOUND the graphs of BUILD that are defined on FUNCTION's line.  */
void side_build_find_at (const struct side_build *build,
                         const struct source_function *function,
                         side_graphs *found);

#endif
