libetm2gcda_a_SOURCES += \
  %D%/engine.c %D%/engine.h \
  %D%/run.c %D%/run.h
