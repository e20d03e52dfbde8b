libetm2gcda_a_SOURCES += %D%/capture/code-sample.h %D%/decode/code-samples.c \
  %D%/decode/code-samples.h

include %D%/analysis/local.mk
include %D%/arch/local.mk
include %D%/capture/local.mk
include %D%/cli/local.mk
include %D%/conversion/local.mk
include %D%/decode/local.mk
include %D%/image/local.mk
include %D%/output/local.mk
include %D%/profile/local.mk
include %D%/source/local.mk
