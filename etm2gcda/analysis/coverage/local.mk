libetm2gcda_a_SOURCES += \
  %D%/body.c %D%/body.h \
  %D%/count-solver.c %D%/count-solver.h \
  %D%/estimate.c \
  %D%/observations.c %D%/observations.h \
  %D%/parallel.c %D%/parallel.h \
  %D%/coverage.c %D%/coverage.h \
  %D%/gather.c %D%/gather.h \
  %D%/totals.c %D%/totals.h \
  %D%/selection.c %D%/selection.h \
  %D%/syntax.c %D%/syntax.h \
  %D%/unit.c %D%/unit.h \
  %D%/unit-report.c %D%/unit-report.h \
  %D%/unoptimised-blocks.c %D%/unoptimised-blocks.h \
  %D%/unoptimised-counts.c \
  %D%/unoptimised-lines.c
