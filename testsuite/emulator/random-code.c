/* Random machine code: choose each instruction's form, and then assemble the
   branches.  */

#include "config.h"

#include "testsuite/emulator/random-code.h"

/* Where a direct branch keeps its offset.  */
enum field
{
  NO_FIELD,
  A64_IMM26,
  A64_IMM19,
  A64_IMM14,
  A32_IMM24,
  A32_BLX,
  T16_IMM8,
  T16_IMM11,
  T16_CBZ,
  T32_IMM20,
  T32_IMM24,
  T32_BLX
};

/* An OPCODE below 0x10000 is a halfword of Thumb.  */
struct form
{
  uint32_t opcode;
  enum random_role role;
  bool conditional;
  enum field field;
  unsigned weight;
};

/* Each table begins with a return, and ends in zeros.  The plain forms are
   those most like a branch.  */
static const struct form a64_forms[] = {
  { 0xd65f03c0, ROLE_RETURN, false, NO_FIELD, 4 },           /* ret */
  { 0xd65f0bff, ROLE_RETURN, false, NO_FIELD, 1 },           /* retaa */
  { 0x91000400, ROLE_PLAIN, false, NO_FIELD, 30 },           /* add */
  { 0x10000040, ROLE_PLAIN, false, NO_FIELD, 10 },           /* adr */
  { 0xd5033f9f, ROLE_PLAIN, false, NO_FIELD, 5 },            /* dsb */
  { 0xd503207f, ROLE_PLAIN, false, NO_FIELD, 2 },            /* wfi */
  { 0xd5033fdf, ROLE_BARRIER, false, NO_FIELD, 1 },          /* isb */
  { 0x14000000, ROLE_JUMP, false, A64_IMM26, 2 },            /* b */
  { 0x54000001, ROLE_JUMP, true, A64_IMM19, 12 },            /* b.ne */
  { 0xb4000003, ROLE_JUMP, true, A64_IMM19, 5 },             /* cbz */
  { 0x37080002, ROLE_JUMP, true, A64_IMM14, 5 },             /* tbnz */
  { 0x94000000, ROLE_CALL, false, A64_IMM26, 5 },            /* bl */
  { 0xd61f0200, ROLE_INDIRECT_JUMP, false, NO_FIELD, 1 },    /* br */
  { 0xd63f0020, ROLE_INDIRECT_CALL, false, NO_FIELD, 1 },    /* blr */
  { 0xd73f0822, ROLE_INDIRECT_CALL, false, NO_FIELD, 1 },    /* blraa */
  { 0xd69f03e0, ROLE_EXCEPTION_RETURN, false, NO_FIELD, 1 }, /* eret */
  { 0 },
};

static const struct form a32_forms[] = {
  { 0xe12fff1e, ROLE_RETURN, false, NO_FIELD, 2 },        /* bx lr */
  { 0x08bd8010, ROLE_RETURN, true, NO_FIELD, 2 },         /* popeq */
  { 0xe49df004, ROLE_RETURN, false, NO_FIELD, 1 },        /* pop */
  { 0xe1a0f00e, ROLE_RETURN, false, NO_FIELD, 1 },        /* mov pc, lr */
  { 0x12800001, ROLE_PLAIN, true, NO_FIELD, 30 },         /* addne */
  { 0xf5d0f000, ROLE_PLAIN, false, NO_FIELD, 5 },         /* pld */
  { 0xe710f211, ROLE_PLAIN, false, NO_FIELD, 5 },         /* sdiv */
  { 0xe320f000, ROLE_PLAIN, false, NO_FIELD, 5 },         /* nop */
  { 0xf57ff06f, ROLE_BARRIER, false, NO_FIELD, 1 },       /* isb */
  { 0xea000000, ROLE_JUMP, false, A32_IMM24, 2 },         /* b */
  { 0x1a000000, ROLE_JUMP, true, A32_IMM24, 20 },         /* bne */
  { 0xeb000000, ROLE_CALL, false, A32_IMM24, 3 },         /* bl */
  { 0x0b000000, ROLE_CALL, true, A32_IMM24, 1 },          /* bleq */
  { 0xfa000000, ROLE_CALL, false, A32_BLX, 2 },           /* blx */
  { 0x908ff100, ROLE_INDIRECT_JUMP, true, NO_FIELD, 1 },  /* addls pc */
  { 0xe12fff33, ROLE_INDIRECT_CALL, false, NO_FIELD, 1 }, /* blx r3 */
  { 0 },
};

