libetm2gcda_a_SOURCES += etm2gcda/output/gcc-version.c \
  etm2gcda/output/gcc-version.h etm2gcda/output/path-filter.c \
  etm2gcda/output/path-filter.h
