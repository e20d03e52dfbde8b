/* What instructions do with their operands.  */

#include "config.h"

#include "etm2gcda/arch/operands.h"

enum
{
  A64_ZERO_OR_SP = 31,
  ARM_PC = 15,
  ARM_PC_AHEAD = 8, /* How far reading the PC is from the instruction.  */
  THUMB_PC_AHEAD = 4,
  CONDITION_CS = 2,
  CONDITION_CC = 3,
  CONDITION_ALWAYS = 0xe
};

static uint32_t
bits (uint32_t word, unsigned high, unsigned low)
{
  return word >> low & ((2u << (high - low)) - 1);
}

uint64_t
operands_extend (uint64_t value, unsigned n_bits, bool is_signed)
{
  if (n_bits == 0 || n_bits >= 64)
    return value;
  uint64_t sign = UINT64_C (1) << (n_bits - 1);
  value &= 2 * sign - 1;
  return is_signed ? (value ^ sign) - sign : value;
}

static uint32_t
rotate_right (uint32_t value, unsigned amount)
{
  return amount ? value >> amount | value << (32 - amount) : value;
}

static struct operation
sum (unsigned dest, unsigned base, unsigned index, unsigned shift,
     uint64_t offset)
{
  return (struct operation){ .kind = OPERATION_SUM,
                             .dest = dest,
                             .base = base,
                             .index = index,
                             .shift = shift,
                             .offset = offset };
}

static struct operation
constant (unsigned dest, uint64_t value)
{
  return sum (dest, REGISTER_NONE, REGISTER_NONE, 0, value);
}

static struct operation
load (struct operation address, unsigned size, bool is_signed)
{
  address.load_size = size;
  address.is_signed = is_signed;
  return address;
}

static struct operation
unary (int kind, unsigned dest, uint64_t offset)
{
  struct operation op = constant (dest, offset);
  op.kind = kind;
  return op;
}

static struct operation
a64_load (uint32_t w, struct operation address)
{
  unsigned opc = bits (w, 23, 22);
  if (opc == 0)
    return unary (OPERATION_IGNORED, REGISTER_NONE, 0);
  return load (address, 1u << bits (w, 31, 30), opc >= 2);
}

static struct operation
a64_operation (uint32_t w, uint64_t addr)
{
  unsigned rd = bits (w, 4, 0), rn = bits (w, 9, 5), rm = bits (w, 20, 16);
  unsigned imm12 = bits (w, 21, 10), size = bits (w, 31, 30);
  uint64_t near
      = operands_extend (bits (w, 23, 5) << 2 | bits (w, 30, 29), 21, true);

  if ((w & 0x9f000000) == 0x10000000) /* ADR.  */
    return constant (rd, addr + near);
  if ((w & 0x9f000000) == 0x90000000) /* ADRP.  */
    return constant (rd, (addr & ~UINT64_C (0xfff)) + (near << 12));
  if ((w & 0xffc00000) == 0x91000000) /* ADD immediate.  */
    return sum (rd, rn, REGISTER_NONE, 0, imm12);
  if ((w & 0x7f800000) == 0x71000000) /* SUBS immediate.  */
    return unary (OPERATION_LIMIT, rn, imm12 << 12 * bits (w, 22, 22));
  if ((w & 0x7fbfc000) == 0x12000000) /* AND with up to 16 low bits.  */
    return unary (OPERATION_LIMIT, rd, (2u << bits (w, 13, 10)) - 1);
  if ((w & 0x7fe0ffe0) == 0x2a0003e0) /* MOV register.  */
    return sum (rd, rm, REGISTER_NONE, 0, 0);
  if ((w & 0xffe00000) == 0x8b000000) /* ADD shifted register.  */
    return sum (rd, rn, rm, bits (w, 15, 10), 0);
  if ((w & 0xffe00000) == 0x8b200000) /* ADD extended register.  */
    {
      struct operation op = sum (rd, rn, rm, bits (w, 12, 10), 0);
      op.index_size = 1u << bits (w, 14, 13);
      op.is_signed = bits (w, 15, 15);
      return op;
    }
  if ((w & 0x3f200c00) == 0x38200800) /* LDR register.  */
    return a64_load (w, sum (rd, rn, rm, bits (w, 12, 12) * size, 0));
  if ((w & 0x3f000000) == 0x39000000) /* LDR immediate.  */
    return a64_load (w, sum (rd, rn, REGISTER_NONE, 0, imm12 << size));
  if ((w & 0xfffffc1f) == 0xd61f0000) /* BR.  */
    return sum (REGISTER_PC, rn, REGISTER_NONE, 0, 0);

  /* Other data processing.  */
  bool writes
      = (w & 0x1c000000) == 0x10000000 || (w & 0x0e000000) == 0x0a000000;
  return unary (writes && rd != A64_ZERO_OR_SP ? OPERATION_CLOBBER
                                               : OPERATION_IGNORED,
                rd, 0);
}

