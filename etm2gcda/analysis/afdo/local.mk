libetm2gcda_a_SOURCES += \
  %D%/cold.c %D%/cold.h \
  %D%/fit.c %D%/fit.h \
  %D%/hot-calls.c %D%/hot-calls.h \
  %D%/outline.c %D%/outline.h
