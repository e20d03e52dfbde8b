/* What a trace unit makes of an instruction.  Each instruction set has a
   table, in which the first row that matches decides.  */

#include "config.h"

#include "testsuite/emulator/classify.h"

#include "testsuite/emulator/util.h"

enum
{
  LINKS = 1,
  RETURNS = 2,
  CONDITIONAL = 4,
  EXCHANGES = 8
};

struct row
{
  uint32_t mask, value;
  enum effect effect;
  unsigned flags;
  int32_t (*offset) (uint32_t word);
};

/* Return the bits HIGH down to LOW of WORD.  */
static uint32_t
bits (uint32_t word, unsigned high, unsigned low)
{
  return word >> low & ((2U << (high - low)) - 1);
}

/* Return VALUE as a signed number of WIDTH bits.  */
static int32_t
extend (uint32_t value, unsigned width)
{
  uint32_t sign = 1U << (width - 1);
  return (int32_t)((value ^ sign) - sign);
}

static int32_t
a64_imm26 (uint32_t word)
{
  return 4 * extend (bits (word, 25, 0), 26);
}

static int32_t
a64_imm19 (uint32_t word)
{
  return 4 * extend (bits (word, 23, 5), 19);
}

static int32_t
a64_imm14 (uint32_t word)
{
  return 4 * extend (bits (word, 18, 5), 14);
}

static int32_t
a32_imm24 (uint32_t word)
{
  return 8 + 4 * extend (bits (word, 23, 0), 24);
}

static int32_t
a32_blx (uint32_t word)
{
  return a32_imm24 (word) + 2 * bits (word, 24, 24);
}

static int32_t
t16_imm8 (uint32_t half)
{
  return 4 + 2 * extend (bits (half, 7, 0), 8);
}

static int32_t
t16_imm11 (uint32_t half)
{
  return 4 + 2 * extend (bits (half, 10, 0), 11);
}

static int32_t
t16_cbz (uint32_t half)
{
  return 4 + 2 * (bits (half, 9, 9) << 5 | bits (half, 7, 3));
}

static int32_t
t32_imm20 (uint32_t word)
{
  uint32_t halves = bits (word, 26, 26) << 19 | bits (word, 11, 11) << 18
                    | bits (word, 13, 13) << 17 | bits (word, 21, 16) << 11
                    | bits (word, 10, 0);
  return 4 + 2 * extend (halves, 20);
}

static int32_t
t32_imm24 (uint32_t word)
{
  uint32_t s = bits (word, 26, 26);
  uint32_t halves = s << 23 | (uint32_t)(bits (word, 13, 13) == s) << 22
                    | (uint32_t)(bits (word, 11, 11) == s) << 21
                    | bits (word, 25, 16) << 11 | bits (word, 10, 0);
  return 4 + 2 * extend (halves, 24);
}

static int32_t
t32_loop_forward (uint32_t word)
{
  return 4 + 2 * (bits (word, 10, 1) << 1 | bits (word, 11, 11));
}

static int32_t
t32_loop_back (uint32_t word)
{
  return 8 - t32_loop_forward (word);
}

static const struct row a64_rows[] = {
  { 0xfc000000, 0x14000000, EFFECT_DIRECT, 0, a64_imm26 },           /* B */
  { 0xfc000000, 0x94000000, EFFECT_DIRECT, LINKS, a64_imm26 },       /* BL */
  { 0xff000000, 0x54000000, EFFECT_DIRECT, CONDITIONAL, a64_imm19 }, /* B.c */
  { 0x7e000000, 0x34000000, EFFECT_DIRECT, CONDITIONAL, a64_imm19 }, /* CBZ */
  { 0x7e000000, 0x36000000, EFFECT_DIRECT, CONDITIONAL, a64_imm14 }, /* TBZ */
  { 0xfeff0000, 0xd63f0000, EFFECT_INDIRECT, LINKS, NULL },          /* BLR */
  { 0xffff0000, 0xd65f0000, EFFECT_INDIRECT, RETURNS, NULL },        /* RET */
  { 0xfe1f0000, 0xd61f0000, EFFECT_INDIRECT, 0, NULL }, /* BR, ERET */
  { 0xfffff0ff, 0xd50330df, EFFECT_BARRIER, 0, NULL },  /* ISB */
  { 0xffe0001f, 0xd4000001, EFFECT_SVC, 0, NULL },
};

static const struct row a32_rows[] = {
  { 0xfe000000, 0xfa000000, EFFECT_DIRECT, LINKS | EXCHANGES, a32_blx },
  { 0xfffffff0, 0xf57ff060, EFFECT_BARRIER, 0, NULL },  /* ISB */
  { 0xfe500000, 0xf8100000, EFFECT_INDIRECT, 0, NULL }, /* RFE */
  { 0xf0000000, 0xf0000000, EFFECT_NONE, 0, NULL },
  { 0x0f000000, 0x0a000000, EFFECT_DIRECT, 0, a32_imm24 },     /* B */
  { 0x0f000000, 0x0b000000, EFFECT_DIRECT, LINKS, a32_imm24 }, /* BL */
  { 0x0f000000, 0x0f000000, EFFECT_SVC, 0, NULL },
  { 0x0ffffff0, 0x012fff30, EFFECT_INDIRECT, LINKS, NULL }, /* BLX */
  { 0x0ffffff0, 0x012fff10, EFFECT_INDIRECT, 0, NULL },     /* BX */
  { 0x0e108000, 0x08108000, EFFECT_INDIRECT, 0, NULL },     /* LDM */
  { 0x0e000010, 0x06000010, EFFECT_NONE, 0, NULL },         /* Media.  */
  { 0x0c50f000, 0x0410f000, EFFECT_INDIRECT, 0, NULL },     /* LDR */
  { 0x0d800000, 0x01000000, EFFECT_NONE, 0, NULL }, /* Tests, MSR, hints.  */
  { 0x0e000090, 0x00000090, EFFECT_NONE, 0, NULL }, /* Multiplies, LDRH.  */
  { 0x0c00f000, 0x0000f000, EFFECT_INDIRECT, 0, NULL }, /* MOV, ADD...  */
};