static struct operation
a32_operation (uint32_t w)
{
  unsigned rd = bits (w, 15, 12), rn = bits (w, 19, 16), rm = bits (w, 3, 0);
  unsigned shift = bits (w, 11, 7), size = bits (w, 22, 22) ? 1 : 4;
  uint64_t imm = rotate_right (bits (w, 7, 0), 2 * bits (w, 11, 8));
  uint64_t imm12 = bits (w, 11, 0), imm16 = rn << 12 | imm12;

  if ((w & 0x0fe00000) == 0x02800000) /* ADD immediate.  */
    return sum (rd, rn, REGISTER_NONE, 0, imm);
  if ((w & 0x0ff00000) == 0x03500000) /* CMP immediate.  */
    return unary (OPERATION_LIMIT, rn, imm);
  if ((w & 0x0ff00000) == 0x03000000) /* MOVW.  */
    return constant (rd, imm16);
  if ((w & 0x0ff00000) == 0x03400000) /* MOVT.  */
    return unary (OPERATION_MOVE_TOP, rd, imm16 << 16);
  if ((w & 0x0fe00070) == 0x00800000) /* ADD register.  */
    return sum (rd, rn, rm, shift, 0);
  if ((w & 0x0fef0070) == 0x01a00000) /* MOV, LSL.  */
    return sum (rd, REGISTER_NONE, rm, shift, 0);
  if ((w & 0x0ffffff0) == 0x012fff10) /* BX.  */
    return sum (ARM_PC, rm, REGISTER_NONE, 0, 0);
  if ((w & 0x0f100000) == 0x05100000) /* LDR, LDRB immediate.  */
    return load (
        sum (rd, rn, REGISTER_NONE, 0, bits (w, 23, 23) ? imm12 : -imm12),
        size, false);
  if ((w & 0x0fb00070) == 0x07900000) /* LDR, LDRB register.  */
    return load (sum (rd, rn, rm, shift, 0), size, false);
  if ((w & 0x0ff00f90) == 0x01900090 && bits (w, 6, 5)) /* LDRH, LDRS*.  */
    return load (sum (rd, rn, rm, 0, 0), 1 + bits (w, 5, 5), bits (w, 6, 6));
  return unary (OPERATION_IGNORED, REGISTER_NONE, 0);
}

/* Decode the 16-bit Thumb instruction H.  POOL is the PC, aligned as literal
   loads see it.  */
