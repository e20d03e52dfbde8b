/* Arm instructions, classified by how they change the flow of control.  The
   encodings are those of the Arm Architecture Reference Manuals, and the
   kinds those of the ETMv4 specification's instruction categories.  */

#include "config.h"

#include "etm2gcda/arch/insn.h"

#include "gcov-io/support/cursor.h"

/* How a direct branch holds its target.  */
enum target_form
{
  NO_TARGET,
  A64_IMM26,
  A64_IMM19,
  A64_IMM14,
  A64_IMM9,
  A32_IMM24,
  A32_IMM24_EXCHANGE,
  T16_IMM8,
  T16_IMM11,
  T16_COMPARE,
  T32_IMM20,
  T32_IMM24,
  T32_IMM24_EXCHANGE,
  T32_LOOP_START,
  T32_LOOP_END
};

enum
{
  CALL = 1,
  RETURN = 2,
  CONDITIONAL = 4
};

/* The instructions whose bits under MASK are VALUE.  In a table the first
   match wins, and the last row matches everything.  */
struct encoding
{
  uint32_t mask, value;
  enum insn_kind kind;
  unsigned flags;
  enum target_form form;
};

/* clang-format off */
static const struct encoding a64_encodings[] = {
  { 0xfc000000, 0x14000000, INSN_DIRECT, 0, A64_IMM26 },           /* B */
  { 0xfc000000, 0x94000000, INSN_DIRECT, CALL, A64_IMM26 },        /* BL */
  { 0xff00000e, 0x5400000e, INSN_DIRECT, 0, A64_IMM19 },           /* B.AL */
  { 0xff000000, 0x54000000, INSN_DIRECT, CONDITIONAL, A64_IMM19 }, /* B.cc */
  { 0x7e000000, 0x34000000, INSN_DIRECT, CONDITIONAL, A64_IMM19 }, /* CBZ */
  { 0x7e000000, 0x36000000, INSN_DIRECT, CONDITIONAL, A64_IMM14 }, /* TBZ */
  /* FEAT_CMPBR: CBcc on registers and on an immediate; CBBcc and CBHcc.  */
  { 0x7f00c000, 0x74000000, INSN_DIRECT, CONDITIONAL, A64_IMM9 },
  { 0x7f004000, 0x75000000, INSN_DIRECT, CONDITIONAL, A64_IMM9 },
  { 0xff008000, 0x74008000, INSN_DIRECT, CONDITIONAL, A64_IMM9 },
  /* Branches to a register, with or without pointer authentication.  */
  { 0xfeff0000, 0xd61f0000, INSN_INDIRECT, 0, 0 },      /* BR */
  { 0xfeff0000, 0xd63f0000, INSN_INDIRECT, CALL, 0 },   /* BLR */
  { 0xffff0000, 0xd65f0000, INSN_INDIRECT, RETURN, 0 }, /* RET */
  { 0xffff0000, 0xd69f0000, INSN_INDIRECT, RETURN, 0 }, /* ERET */
  { 0xfffffbff, 0xd6ff03e0, INSN_INDIRECT, RETURN, 0 }, /* TEXIT */
  { 0xffc0001f, 0x5500001f, INSN_INDIRECT, RETURN, 0 }, /* RETAASPPC */
  { 0xfffff0ff, 0xd50330df, INSN_BARRIER, 0, 0 },       /* ISB */
  { 0xffffffe0, 0xd5233060, INSN_BARRIER, 0, 0 },       /* TSTART */
  { 0xffffffdf, 0xd503205f, INSN_WAIT, 0, 0 },          /* WFE, WFI */
  { 0xffffffc0, 0xd5031000, INSN_WAIT, 0, 0 },          /* WFET, WFIT */
  { 0, 0, INSN_PLAIN, 0, 0 }
};

