libetm2gcda_a_SOURCES += \
  %D%/hoisting.c %D%/hoisting.h \
  %D%/marker-joins.c %D%/marker-joins.h \
  %D%/markers.c %D%/markers.h \
  %D%/region.c %D%/region.h \
  %D%/statement-counts.c %D%/statement-counts.h \
  %D%/vector-factor.c %D%/vector-factor.h