static struct operation
narrow_operation (uint32_t h, uint64_t pool)
{
  unsigned rd = bits (h, 2, 0), rn = bits (h, 5, 3), rm = bits (h, 8, 6);
  unsigned high = bits (h, 10, 8), imm8 = bits (h, 7, 0);
  unsigned imm5 = bits (h, 10, 6);
  unsigned any_rd = bits (h, 7, 7) << 3 | rd, any_rm = bits (h, 6, 3);

  switch (h >> 11)
    {
    case 0x00: /* LSLS immediate.  */
      return sum (rd, REGISTER_NONE, rn, imm5, 0);
    case 0x05: /* CMP immediate.  */
      return unary (OPERATION_LIMIT, high, imm8);
    case 0x09: /* LDR literal.  */
      return load (constant (high, pool + 4 * imm8), 4, false);
    case 0x0d: /* LDR immediate.  */
      return load (sum (rd, rn, REGISTER_NONE, 0, 4 * imm5), 4, false);
    case 0x0f: /* LDRB immediate.  */
      return load (sum (rd, rn, REGISTER_NONE, 0, imm5), 1, false);
    case 0x11: /* LDRH immediate.  */
      return load (sum (rd, rn, REGISTER_NONE, 0, 2 * imm5), 2, false);
    case 0x13: /* LDR from the stack.  */
      return unary (OPERATION_CLOBBER, high, 0);
    case 0x14: /* ADR.  */
      return constant (high, pool + 4 * imm8);
    default:
      break;
    }
  if ((h & 0xfe00) == 0x1800) /* ADDS register.  */
    return sum (rd, rn, rm, 0, 0);
  if ((h & 0xfe00) == 0x5800) /* LDR register.  */
    return load (sum (rd, rn, rm, 0, 0), 4, false);
  if ((h & 0xff00) == 0x4400) /* ADD, any registers.  */
    return sum (any_rd, any_rd, any_rm, 0, 0);
  if ((h & 0xff00) == 0x4600) /* MOV, any registers.  */
    return sum (any_rd, any_rm, REGISTER_NONE, 0, 0);
  if ((h & 0xff87) == 0x4700) /* BX.  */
    return sum (ARM_PC, any_rm, REGISTER_NONE, 0, 0);
  return unary (OPERATION_IGNORED, REGISTER_NONE, 0);
}

static struct operation
wide_operation (uint32_t w, uint64_t pc)
{
  unsigned rn = bits (w, 19, 16), rt = bits (w, 15, 12);
  unsigned rd = bits (w, 11, 8), rm = bits (w, 3, 0);
  uint64_t imm12
      = bits (w, 26, 26) << 11 | bits (w, 14, 12) << 8 | bits (w, 7, 0);
  uint64_t offset = bits (w, 11, 0), pool = pc & ~UINT64_C (3);

  if ((w & 0xfff0ffe0) == 0xe8d0f000) /* TBB, TBH.  */
    {
      unsigned is_half = bits (w, 4, 4);
      struct operation op
          = load (sum (ARM_PC, rn, rm, is_half, 0), 1 + is_half, false);
      op.scale = 1;
      op.addend = pc;
      return op;
    }
  if ((w & 0xff7f0000) == 0xf85f0000) /* LDR literal.  */
    return load (constant (rt, pool + (bits (w, 23, 23) ? offset : -offset)),
                 4, false);
  if ((w & 0xfff00fc0) == 0xf8500000) /* LDR register.  */
    return load (sum (rt, rn, rm, bits (w, 5, 4), 0), 4, false);
  if ((w & 0xfff00000) == 0xf8d00000) /* LDR immediate.  */
    return load (sum (rt, rn, REGISTER_NONE, 0, offset), 4, false);
  if ((w & 0xfbff8000) == 0xf20f0000) /* ADR.  */
    return constant (rd, pool + imm12);
  if ((w & 0xfbf08000) == 0xf2400000) /* MOVW.  */
    return constant (rd, rn << 12 | imm12);
  if ((w & 0xfbf08000) == 0xf2c00000) /* MOVT.  */
    return unary (OPERATION_MOVE_TOP, rd, (rn << 12 | imm12) << 16);
  if ((w & 0xffe08030) == 0xeb000000) /* ADD register.  */
    return sum (rd, rn, rm, bits (w, 14, 12) << 2 | bits (w, 7, 6), 0);
  if ((w & 0xfbf08f00) == 0xf1b00f00) /* CMP immediate.  */
    return unary (OPERATION_LIMIT, rn,
                  imm12 >> 10
                      ? rotate_right (0x80 | (imm12 & 0x7f), imm12 >> 7)
                      : imm12);
  return unary (OPERATION_IGNORED, REGISTER_NONE, 0);
}