static const struct encoding a32_encodings[] = {
  { 0xfe000000, 0xfa000000, INSN_DIRECT, CALL, A32_IMM24_EXCHANGE },
  { 0xfe500000, 0xf8100000, INSN_INDIRECT, RETURN, 0 }, /* RFE */
  { 0xfff000f0, 0xf5700060, INSN_BARRIER, 0, 0 },       /* ISB */
  { 0xf0000000, 0xf0000000, INSN_PLAIN, 0, 0 },
  { 0x0f000000, 0x0a000000, INSN_DIRECT, 0, A32_IMM24 },    /* B */
  { 0x0f000000, 0x0b000000, INSN_DIRECT, CALL, A32_IMM24 }, /* BL */
  { 0x0ff000ff, 0x0120001e, INSN_INDIRECT, RETURN, 0 }, /* BX LR */
  { 0x0ff000f0, 0x01200010, INSN_INDIRECT, 0, 0 },      /* BX */
  { 0x0ff000f0, 0x01200020, INSN_INDIRECT, 0, 0 },      /* BXJ */
  { 0x0ff000f0, 0x01200030, INSN_INDIRECT, CALL, 0 },   /* BLX */
  { 0x0fffffff, 0x0160006e, INSN_INDIRECT, RETURN, 0 }, /* ERET */
  { 0x0e108000, 0x08108000, INSN_INDIRECT, RETURN, 0 }, /* LDM {..., PC} */
  { 0x0ffff000, 0x049df000, INSN_INDIRECT, RETURN, 0 }, /* POP {PC} */
  { 0x0e50f000, 0x0410f000, INSN_INDIRECT, 0, 0 },      /* LDR PC, imm */
  { 0x0e50f010, 0x0610f000, INSN_INDIRECT, 0, 0 },      /* LDR PC, reg */
  { 0x0fff0fff, 0x0e070f95, INSN_BARRIER, 0, 0 },       /* CP15ISB */
  { 0x0ffffffe, 0x0320f002, INSN_WAIT, 0, 0 },          /* WFE, WFI */
  /* Data processing into PC.  First go the tests and the miscellaneous
     instructions, then the multiplies and the extra loads and stores, none
     of which has a destination in that field.  */
  { 0x0d800000, 0x01000000, INSN_PLAIN, 0, 0 },
  { 0x0e000090, 0x00000090, INSN_PLAIN, 0, 0 },
  { 0x0fefffff, 0x01a0f00e, INSN_INDIRECT, RETURN, 0 }, /* MOV PC, LR */
  { 0x0ffff000, 0x025ef000, INSN_INDIRECT, RETURN, 0 }, /* SUBS PC, LR */
  { 0x0c00f000, 0x0000f000, INSN_INDIRECT, 0, 0 },
  { 0, 0, INSN_PLAIN, 0, 0 }
};

static const struct encoding t16_encodings[] = {
  { 0xfe00, 0xde00, INSN_PLAIN, 0, 0 },                      /* UDF, SVC */
  { 0xf000, 0xd000, INSN_DIRECT, CONDITIONAL, T16_IMM8 },    /* Bcc */
  { 0xf800, 0xe000, INSN_DIRECT, 0, T16_IMM11 },             /* B */
  { 0xf500, 0xb100, INSN_DIRECT, CONDITIONAL, T16_COMPARE }, /* CBZ */
  { 0xfff8, 0x4770, INSN_INDIRECT, RETURN, 0 }, /* BX LR, BXNS LR */
  { 0xff80, 0x4700, INSN_INDIRECT, 0, 0 },      /* BX */
  { 0xff80, 0x4780, INSN_INDIRECT, CALL, 0 },   /* BLX */
  { 0xff00, 0xbd00, INSN_INDIRECT, RETURN, 0 }, /* POP {..., PC} */
  { 0xffff, 0x46f7, INSN_INDIRECT, RETURN, 0 }, /* MOV PC, LR */
  { 0xfd87, 0x4487, INSN_INDIRECT, 0, 0 },      /* ADD PC, MOV PC */
  { 0xffef, 0xbf20, INSN_WAIT, 0, 0 },          /* WFE, WFI */
  { 0, 0, INSN_PLAIN, 0, 0 }
};

