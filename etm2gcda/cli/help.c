/* What etm2gcda says of itself.  */

#include "config.h"

#include "etm2gcda/cli/help.h"

#include <stdio.h>

void
help_print (void)
{
  fputs ("\
Usage: etm2gcda [OPTION]... INPUT...\n\
Turn Arm CoreSight trace into GCC's coverage and profile files.\n\
\n\
An INPUT is a capture file, perf.data, a snapshot folder, a trace profile, -\n\
for standard input, or @LIST for a file that names one input a line.  The\n\
format is detected.  Several inputs add up.\n\
\n\
The code that ran:\n\
  -e, --elf=FILE[@BIAS]     an image, loaded at its link addresses plus BIAS\n\
      --bin=FILE@ADDRESS    a flat binary\n\
      --copy=FROM+SIZE@TO   code that was copied, and ran at TO\n\
      --sysroot=DIR         where to find the images that a capture names\n\
      --build-id-dir=DIR    perf's build-ID cache (default: ~/.debug)\n\
      --debug-dir=DIR       where to find separate debug files\n\
\n\
The capture:\n\
      --input-format=NAME   the format, in place of detection\n\
      --trace-id=N          decode only this trace ID\n\
      --core=NAME           the trace unit of this core; \"list\" shows all\n\
      --reg=NAME=VALUE      a register of the trace unit, such as TRCCONFIGR\n\
      --process=PID|NAME    count only this process of a perf.data\n\
      --image=PATTERN       keep only the images whose path or name matches\n\
      --max-loss=PERCENT    fail if more of the trace than this was lost\n\
      --no-retract          also count trace that contradicts the code\n\
\n",
         stdout);
  fputs ("\
Outputs, of which one run writes any number (FILE may be -):\n\
  -o, --output=FILE         the trace profile, for merging and later outputs\n\
                            (pmuprofile.gcda if no output is named)\n\
      --gcov=DIR            .gcno and .gcda files, from the binary alone\n\
      --notes=DIR           a .gcda beside each of the compiler's .gcno files\n\
      --afdo=FILE           a profile for gcc -fauto-profile\n\
      --llvm=FILE           a profile for clang -fprofile-sample-use\n\
      --bolt=FILE           pre-aggregated text for BOLT\n\
      --ranges=FILE         ranges and branches, in simpleperf's text\n\
      --counts=FILE         each instruction's address and count\n\
      --stats=FILE          the figures of the run, as JSON\n\
      --elements[=TYPE,...] the decoded trace, as JSON Lines on standard output\n\
      --instructions        with --elements, list each range's instructions\n\
\n\
Source files:\n\
      --gcc=VERSION         the GCC that will read the outputs, such as 12 or\n\
                            15.2 (default: the one that built the image)\n\
      --include=PATTERN     report coverage only of these source paths\n\
      --exclude=PATTERN     report no coverage of these source paths\n\
      --prefix-map=OLD=NEW  the sources under OLD are now under NEW\n\
\n\
Running:\n\
      --engine=NAME         auto (the default) or opencsd\n\
  -j, --jobs=N              work on N threads (default: all cores)\n\
  -q, --quiet               no summary or progress; warnings remain\n\
  -h, --help                show this text\n\
  -V, --version             show the version\n\
\n\
Examples:\n\
  etm2gcda --elf=app.elf trace.bin --gcov=cov && gcov cov/*.gcda\n\
  etm2gcda --elf=app perf.data --afdo=app.afdo\n\
  etm2gcda run*.gcda -o all.gcda\n\
\n\
The exit status is 0 on success, 1 on failure and 2 on misuse.  A run that\n\
fails changes no output file.\n",
         stdout);
}

void
help_print_version (void)
{
  puts ("etm2gcda " PACKAGE_VERSION);
}
