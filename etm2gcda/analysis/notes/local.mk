libetm2gcda_a_SOURCES += \
  %D%/beam.c %D%/beam.h \
  %D%/candidates.c %D%/candidates.h \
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
  %D%/notes-owner.c %D%/notes-owner.h \
  %D%/notes-set.c %D%/notes-set.h \
  %D%/pairing.c %D%/pairing.h \
  %D%/routes.c %D%/routes.h \
  %D%/stale-check.c %D%/stale-check.h \
  %D%/unit-functions.c %D%/unit-functions.h
