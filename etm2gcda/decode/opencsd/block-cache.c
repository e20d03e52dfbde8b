/* Cut OpenCSD's ranges into the ranges of a profile, by our own classifier. */

#include "config.h"

#include "etm2gcda/decode/opencsd/block-cache.h"

enum
{
  /* The second key holds a length, then an ISA, then a space's number.  */
  LENGTH_BITS = 30,
  ISA_BITS = 2,
  IT_MAX_LENGTH = 4
};

void
pieces_fini (struct pieces *pieces)
{
  VEC_FINI (&pieces->all);
  pair_map_fini (&pieces->index);
  pair_map_fini (&pieces->spaces);
  pieces->latest_space = NULL;
}

static uint64_t
space_number (struct pieces *pieces, const struct address_space *space)
{
  if (space != pieces->latest_space)
    {
      uint64_t *number = pair_map_at (&pieces->spaces, (uintptr_t)space, 0);
      if (!*number)
        *number = pieces->spaces.n;
      pieces->latest_space = space;
      pieces->latest_number = *number;
    }
  return pieces->latest_number;
}

/* Return the piece of at most LENGTH bytes at START; it may be empty.  */
static struct piece
walk (const struct address_space *space, enum isa isa, uint64_t start,
      uint64_t length)
{
  struct piece piece = { .start = start, .end = start, .isa = isa };
  const struct mapping *mapping;
  size_t size;
  const uint8_t *code = address_space_bytes (space, start, &size, &mapping);
  if (!code)
    return piece;
  piece.image = mapping->image;
  piece.bias = mapping->bias;
  size = MIN (size, length);

  struct insn insn;
  unsigned maybe_governed = isa == ISA_T32 ? IT_MAX_LENGTH : 0;
  for (size_t at = 0;
       insn_decode (&insn, isa, start + at, code + at, size - at);
       at += insn.size)
    {
      piece.has_undefined |= isa == ISA_A64 && piece.n_insns
                             && piece.last.opcode <= UINT16_MAX;
      piece.last_must_run = !insn.is_conditional && maybe_governed == 0;
      maybe_governed
          = insn.it_length ? insn.it_length : MAX (maybe_governed, 1) - 1;
      piece.last = insn;
      piece.end += insn.size;
      piece.n_insns++;
      if (insn_is_branch (&insn) || insn.kind == INSN_BARRIER)
        break;
    }
  return piece;
}

const struct piece *
pieces_find (struct pieces *pieces, const struct address_space *space,
             enum isa isa, uint64_t start, uint64_t end)
{
  uint64_t length = MIN (end - start, (UINT64_C (1) << LENGTH_BITS) - 1);
  uint64_t key = (space_number (pieces, space) << ISA_BITS | isa)
                     << LENGTH_BITS
                 | length;
  uint64_t *number = pair_map_at (&pieces->index, start, key);
  if (!*number)
    {
      VEC_PUSH (&pieces->all, walk (space, isa, start, length));
      *number = pieces->all.n;
    }
  const struct piece *piece = &pieces->all.items[*number - 1];
  return piece->n_insns ? piece : NULL;
}
