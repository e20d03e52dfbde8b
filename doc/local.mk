dist_man_MANS = %D%/etm2gcda.1 %D%/gcov-dump-ext.1
dist_doc_DATA = \
  %D%/architecture.md \
  %D%/emulator.md \
  %D%/gcov-dump-ext.md \
  %D%/trace-profile.md

exampledir = $(docdir)/example
dist_example_DATA = %D%/example/thermostat.c %D%/example/thermostat.elf \
  %D%/example/thermostat.etm
EXTRA_DIST += %D%

include %D%/example/local.mk
