/* What a trace unit makes of an instruction (Arm IHI 0064, appendix F).
   Written apart from the product's classifier, so that each checks the
   other.  */

#ifndef TESTSUITE_EMULATOR_CLASSIFY_H
#define TESTSUITE_EMULATOR_CLASSIFY_H

#include <stdbool.h>
#include <stdint.h>

/* The condition code of an instruction that always runs.  */
enum
{
  CLASSIFY_ALWAYS = 0xe
};

enum effect
{
  EFFECT_NONE,
  EFFECT_DIRECT,
  EFFECT_INDIRECT,
  EFFECT_BARRIER,
  EFFECT_SVC
};

struct traits
{
  enum effect effect;
  bool links;       /* It is a call.  */
  bool returns;     /* It is a usual way to leave a function.  */
  bool conditional; /* By its own encoding.  */
  /* A direct branch's target lies this far from its own address.  That of a
     Thumb BLX still needs rounding down to a word.  */
  int32_t offset;
  bool exchanges; /* It is a direct branch between A32 and Thumb.  */
};

struct traits classify_a64 (uint32_t word);
struct traits classify_a32 (uint32_t word);
struct traits classify_t16 (uint16_t half);

/* WORD has the first halfword on top.  */
struct traits classify_t32 (uint32_t word);

/* Return whether HALF begins a 32-bit Thumb instruction.  */
static inline bool
classify_is_wide (uint16_t half)
{
  return half >= 0xe800;
}

/* Return the condition that IT_STATE, a value of ITSTATE, sets.  */
static inline unsigned
classify_it_condition (uint8_t it_state)
{
  return it_state & 0xf ? it_state >> 4 : CLASSIFY_ALWAYS;
}

/* Return ITSTATE after the Thumb instruction that begins with HALF, given
   IT_STATE before it.  */
uint8_t classify_it_advance (uint8_t it_state, uint16_t half);

#endif
