libetm2gcda_a_SOURCES += \
  %D%/capture.h \
  %D%/frames.c %D%/frames.h \
  %D%/input.c %D%/input.h \
  %D%/trace-sink.h \
  %D%/trace-unit.c %D%/trace-unit.h
