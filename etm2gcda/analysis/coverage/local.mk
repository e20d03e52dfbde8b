libetm2gcda_a_SOURCES += \
  %D%/body.c %D%/body.h \
  %D%/codeless.c %D%/codeless.h \
  %D%/copy-lines.c %D%/copy-lines.h \
  %D%/copy-verdicts.c %D%/copy-verdicts.h \
  %D%/count-problem.c %D%/count-problem.h \
  %D%/count-solver.c %D%/count-solver.h \
  %D%/counted-marker.h \
  %D%/coverage.c %D%/coverage.h \
  %D%/estimate.c %D%/estimate.h \
  %D%/evidence.c %D%/evidence.h \
  %D%/function-copy.c %D%/function-copy.h \
  %D%/function-table.c %D%/function-table.h \
  %D%/gather.c %D%/gather.h \
  %D%/hidden-folds.c %D%/hidden-folds.h \
  %D%/marker-counts.c %D%/marker-counts.h \
  %D%/marker-labels.c %D%/marker-labels.h \
  %D%/marker-list.c %D%/marker-list.h \
  %D%/min-heap.h \
  %D%/named-calls.c %D%/named-calls.h \
  %D%/observations.c %D%/observations.h \
  %D%/parallel.c %D%/parallel.h \
  %D%/prices.h \
  %D%/selection.c %D%/selection.h \
  %D%/source-files.c %D%/source-files.h \
  %D%/source-map.c %D%/source-map.h \
  %D%/speculation.c %D%/speculation.h \
  %D%/successions.c %D%/successions.h \
  %D%/totals.c %D%/totals.h \
  %D%/unit.c %D%/unit.h \
  %D%/unit-report.c %D%/unit-report.h \
  %D%/unoptimised-blocks.c %D%/unoptimised-blocks.h \
  %D%/unoptimised-counts.c \
  %D%/unoptimised-lines.c
