libetm2gcda_a_SOURCES += \
  %D%/load.c %D%/load.h \
  %D%/part-index.c %D%/part-index.h \
  %D%/profile.c %D%/profile.h \
  %D%/sampled.c %D%/sampled.h \
  %D%/stored.c %D%/stored.h