static const struct form t32_forms[] = {
  { 0x4770, ROLE_RETURN, false, NO_FIELD, 2 },            /* bx lr */
  { 0xbd10, ROLE_RETURN, false, NO_FIELD, 1 },            /* pop */
  { 0xe8bd81f0, ROLE_RETURN, false, NO_FIELD, 1 },        /* pop.w */
  { 0xf85dfb04, ROLE_RETURN, false, NO_FIELD, 1 },        /* pop.w */
  { 0x3001, ROLE_PLAIN, false, NO_FIELD, 30 },            /* adds */
  { 0xf8d14770, ROLE_PLAIN, false, NO_FIELD, 10 },        /* ldr.w */
  { 0xf890f000, ROLE_PLAIN, false, NO_FIELD, 4 },         /* pld */
  { 0xf3bf8f4f, ROLE_PLAIN, false, NO_FIELD, 4 },         /* dsb */
  { 0xf3bf8f6f, ROLE_BARRIER, false, NO_FIELD, 1 },       /* isb */
  { 0xe000, ROLE_JUMP, false, T16_IMM11, 1 },             /* b */
  { 0xf0009000, ROLE_JUMP, false, T32_IMM24, 1 },         /* b.w */
  { 0xd100, ROLE_JUMP, true, T16_IMM8, 12 },              /* bne */
  { 0xb100, ROLE_JUMP, true, T16_CBZ, 4 },                /* cbz */
  { 0xf0408000, ROLE_JUMP, true, T32_IMM20, 5 },          /* bne.w */
  { 0xf000d000, ROLE_CALL, false, T32_IMM24, 4 },         /* bl */
  { 0xf000c000, ROLE_CALL, false, T32_BLX, 2 },           /* blx */
  { 0xe8d0f001, ROLE_INDIRECT_JUMP, false, NO_FIELD, 1 }, /* tbb */
  { 0x4798, ROLE_INDIRECT_CALL, false, NO_FIELD, 1 },     /* blx r3 */
  { 0x4770, ROLE_EXCEPTION_RETURN, false, NO_FIELD, 1 },  /* bx lr */
  { 0 },
};

/* In instructions: what the shortest fields are sure to reach.  */
enum
{
  NEAR = 30
};

static bool
suits (const struct form *form, enum encoder_core core)
{
  if (form->field == T32_BLX)
    return core == ENCODER_AARCH32;
  return form->role != ROLE_EXCEPTION_RETURN || core != ENCODER_AARCH32;
}

static const struct form *
choose_form (const struct form *forms, enum encoder_core core, uint64_t *seed)
{
  const struct form *chosen = forms;
  unsigned total = 0;
  for (const struct form *form = forms; form->weight; form++)
    if (suits (form, core)
        && emu_random (seed, total += form->weight) < form->weight)
      chosen = form;
  return chosen;
}

/* Return the bits that FIELD needs to go from the address FROM to TO.  Thumb
   offsets here are small, so that J1 and J2 follow from the sign.  */
