libetm2gcda_a_SOURCES += \
  %D%/counts.c \
  %D%/described-images.c %D%/described-images.h \
  %D%/gcc-version.c %D%/gcc-version.h \
  %D%/output.h \
  %D%/path-filter.c %D%/path-filter.h \
  %D%/staging.c %D%/staging.h \
  %D%/stats.c