/* Turn OP's uses of R15, which reads as PC, into what they mean.  */
static struct operation
resolve_pc (struct operation op, uint64_t pc)
{
  if (op.dest == ARM_PC)
    op.dest = REGISTER_PC;
  if (op.index == ARM_PC)
    {
      op.index = op.base;
      op.base = ARM_PC;
    }
  if (op.base == ARM_PC)
    {
      op.base = REGISTER_NONE;
      op.offset += pc;
    }
  return op;
}

struct operation
operation_of (const struct insn *insn, enum isa isa, uint64_t addr)
{
  if (isa == ISA_A64)
    return a64_operation (insn->opcode, addr);
  if (isa == ISA_A32)
    return resolve_pc (a32_operation (insn->opcode), addr + ARM_PC_AHEAD);

  uint64_t pc = addr + THUMB_PC_AHEAD;
  return resolve_pc (insn->size == 2
                         ? narrow_operation (insn->opcode, pc & ~UINT64_C (3))
                         : wide_operation (insn->opcode, pc),
                     pc);
}

static struct operation
limit_in_register (unsigned checked, unsigned limit)
{
  struct operation op = unary (OPERATION_LIMIT, checked, 0);
  op.index = limit;
  return op;
}

struct operation
operation_of_range_check (const struct insn *insn, enum isa isa, uint64_t addr)
{
  uint32_t w = insn->opcode;
  bool is_narrow = isa == ISA_T32 && insn->size == 2;
  if (isa == ISA_A64 && (w & 0x7fe00000) == 0x52800000) /* MOVZ.  */
    return constant (bits (w, 4, 0), bits (w, 20, 5));
  if (isa == ISA_A64 && (w & 0x7fe0fc1f) == 0x6b00001f) /* CMP register.  */
    return limit_in_register (bits (w, 9, 5), bits (w, 20, 16));
  if (isa == ISA_A32 && (w & 0x0ff00ff0) == 0x01500000) /* CMP register.  */
    return limit_in_register (bits (w, 19, 16), bits (w, 3, 0));
  if (is_narrow && w >> 11 == 0x04) /* MOVS immediate.  */
    return constant (bits (w, 10, 8), bits (w, 7, 0));
  if (is_narrow && w >> 11 == 0x06) /* ADDS immediate.  */
    return sum (bits (w, 10, 8), bits (w, 10, 8), REGISTER_NONE, 0,
                bits (w, 7, 0));
  if (is_narrow && w >> 6 == 0x10a) /* CMP, low registers.  */
    return limit_in_register (bits (w, 2, 0), bits (w, 5, 3));
  if (is_narrow && w >> 8 == 0x45) /* CMP, any registers.  */
    return limit_in_register (bits (w, 7, 7) << 3 | bits (w, 2, 0),
                              bits (w, 6, 3));
  return operation_of (insn, isa, addr);
}

unsigned
operands_literal (const struct insn *insn, enum isa isa, uint64_t addr,
                  uint64_t *literal_addr)
{
  uint32_t w = insn->opcode;
  if (insn->size == 4 && (w & 0x0fbf0e00) == 0x0d9f0a00) /* VLDR.  */
    {
      uint64_t pc = addr + (isa == ISA_T32 ? THUMB_PC_AHEAD : ARM_PC_AHEAD);
      *literal_addr = (pc & ~UINT64_C (3)) + 4 * (w & 0xff);
      return w & 0x100 ? 8 : 4;
    }

  struct operation op = operation_of (insn, isa, addr);
  *literal_addr = op.offset;
  /* Thumb code reads a 64-bit literal with an ADR and an LDRD.  */
  if (isa == ISA_T32 && insn->size == 2 && (w & 0xf800) == 0xa000)
    return 8;
  return op.base == REGISTER_NONE && op.index == REGISTER_NONE ? op.load_size
                                                               : 0;
}

