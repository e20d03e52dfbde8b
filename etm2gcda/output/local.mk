libetm2gcda_a_SOURCES += \
  %D%/counts.c \
  %D%/output.h \
  %D%/staging.c %D%/staging.h \
  %D%/stats.c
