libetm2gcda_a_SOURCES += \
  %D%/buffer.c %D%/buffer.h \
  %D%/capture.c %D%/capture.h \
  %D%/code-address.c %D%/code-address.h \
  %D%/code-sample.h \
  %D%/cores.c %D%/cores.h \
  %D%/file-kind.c %D%/file-kind.h \
  %D%/identify.c %D%/identify.h \
  %D%/input.c %D%/input.h \
  %D%/mtb.c %D%/mtb.h \
  %D%/reader.h \
  %D%/router.c %D%/router.h \
  %D%/syncs.c %D%/syncs.h \
  %D%/trace-sink.h %D%/code-sample.c \
  %D%/trace-unit.c %D%/trace-unit.h

include %D%/framing/local.mk
include %D%/itm/local.mk
include %D%/perf/local.mk
include %D%/snapshot/local.mk
