/* Solve the linear system of a network of conductances, by eliminating its
   nodes one by one.  A flow graph is nearly a tree, so this takes about as
   long as reading it.  */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_LAPLACIAN_H
#define ETM2GCDA_ANALYSIS_SAMPLES_LAPLACIAN_H

#include <stdbool.h>
#include <stddef.h>

/* The node whose potential is 0.  */
#define LAPLACIAN_GROUND 0

struct laplacian;

/* Return a network of N_NODES nodes, the ground included, with no edge.  */
struct laplacian *laplacian_new (size_t n_nodes);
void laplacian_free (struct laplacian *network);

/* Add an edge between the nodes A and B.  Edges are numbered from 0 in the
   order of these calls.  */
void laplacian_add_edge (struct laplacian *network, size_t a, size_t b);

/* Choose the order of elimination, once all the edges are added.  Return false
   if the network is so dense that solving it would take too long.  */
bool laplacian_plan (struct laplacian *network);

/* Each edge has one of CONDUCTANCES, which are positive, and each node has a
   path to the ground.  Replace VALUES, the current fed into each node, by the
   potential of that node.  */
void laplacian_solve (struct laplacian *network, const double conductances[],
                      double values[]);

#endif
