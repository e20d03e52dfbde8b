libetm2gcda_a_SOURCES += \
  %D%/beam.c %D%/beam.h \
  %D%/code-graph.c %D%/code-graph.h \
  %D%/conserve.c %D%/conserve.h \
  %D%/costs.h \
  %D%/counters.c %D%/counters.h \
  %D%/decisions.c %D%/decisions.h \
  %D%/frame-lines.c %D%/frame-lines.h \
  %D%/line-set.h \
  %D%/match.c %D%/match.h \
  %D%/notes-files.c %D%/notes-files.h \
  %D%/notes-graph.c %D%/notes-graph.h \
  %D%/routes.c %D%/routes.h \
  %D%/stale-check.c %D%/stale-check.h \
  %D%/unit-functions.c %D%/unit-functions.h
