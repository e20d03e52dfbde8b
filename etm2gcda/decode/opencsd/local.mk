libetm2gcda_a_SOURCES += \
  %D%/block-cache.c %D%/block-cache.h \
  %D%/checker.c %D%/checker.h \
  %D%/code-page.c %D%/code-page.h \
  %D%/element.h \
  %D%/element-cursor.c %D%/element-cursor.h \
  %D%/element-sink.c %D%/element-sink.h \
  %D%/engine.c \
  %D%/etm3-range.h \
  %D%/etm3-wrap.c %D%/etm3-wrap.h \
  %D%/exceptions.c %D%/exceptions.h \
  %D%/fragment-decoder.c %D%/fragment-decoder.h \
  %D%/infer-config.c %D%/infer-config.h \
  %D%/known-bugs.c %D%/known-bugs.h \
  %D%/packet-events.c %D%/packet-events.h \
  %D%/path-events.c %D%/path-events.h \
  %D%/pending-counts.c %D%/pending-counts.h \
  %D%/position.c %D%/position.h \
  %D%/segment.c %D%/segment.h \
  %D%/sync-cutter.c %D%/sync-cutter.h \
  %D%/translate.c %D%/translate.h \
  %D%/unit-config.c %D%/unit-config.h \
  %D%/worker.c %D%/worker.h
