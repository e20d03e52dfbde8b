libetm2gcda_a_SOURCES += \
  %D%/perf.c %D%/perf.h
