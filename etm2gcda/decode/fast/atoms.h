/* The atoms that one packet holds.  An atom is E if an instruction passed its
   condition, as a taken branch does, and N if not.  Each protocol has at most
   64 packets of atoms, and the engine knows them by a code below that.  */

#ifndef ETM2GCDA_DECODE_FAST_ATOMS_H
#define ETM2GCDA_DECODE_FAST_ATOMS_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  N_ATOM_CODES = 64
};

/* The ways of packing atoms.  ETMv4's code is the low six bits of the header.
   The others' is bits 6 to 1.  */
enum atom_format
{
  ATOMS_ETMV4,
  ATOMS_PTM,
  ATOMS_ETMV3,
  ATOMS_ETMV3_TIMED, /* The format of a cycle-accurate ETMv3.  */
  N_ATOM_FORMATS
};

/* COUNT atoms.  The oldest is in the lowest bit of BITS, and 1 is E.  */
struct atoms
{
  uint64_t bits;
  unsigned count;
};

/* Return whether FORMAT has an atom for every instruction, and not only for
   the last of each block.  */
static inline bool
atom_format_is_dense (enum atom_format format)
{
  return format >= ATOMS_ETMV3;
}

/* Return the atoms of CODE in FORMAT.  Some of ETMv3's packets have none.  */
struct atoms atoms_of_code (enum atom_format format, unsigned code);

/* Return the code of ATOMS, which are the last ones of some packet.  FORMAT is
   not dense.  */
unsigned atoms_code (enum atom_format format, struct atoms atoms);

#endif