static uint32_t
offset_bits (enum field field, uint64_t from, uint64_t to)
{
  uint32_t a64 = (to - from) >> 2, a32 = (to - from - 8) >> 1;
  uint32_t t = (to - (field == T32_BLX ? from & ~3ULL : from) - 4) >> 1;
  switch (field)
    {
    case A64_IMM26:
      return a64 & 0x3ffffff;
    case A64_IMM19:
      return (a64 & 0x7ffff) << 5;
    case A64_IMM14:
      return (a64 & 0x3fff) << 5;
    case A32_IMM24:
    case A32_BLX:
      return (a32 >> 1 & 0xffffff) | (a32 & 1) << 24;
    case T16_IMM8:
      return t & 0xff;
    case T16_IMM11:
      return t & 0x7ff;
    case T16_CBZ:
      return (t & 0x1f) << 3 | (t & 0x20) << 4;
    case T32_IMM20:
      return (t & 0x7ff) | (t >> 11 & 0x3f) << 16 | (t >> 31 ? 0x4002800 : 0);
    default:
      return (t & 0x7ff) | (t >> 11 & 0x7ff) << 16 | 0x2800;
    }
}

static const struct random_insn *
choose_target (const struct random_region *region,
               const struct random_region *other, int index, enum field field,
               uint64_t *seed)
{
  int target = emu_random (seed, RANDOM_REGION_INSNS);
  if (field == A32_BLX || field == T32_BLX)
    return &other->insns[target];
  if (field == T16_CBZ)
    target = index + 2 + emu_random (seed, NEAR - 2);
  else if (field == T16_IMM8 || field == T16_IMM11 || emu_random (seed, 2))
    target = index - NEAR / 2 + emu_random (seed, NEAR + NEAR / 2);
  target = target < 0 ? 0 : target;
  return &region
              ->insns[target < RANDOM_REGION_INSNS ? target
                                                   : RANDOM_REGION_INSNS - 1];
}

static void
lay_out (struct random_region *region, const struct form **chosen,
         enum encoder_core core, uint64_t *seed)
{
  static const struct form *const tables[]
      = { a64_forms, a32_forms, t32_forms };
  const struct form *forms = tables[region->isa];
  for (int i = 0; i < RANDOM_REGION_INSNS; i++)
    {
      /* Two returns at the end leave room for a CBZ before them.  */
      const struct form *form = chosen[i]
          = i + 2 < RANDOM_REGION_INSNS ? choose_form (forms, core, seed)
                                        : forms;
      region->insns[i]
          = (struct random_insn){ .region = region,
                                  .address = region->address + region->size,
                                  .size = form->opcode >> 16 ? 4 : 2,
                                  .role = form->role,
                                  .conditional = form->conditional };
      region->size += region->insns[i].size;
    }
}

static void
assemble (struct random_region *region, const struct random_region *other,
          const struct form *const *chosen, uint64_t *seed)
{
  for (int i = 0; i < RANDOM_REGION_INSNS; i++)
    {
      struct random_insn *insn = &region->insns[i];
      enum field field = chosen[i]->field;
      uint32_t opcode = chosen[i]->opcode;
      if (field != NO_FIELD)
        {
          insn->target = choose_target (region, other, i, field, seed);
          opcode |= offset_bits (field, insn->address, insn->target->address);
        }
      if (region->isa == RANDOM_T32 && insn->size == 4)
        opcode = opcode << 16 | opcode >> 16;
      for (unsigned j = 0; j < insn->size; j++)
        region->bytes[insn->address - region->address + j] = opcode >> 8 * j;
    }
}

void
random_code_make (struct random_region regions[RANDOM_N_REGIONS],
                  enum encoder_core core, uint64_t *seed)
{
  const struct form *chosen[RANDOM_N_REGIONS][RANDOM_REGION_INSNS];
  uint64_t address = 4 * emu_random (seed, 1U << emu_random (seed, 30));
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    {
      regions[i].isa = core == ENCODER_AARCH64             ? RANDOM_A64
                       : core == ENCODER_AARCH32 && i == 0 ? RANDOM_A32
                                                           : RANDOM_T32;
      regions[i].address = address;
      regions[i].size = 0;
      lay_out (&regions[i], chosen[i], core, seed);
      /* Far enough apart for long addresses, but within reach of a BLX.  */
      address += UINT64_C (0x1000)
                 << emu_random (seed, core == ENCODER_AARCH64 ? 36 : 9);
    }
  for (int i = 0; i < RANDOM_N_REGIONS; i++)
    assemble (&regions[i], &regions[!i], chosen[i], seed);
}
