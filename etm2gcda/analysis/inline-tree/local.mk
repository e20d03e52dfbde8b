libetm2gcda_a_SOURCES += \
  %D%/collect.c %D%/collect.h \
  %D%/duplicate-names.c %D%/duplicate-names.h \
  %D%/points.c %D%/points.h \
  %D%/tree.c %D%/tree.h
