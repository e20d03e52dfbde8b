/* Find the exceptions of a Cortex-M in the sequence of blocks that ran.

   A plugin sees no registers.  So a handler is known by the vector table, its
   end by counting calls and returns, and the place that it interrupted only
   when that resumes.  Steps wait here until then.  */

#ifndef TESTSUITE_EMULATOR_INTERRUPTS_H
#define TESTSUITE_EMULATOR_INTERRUPTS_H

#include "testsuite/emulator/tracer.h"

/* All zeros is a core in thread mode.  */
struct interrupts
{
  struct step *steps;
  size_t n_steps;
  struct active_handler
  {
    size_t interrupted; /* An index in STEPS.  */
    unsigned n_calls;   /* That have yet to return.  */
  } * active;
  size_t n_active;
};

/* Take STEP, whose NEXT is whatever block ran next, and give TRACER the steps
   that are now complete.  */
void interrupts_step (struct interrupts *interrupts, struct step step,
                      struct tracer *tracer);

#endif
