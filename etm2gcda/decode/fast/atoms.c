/* The atoms that one packet holds.  */

#include "config.h"

#include "etm2gcda/decode/fast/atoms.h"

#include <assert.h>

/* Return N_PASSED E atoms, and then an N atom if ENDS_IN_N.  */
static struct atoms
run_of (unsigned n_passed, bool ends_in_n)
{
  return (struct atoms){ (1U << n_passed) - 1, n_passed + ends_in_n };
}

/* Return the COUNT atoms in the low bits of FIELD, which has the oldest on top
   and 0 for E.  */
static struct atoms
field_of (unsigned field, unsigned count)
{
  struct atoms atoms = { 0, count };
  for (unsigned i = 0; i < count; i++)
    atoms.bits = atoms.bits << 1 | (~field >> i & 1);
  return atoms;
}

/* See "Atom instruction trace packets" in Arm IHI 0064.  */
static struct atoms
etm4_atoms (unsigned header)
{
  static const uint8_t format_4[] = { 0xe, 0x0, 0xa, 0x5 };
  static const uint8_t format_5[] = { 0x00, 0x0a, 0x15 };
  if (header >= 0xf8)
    return (struct atoms){ header & 7, 3 };
  if (header >= 0xf6)
    return (struct atoms){ header & 1, 1 };
  if (header == 0xf5)
    return (struct atoms){ 0x1e, 5 };
  if (header >= 0xdc && header <= 0xdf)
    return (struct atoms){ format_4[header & 3], 4 };
  if (header >= 0xd8 && header <= 0xdb)
    return (struct atoms){ header & 3, 2 };
  if (header >= 0xd5 && header <= 0xd7)
    return (struct atoms){ format_5[header - 0xd5], 5 };

  /* Format 6 is a run of E atoms, and then one of either kind.  */
  bool ends_in_n = header & 0x20;
  return run_of ((header & 0x1f) + 4 - ends_in_n, ends_in_n);
}

/* See "P-header packets" in Arm IHI 0014.  */
static struct atoms
etm3_atoms (unsigned header, bool is_timed)
{
  if (header & 2)
    return field_of (header >> 2, is_timed && header & 0x10 ? 1 : 2);
  if (is_timed && header & 0x20)
    return run_of (header >> 6 & 1, false);
  return run_of (header >> 2 & 0xf, header & 0x40);
}

struct atoms
atoms_of_code (enum atom_format format, unsigned code)
{
  if (format == ATOMS_ETMV4)
    return etm4_atoms (0xc0 | code);
  /* In PTM, the bit above the atoms is set, unless there is only one.  */
  if (format == ATOMS_PTM)
    return field_of (code, 31 - (unsigned)__builtin_clz (code | 2));
  return etm3_atoms (0x80 | code << 1, format == ATOMS_ETMV3_TIMED);
}

unsigned
atoms_code (enum atom_format format, struct atoms atoms)
{
  for (unsigned code = 0;; code++)
    {
      /* Every ending of a packet's atoms has a packet of its own.  */
      assert (code < N_ATOM_CODES);
      struct atoms found = atoms_of_code (format, code);
      if (found.count == atoms.count && found.bits == atoms.bits)
        return code;
    }
}