static const struct encoding t32_encodings[] = {
  { 0xfff0d000, 0xf3c08000, INSN_INDIRECT, 0, 0 },      /* BXJ */
  { 0xfff0d000, 0xf3d08000, INSN_INDIRECT, RETURN, 0 }, /* SUBS PC, LR */
  { 0xfffffff0, 0xf3bf8f60, INSN_BARRIER, 0, 0 },       /* ISB */
  { 0xfffffffe, 0xf3af8002, INSN_WAIT, 0, 0 },          /* WFE, WFI */
  { 0xfb80d000, 0xf3808000, INSN_PLAIN, 0, 0 },
  { 0xf800d000, 0xf0008000, INSN_DIRECT, CONDITIONAL, T32_IMM20 }, /* Bcc */
  { 0xf800d000, 0xf0009000, INSN_DIRECT, 0, T32_IMM24 },           /* B */
  { 0xf800d000, 0xf000d000, INSN_DIRECT, CALL, T32_IMM24 },        /* BL */
  { 0xf800d001, 0xf000c000, INSN_DIRECT, CALL, T32_IMM24_EXCHANGE },
  /* Armv8.1-M: LE without a count, LE and LETP, WLS, WLSTP.  */
  { 0xfffff001, 0xf02fc001, INSN_DIRECT, 0, T32_LOOP_END },
  { 0xffeff001, 0xf00fc001, INSN_DIRECT, CONDITIONAL, T32_LOOP_END },
  { 0xfff0f001, 0xf040c001, INSN_DIRECT, CONDITIONAL, T32_LOOP_START },
  { 0xffc0f001, 0xf000c001, INSN_DIRECT, CONDITIONAL, T32_LOOP_START },
  { 0xfff00ff0, 0xfb500f10, INSN_INDIRECT, RETURN, 0 }, /* BXAUT */
  { 0xfff0ffe0, 0xe8d0f000, INSN_INDIRECT, 0, 0 },      /* TBB, TBH */
  { 0xffff0000, 0xe89f0000, INSN_PLAIN, 0, 0 },         /* CLRM */
  { 0xfe508000, 0xe8108000, INSN_INDIRECT, RETURN, 0 }, /* LDM {PC}, RFE */
  { 0xffffff00, 0xf85dfb00, INSN_INDIRECT, RETURN, 0 }, /* POP {PC} */
  { 0xff70f000, 0xf850f000, INSN_INDIRECT, 0, 0 },      /* LDR PC */
  { 0xffff0fff, 0xee070f95, INSN_BARRIER, 0, 0 },       /* CP15ISB */
  { 0, 0, INSN_PLAIN, 0, 0 }
};
/* clang-format on */

/* Return the WIDTH bits of WORD from bit LOW up.  */
static uint64_t
field (uint64_t word, unsigned low, unsigned width)
{
  return word >> low & ((UINT64_C (1) << width) - 1);
}

/* Return the same bits as field does, as a two's complement number.  */
static uint64_t
signed_field (uint64_t word, unsigned low, unsigned width)
{
  uint64_t sign = UINT64_C (1) << (width - 1);
  return (field (word, low, width) ^ sign) - sign;
}

/* Return how far the branch OP of FORM goes from the PC that it reads.  */
static uint64_t
displacement (enum target_form form, uint32_t op)
{
  uint64_t s = signed_field (op, 26, 1);
  uint64_t j1 = field (op, 13, 1), j2 = field (op, 11, 1);
  switch (form)
    {
    case A64_IMM26:
      return signed_field (op, 0, 26) * 4;
    case A64_IMM19:
      return signed_field (op, 5, 19) * 4;
    case A64_IMM14:
      return signed_field (op, 5, 14) * 4;
    case A64_IMM9:
      return signed_field (op, 5, 9) * 4;
    case A32_IMM24:
      return signed_field (op, 0, 24) * 4;
    case A32_IMM24_EXCHANGE:
      return signed_field (op, 0, 24) * 4 + field (op, 24, 1) * 2;
    case T16_IMM8:
      return signed_field (op, 0, 8) * 2;
    case T16_IMM11:
      return signed_field (op, 0, 11) * 2;
    case T16_COMPARE:
      return field (op, 9, 1) << 6 | field (op, 3, 5) << 1;
    case T32_IMM20:
      return s << 20 | j2 << 19 | j1 << 18 | field (op, 16, 6) << 12
             | field (op, 0, 11) << 1;
    case T32_IMM24:
    case T32_IMM24_EXCHANGE:
      return s << 24 | (~(j1 ^ s) & 1) << 23 | (~(j2 ^ s) & 1) << 22
             | field (op, 16, 10) << 12 | field (op, 0, 11) << 1;
    case T32_LOOP_START:
      return field (op, 1, 10) << 2 | j2 << 1;
    case T32_LOOP_END:
      return -(field (op, 1, 10) << 2 | j2 << 1);
    default:
      return 0;
    }
}

