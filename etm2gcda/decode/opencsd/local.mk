libetm2gcda_a_SOURCES += \
  %D%/element.h \
  %D%/element-cursor.c %D%/element-cursor.h \
  %D%/element-sink.c %D%/element-sink.h \
  %D%/engine.c \
  %D%/exceptions.c %D%/exceptions.h \
  %D%/faults.c %D%/faults.h \
  %D%/follower.c %D%/follower.h \
  %D%/fragment-decoder.c %D%/fragment-decoder.h \
  %D%/ledger.c %D%/ledger.h \
  %D%/marks.c %D%/marks.h \
  %D%/pieces.c %D%/pieces.h \
  %D%/seam.c %D%/seam.h \
  %D%/translate.c %D%/translate.h \
  %D%/tune.c %D%/tune.h \
  %D%/worker.c %D%/worker.h
