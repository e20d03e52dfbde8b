dist_man_MANS = %D%/etm2gcda.1 %D%/gcov-dump-ext.1

exampledir = $(docdir)/example
example_DATA = %D%/example/thermostat.c %D%/example/thermostat.elf \
  %D%/example/thermostat.etm

doc_DATA = \
  %D%/architecture.md \
  %D%/autofdo.md \
  %D%/captures.md \
  %D%/coverage.md \
  %D%/debug-info.md \
  %D%/elements.md \
  %D%/emulator.md \
  %D%/fuzzing.md \
  %D%/gcov-dump-ext.md \
  %D%/merging.md \
  %D%/notes.md \
  %D%/perf.md \
  %D%/performance.md \
  %D%/testing.md \
  %D%/trace-profile.md \
  %D%/usage.md

include %D%/example/local.mk