static const struct row t16_rows[] = {
  { 0xff00, 0xdf00, EFFECT_SVC, 0, NULL },
  { 0xff00, 0xde00, EFFECT_NONE, 0, NULL },                 /* UDF */
  { 0xf000, 0xd000, EFFECT_DIRECT, CONDITIONAL, t16_imm8 }, /* Bc */
  { 0xf800, 0xe000, EFFECT_DIRECT, 0, t16_imm11 },          /* B */
  { 0xf500, 0xb100, EFFECT_DIRECT, CONDITIONAL, t16_cbz },  /* CBZ */
  { 0xffff, 0x4770, EFFECT_INDIRECT, RETURNS, NULL },       /* BX LR */
  { 0xffff, 0x46f7, EFFECT_INDIRECT, RETURNS, NULL },       /* MOV PC, LR */
  { 0xff00, 0xbd00, EFFECT_INDIRECT, RETURNS, NULL },       /* POP */
  { 0xff80, 0x4780, EFFECT_INDIRECT, LINKS, NULL },         /* BLX */
  { 0xff80, 0x4700, EFFECT_INDIRECT, 0, NULL },             /* BX */
  { 0xfd87, 0x4487, EFFECT_INDIRECT, 0, NULL },             /* ADD, MOV */
};

static const struct row t32_rows[] = {
  { 0xfffffff0, 0xf3bf8f60, EFFECT_BARRIER, 0, NULL }, /* ISB */
  { 0xfb80d000, 0xf3808000, EFFECT_NONE, 0, NULL },    /* MSR, hints.  */
  { 0xf800d000, 0xf0008000, EFFECT_DIRECT, CONDITIONAL, t32_imm20 }, /* Bc */
  { 0xf800d000, 0xf0009000, EFFECT_DIRECT, 0, t32_imm24 },           /* B */
  { 0xf800d000, 0xf000d000, EFFECT_DIRECT, LINKS, t32_imm24 },       /* BL */
  { 0xf800d001, 0xf000c000, EFFECT_DIRECT, LINKS | EXCHANGES, t32_imm24 },
  /* Armv8.1-M: LE and LETP, then WLS and WLSTP.  */
  { 0xffcff001, 0xf00fc001, EFFECT_DIRECT, CONDITIONAL, t32_loop_back },
  { 0xff80f001, 0xf000c001, EFFECT_DIRECT, CONDITIONAL, t32_loop_forward },
  { 0xfff0ffe0, 0xe8d0f000, EFFECT_INDIRECT, 0, NULL },       /* TBB, TBH */
  { 0xffff8000, 0xe8bd8000, EFFECT_INDIRECT, RETURNS, NULL }, /* POP */
  { 0xffffff00, 0xf85dfb00, EFFECT_INDIRECT, RETURNS, NULL }, /* POP */
  { 0xfe508000, 0xe8108000, EFFECT_INDIRECT, 0, NULL },       /* LDM, RFE */
  { 0xff70f000, 0xf850f000, EFFECT_INDIRECT, 0, NULL },       /* LDR */
};

static struct traits
look_up (const struct row *row, size_t n_rows, uint32_t word)
{
  for (; n_rows--; row++)
    if ((word & row->mask) == row->value)
      return (struct traits){ .effect = row->effect,
                              .links = row->flags & LINKS,
                              .returns = row->flags & RETURNS,
                              .conditional = row->flags & CONDITIONAL,
                              .exchanges = row->flags & EXCHANGES,
                              .offset = row->offset ? row->offset (word) : 0 };
  return (struct traits){ .effect = EFFECT_NONE };
}

struct traits
classify_a64 (uint32_t word)
{
  return look_up (a64_rows, EMU_COUNT_OF (a64_rows), word);
}

struct traits
classify_a32 (uint32_t word)
{
  struct traits traits = look_up (a32_rows, EMU_COUNT_OF (a32_rows), word);
  traits.conditional = bits (word, 31, 28) < CLASSIFY_ALWAYS;
  return traits;
}

struct traits
classify_t16 (uint16_t half)
{
  return look_up (t16_rows, EMU_COUNT_OF (t16_rows), half);
}

struct traits
classify_t32 (uint32_t word)
{
  return look_up (t32_rows, EMU_COUNT_OF (t32_rows), word);
}

uint8_t
classify_it_advance (uint8_t it_state, uint16_t half)
{
  if (bits (it_state, 2, 0))
    return (it_state & 0xe0) | bits (it_state << 1, 4, 0);
  return bits (half, 15, 8) == 0xbf && bits (half, 3, 0) ? half : 0;
}