bool
operands_is_nop (const struct insn *insn, enum isa isa)
{
  uint32_t w = insn->opcode;
  if (isa == ISA_A64)
    return w == 0xd503201f;
  if (isa == ISA_A32)
    return w == 0xe320f000 || w == 0xe1a00000;
  return w == 0xbf00 || w == 0x46c0 || w == 0xf3af8000;
}

bool
operands_is_trap (const struct insn *insn, enum isa isa)
{
  uint32_t w = insn->opcode;
  if (isa == ISA_A64)
    return (w & 0xffe0001f) == 0xd4200000 || w >> 16 == 0;
  if (isa == ISA_A32)
    return (w & 0xfff000f0) == 0xe7f000f0;
  return w >> 8 == 0xde || (w & 0xfff0f000) == 0xf7f0a000;
}

bool
operands_is_bx_pc (const struct insn *insn, enum isa isa)
{
  return isa == ISA_T32 && insn->opcode == 0x4778;
}

unsigned
operands_n_made_conditional (const struct insn *insn)
{
  return bits (insn->opcode, 7, 4) == CONDITION_ALWAYS ? 0 : insn->it_length;
}

/* Return the condition field of BRANCH, or CONDITION_ALWAYS if it has none. */
static unsigned
condition_of (const struct insn *branch, enum isa isa)
{
  uint32_t w = branch->opcode;
  if (isa == ISA_A64)
    return w >> 24 == 0x54 ? w & 0xf : CONDITION_ALWAYS;
  if (isa == ISA_A32)
    return w >> 28;
  if (branch->size == 2)
    return w >> 12 == 0xd ? bits (w, 11, 8) : CONDITION_ALWAYS;
  return (w & 0xf800d000) == 0xf0008000 ? bits (w, 25, 22) : CONDITION_ALWAYS;
}

bool
operands_tests_carry (const struct insn *branch, enum isa isa)
{
  unsigned condition = condition_of (branch, isa);
  return condition == CONDITION_CS || condition == CONDITION_CC;
}

bool
operands_is_zero_branch (const struct insn *branch, enum isa isa)
{
  if (isa == ISA_A64)
    return bits (branch->opcode, 30, 25) == 0x1a;
  return isa == ISA_T32 && branch->size == 2
         && (branch->opcode & 0xf500) == 0xb100;
}

enum comparison
operands_taken_when (const struct insn *branch, enum isa isa)
{
  /* EQ, CS, MI, VS, HI, GE, GT and AL.  Each odd condition is the opposite of
     the one before it.  */
  static const enum comparison of_even_condition[]
      = { COMPARISON_EQUAL,   COMPARISON_GREATER, COMPARISON_LESS,
          COMPARISON_UNKNOWN, COMPARISON_GREATER, COMPARISON_GREATER,
          COMPARISON_GREATER, COMPARISON_UNKNOWN };
  uint32_t w = branch->opcode;
  if (isa == ISA_A64 && bits (w, 30, 26) == 0x0d) /* CBZ, TBZ and so on.  */
    {
      if (bits (w, 25, 25) && bits (w, 23, 19) == 31) /* A sign bit.  */
        return bits (w, 24, 24) ? COMPARISON_LESS : COMPARISON_GREATER;
      return bits (w, 24, 24) ? COMPARISON_UNEQUAL : COMPARISON_EQUAL;
    }
  if (operands_is_zero_branch (branch, isa))
    return bits (w, 11, 11) ? COMPARISON_UNEQUAL : COMPARISON_EQUAL;
  unsigned condition = condition_of (branch, isa);
  enum comparison even = of_even_condition[condition / 2];
  return condition % 2 ? comparison_opposite (even) : even;
}
