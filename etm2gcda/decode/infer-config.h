/* Find, by trial, the settings of a trace unit that nobody stated.  The table
   of settings and the rule of acceptance serve both engines; each engine only
   says how well a sample of the stream decodes with a given unit.  */

#ifndef ETM2GCDA_DECODE_INFER_CONFIG_H
#define ETM2GCDA_DECODE_INFER_CONFIG_H

#include "etm2gcda/capture/trace-unit.h"

/* How well a sample decodes.  Retracted segments add only to
   BYTES_RETRACTED.  */
struct config_score
{
  uint64_t bytes_retracted;
  uint64_t atoms_followed; /* These atoms fell in code that is at hand.  */
  uint64_t atoms_unmapped; /* These atoms fell elsewhere.  */
  /* This many branch targets came from the return stack.  */
  uint64_t returns_implied;
  /* This many returns came with an address.  */
  uint64_t returns_stated;
};

/* Return whether SCORE leaves no reason to try other settings.  */
bool config_score_is_flawless (const struct config_score *score);

/* Which settings may change.  */
enum infer_scope
{
  INFER_ALL,
  /* Only those that leave the packets their sizes, so that they can change in
     the middle of a stream.  */
  INFER_FLOW
};

/* Decode the sample as trace of UNIT, without counting it, and fill in *SCORE.
   Return false on a failure that should end the search.  */
typedef bool config_trial (void *data, const struct trace_unit *unit,
                           struct config_score *score);

/* Return whether UNIT has a setting in SCOPE that could be changed.  */
bool infer_config_is_open (const struct trace_unit *unit,
                           enum infer_scope scope);

/* Change the settings in SCOPE of *UNIT, where their registers are not stated,
   to those with which TRIAL scores clearly best.  TRIAL is given DATA, and is
   first called for *UNIT as it is.  Return false if TRIAL does.  */
bool infer_config (struct trace_unit *unit, enum infer_scope scope,
                   config_trial *trial, void *data);

#endif
