## Fuzzing; see doc/internals/fuzzing.md.

## With no names, every target is run.
FUZZ_TARGETS =
FUZZ_SECONDS = 600
FUZZ_CC = clang

FUZZ_CODE = %D%/targets.c %D%/targets.h
FUZZ_CODE += %D%/captures.c
FUZZ_CODE += %D%/elf.c
FUZZ_CODE += %D%/engines.c
FUZZ_CODE += %D%/expressions.c
FUZZ_CODE += %D%/profiles.c
FUZZ_CODE += %D%/samples.c
FUZZ_CODE += %D%/source-text.c
FUZZ_CODE += %D%/cortex-m.c
FUZZ_CODE += %D%/side-build.c
FUZZ_LIBS = libgcov-dump.a libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)
## targets.c has what stands in for these.
FUZZ_WRAP = -Wl,--wrap=whole_file_map,--wrap=input_init \
  -Wl,--wrap=opencsd_engine_new

check_PROGRAMS += testsuite/bin/fuzz-replay
testsuite_bin_fuzz_replay_SOURCES = %D%/replay.c $(FUZZ_CODE)
testsuite_bin_fuzz_replay_LDADD = $(FUZZ_LIBS)
testsuite_bin_fuzz_replay_LDFLAGS = $(FUZZ_WRAP)

## Built only in the tree that run.sh configures for it.
EXTRA_PROGRAMS = testsuite/bin/fuzzer
testsuite_bin_fuzzer_SOURCES = %D%/fuzzer.c $(FUZZ_CODE)
testsuite_bin_fuzzer_LDADD = $(FUZZ_LIBS)
testsuite_bin_fuzzer_LDFLAGS = $(FUZZ_WRAP) -fsanitize=fuzzer

.PHONY: fuzz fuzz-sources
## Automake makes these first only for the standard targets.
fuzz-sources: config.h $(BUILT_SOURCES)

fuzz: test-tools
	BUILD_DIR=. FUZZ_CC='$(FUZZ_CC)' MAKE='$(MAKE)' \
	  $(srcdir)/%D%/run.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)
