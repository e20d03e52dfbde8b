libetm2gcda_a_SOURCES += \
  %D%/collect.c %D%/collect.h \
  %D%/duplicate-names.c %D%/duplicate-names.h \
  %D%/line-counts.c %D%/line-counts.h \
  %D%/parts.c %D%/parts.h \
  %D%/points.c %D%/points.h \
  %D%/profile-names.c %D%/profile-names.h \
  %D%/quality.c %D%/quality.h \
  %D%/tree.c %D%/tree.h \
  %D%/walk.c %D%/walk.h