static void
set_target (struct insn *insn, enum target_form form, enum isa isa,
            uint64_t addr)
{
  uint64_t pc = addr + (isa == ISA_A32 ? 8 : isa == ISA_T32 ? 4 : 0);
  if (form == A32_IMM24_EXCHANGE)
    insn->target_isa = ISA_T32;
  else if (form == T32_IMM24_EXCHANGE)
    {
      insn->target_isa = ISA_A32;
      pc &= ~UINT64_C (3);
    }
  insn->target = pc + displacement (form, insn->opcode);
  if (isa != ISA_A64)
    insn->target &= UINT32_MAX;
}

bool
insn_decode (struct insn *insn, enum isa isa, uint64_t addr,
             const uint8_t *code, size_t size)
{
  enum
  {
    FIRST_WIDE_HALFWORD = 0xe800,
    A64_BRANCH_GROUP_MASK = 0x1c000000,
    A64_BRANCH_GROUP = 0x14000000,
    A32_ALWAYS = 14
  };
  bool narrow
      = isa == ISA_T32 && size >= 2 && load_le16 (code) < FIRST_WIDE_HALFWORD;
  if (!narrow && size < 4)
    return false;

  uint32_t op = narrow ? load_le16 (code) : load_le32 (code);
  if (isa == ISA_T32 && !narrow)
    op = op << 16 | op >> 16;
  *insn = (struct insn){ .opcode = op,
                         .target_isa = isa,
                         .size = narrow ? 2 : 4 };
  if (isa == ISA_A64 && (op & A64_BRANCH_GROUP_MASK) != A64_BRANCH_GROUP)
    return true;

  const struct encoding *row = isa == ISA_A64   ? a64_encodings
                               : isa == ISA_A32 ? a32_encodings
                               : narrow         ? t16_encodings
                                                : t32_encodings;
  while ((op & row->mask) != row->value)
    row++;
  insn->kind = row->kind;
  insn->is_call = row->flags & CALL;
  insn->is_return = row->flags & RETURN;
  insn->is_conditional
      = row->flags & CONDITIONAL || (isa == ISA_A32 && op >> 28 < A32_ALWAYS);
  if (row->form != NO_TARGET)
    set_target (insn, row->form, isa, addr);
  /* The lowest set bit of an IT's mask ends its block.  */
  if (narrow && op >> 8 == 0xbf && field (op, 0, 4))
    insn->it_length = 4 - __builtin_ctz (op);
  return true;
}

bool
insn_is_fence (const struct insn *insn, enum isa isa)
{
  /* Each has an instruction of its own, and an older form as a write to
     CP15.  */
  uint32_t op = insn->opcode;
  if (isa == ISA_A32)
    return (op & 0xfff000e0) == 0xf5700040 || (op & 0x0fff0fdf) == 0x0e070f9a;
  return isa == ISA_T32
         && ((op & 0xffffffe0) == 0xf3bf8f40
             || (op & 0xffff0fdf) == 0xee070f9a);
}

const char *
isa_name (enum isa isa)
{
  return isa == ISA_A64 ? "A64" : isa == ISA_A32 ? "A32" : "T32";
}
