libetm2gcda_a_SOURCES += etm2gcda/output/gcc-version.c \
  etm2gcda/output/gcc-version.h etm2gcda/output/path-filter.c \
  etm2gcda/output/path-filter.h

libetm2gcda_a_SOURCES += %D%/body.c %D%/body.h %D%/callees.c %D%/callees.h \
  %D%/folder.c %D%/folder.h %D%/gcov.c %D%/markers.c %D%/markers.h \
  %D%/report.c %D%/report.h %D%/selection.c %D%/selection.h \
  %D%/source-text.c %D%/source-text.h %D%/statement-counts.c \
  %D%/statement-places.c %D%/statements.c %D%/statements.h %D%/tally.c \
  %D%/tally.h %D%/unit.c %D%/unit.h
