libetm2gcda_a_SOURCES += \
  %D%/agreement.c %D%/agreement.h \
  %D%/balance.c %D%/balance.h \
  %D%/beam.c %D%/beam.h \
  %D%/candidates.c %D%/candidates.h \
  %D%/code-graph.c %D%/code-graph.h \
  %D%/costs.h %D%/counters.c \
  %D%/counters.h %D%/decisions.c \
  %D%/decisions.h %D%/frame-lines.c \
  %D%/frame-lines.h %D%/inventory.c \
  %D%/inventory.h %D%/line-set.h \
  %D%/linked.c %D%/linked.h \
  %D%/match.c %D%/match.h \
  %D%/notes-graph.c %D%/notes-graph.h \
  %D%/notes.c %D%/routes.c \
  %D%/routes.h %D%/verdicts.c \
  %D%/verdicts.h
