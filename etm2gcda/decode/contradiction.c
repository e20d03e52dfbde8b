/* The messages for contradictions.  */

#include "config.h"

#include "etm2gcda/decode/contradiction.h"

const char *
contradiction_message (enum contradiction cause)
{
  static const char *const messages[N_CONTRADICTIONS] = {
    [CONTRADICTION_ADDRESS_DUE] = "atoms came where an address was due",
    [CONTRADICTION_WRONG_ADDRESS]
    = "the trace gave an address that the code had not reached",
    [CONTRADICTION_WRONG_EXCEPTION_ADDRESS]
    = "an exception came at an address that the code had not reached",
    [CONTRADICTION_WRONG_SOURCE_ADDRESS]
    = "a source address is not that of a branch",
    [CONTRADICTION_BRANCH_NOT_TAKEN] = "an unconditional branch was not taken",
    [CONTRADICTION_BRANCH_WITHOUT_ATOM] = "a branch is passed without an atom",
    [CONTRADICTION_UNDEFINED]
    = "the trace ran through an undefined instruction",
    [CONTRADICTION_IMPOSSIBLE_PACKET]
    = "a packet is impossible for this trace unit",
    [CONTRADICTION_SPECULATION]
    = "a packet is one of speculative trace, which needs --reg=TRCIDR8=DEPTH",
    [CONTRADICTION_EXCEPTION_WITHOUT_ADDRESS]
    = "an exception packet lacks its address",
    [CONTRADICTION_BROKEN_SYNC] = "a sync sequence is broken",
    [CONTRADICTION_CUT_PACKET] = "a sync sequence cuts a packet short",
    [CONTRADICTION_UNCHECKED_WRAP]
    = "trace follows a debug halt, and no periodic I-sync checks it",
    [CONTRADICTION_CRASH] = "OpenCSD crashed on it"
  };
  return messages[cause];
}
