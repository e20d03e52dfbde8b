libetm2gcda_a_SOURCES += \
  %D%/decoder.c %D%/decoder.h \
  %D%/dry-run.c %D%/dry-run.h \
  %D%/engines.h

include %D%/fast/local.mk
include %D%/opencsd/local.mk
include %D%/spe/local.mk
