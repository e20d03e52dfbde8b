#!/bin/bash
# An MTB's records give the condition coverage that an ETM's trace does, and
# interrupts do not mix their paths with those of the code that they interrupt.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/../etm2gcda.conditions/conditions.bash"

# That file looks for its own files here.
HERE=$HERE/../etm2gcda.conditions
emu_need cortex-m33

must emu_build cortex-m33 app -O0 -g "$HERE/programs/forms.c"
must emu_trace cortex-m33 app etm
must emu_trace cortex-m33 app mtb protocol=mtb
for run in etm mtb; do
  { conditions $run --include='*forms.c' 2> /dev/null && figure undecided; } > $run.txt
done
check_same "every form of decision" etm.txt mtb.txt

must emu_build cortex-m33 app -O0 -g "$HERE/programs/interrupted.c"
must emu_trace cortex-m33 app run protocol=mtb
check_equal "with interrupts" '21 3 [0] [0,1]' \
  "$(conditions run --include='*interrupted.c' 2> /dev/null | grep '^21 ')"
