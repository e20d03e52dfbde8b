libetm2gcda_a_SOURCES += \
  %D%/code.c %D%/code.h \
  %D%/stack-check.c %D%/stack-check.h \
  %D%/contradiction.c %D%/contradiction.h \
  %D%/decoder.c %D%/decoder.h \
  %D%/dry-run.c %D%/dry-run.h \
  %D%/engines.h \
  %D%/path-counter.c %D%/path-counter.h \
  %D%/paths.h \
  %D%/infer-config.c %D%/infer-config.h

include %D%/fast/local.mk
include %D%/mtb/local.mk
include %D%/opencsd/local.mk
include %D%/spe/local.mk
